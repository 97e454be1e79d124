//! Counts the layouts of one connected stretch of the frontier.
//!
//! Cards are taken a group at a time. Partial layouts that leave the same demands on the half-done clues merge into
//! one node, so the cost follows the stretch's width rather than its length.

use std::ops::Range;

use super::clue::Clue;
use super::region::Group;
use super::weight::{ByBombs, Weight, add_scaled, dot};

/// The demands of the half-done clues, four bits each.
type Demands = u128;

#[derive(Debug, PartialEq, Eq)]
pub enum Uncounted {
    Contradiction,
    TooMuchWork,
}

struct Node {
    demands: Demands,
    /// The fewest bombs of any partial layout here.
    least: usize,
    /// Where its weights are, one for each number of bombs.
    span: Range<usize>,
}

struct Edge {
    from: u32,
    to: u32,
    group: u32,
    bombs: u8,
}

/// How far each clue has come. Regions share no clue, so one of these serves them all.
pub struct Progress {
    /// The place of its four bits, once it has been begun.
    slots: Vec<Option<u32>>,
    cards_left: Vec<usize>,
}

impl Progress {
    pub fn new(clues: &[Clue]) -> Self {
        Self {
            slots: vec![None; clues.len()],
            cards_left: clues.iter().map(|clue| clue.cards.len()).collect(),
        }
    }
}

/// A region with its layouts counted.
pub struct Tally<'a, W> {
    groups: &'a [Group],
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// The ways to reach each node.
    ways: Vec<W>,
}

impl<'a, W: Weight> Tally<'a, W> {
    pub fn count(
        groups: &'a [Group],
        clues: &[Clue],
        progress: &mut Progress,
        work_left: &mut usize,
    ) -> Result<Self, Uncounted> {
        let start = Node { demands: 0, least: 0, span: 0..1 };
        let mut tally = Self { groups, nodes: vec![start], edges: Vec::new(), ways: vec![W::from(1.0)] };
        let (mut layer, mut used_slots) = (0..1, 0u32);
        let mut steps: Vec<(Demands, u32, u8)> = Vec::new();
        for (index, group) in groups.iter().enumerate() {
            let (mut begun, mut one_each, mut finished) = (0, 0, 0);
            for clue in group.clues.iter() {
                if progress.slots[clue].is_none() {
                    let slot = used_slots.trailing_ones();
                    used_slots |= 1u32.checked_shl(slot).ok_or(Uncounted::TooMuchWork)?;
                    progress.slots[clue] = Some(slot);
                    begun |= (clues[clue].bombs as Demands) << (4 * slot);
                }
                let slot = progress.slots[clue].unwrap_or(0);
                progress.cards_left[clue] -= group.cards.len();
                one_each |= 1 << (4 * slot);
                finished |= u32::from(progress.cards_left[clue] == 0) << slot;
            }
            used_slots &= !finished;
            steps.clear();
            for from in layer.clone() {
                let demands = tally.nodes[from].demands | begun;
                let (mut fewest, mut most) = (0, group.cards.len());
                for clue in group.clues.iter() {
                    let demand = (demands >> (4 * progress.slots[clue].unwrap_or(0))) as usize & 15;
                    (fewest, most) =
                        (fewest.max(demand.saturating_sub(progress.cards_left[clue])), most.min(demand));
                }
                steps.extend(
                    (fewest..=most)
                        .map(|bombs| (demands - bombs as Demands * one_each, from as u32, bombs as u8)),
                );
            }
            if steps.is_empty() {
                return Err(Uncounted::Contradiction);
            }
            // A step's sorting and storage cost about as much as eight additions.
            let work = steps.iter().map(|&(_, from, _)| 8 + tally.nodes[from as usize].span.len()).sum();
            *work_left = work_left.checked_sub(work).ok_or(Uncounted::TooMuchWork)?;
            steps.sort_unstable();
            steps.chunk_by(|a, b| a.0 == b.0).for_each(|merging| tally.add_node(index, merging));
            layer = layer.end..tally.nodes.len();
        }
        Ok(tally)
    }

    fn add_node(&mut self, group: usize, steps: &[(Demands, u32, u8)]) {
        let (mut least, mut end) = (usize::MAX, 0);
        for &(_, from, bombs) in steps {
            let from = &self.nodes[from as usize];
            least = least.min(from.least + usize::from(bombs));
            end = end.max(from.least + usize::from(bombs) + from.span.len());
        }
        let (start, to) = (self.ways.len(), self.nodes.len() as u32);
        self.ways.resize(start + end - least, W::from(0.0));
        self.nodes.push(Node { demands: steps[0].0, least, span: start..self.ways.len() });
        for &(_, from, bombs) in steps {
            let edge = Edge { from, to, group: group as u32, bombs };
            let (source, target, choices) = self.follow(&edge);
            let (before, after) = self.ways.split_at_mut(target);
            add_scaled(after, &before[source], choices);
            self.edges.push(edge);
        }
    }

    /// The weights that an edge starts from, where the first of them lands, and the ways to place its bombs.
    fn follow(&self, edge: &Edge) -> (Range<usize>, usize, W) {
        let (from, to, bombs) =
            (&self.nodes[edge.from as usize], &self.nodes[edge.to as usize], usize::from(edge.bombs));
        let cards = self.groups[edge.group as usize].cards.len();
        let choices = (0..bombs).fold(1, |ways, placed| ways * (cards - placed) / (placed + 1));
        (from.span.clone(), to.span.start + from.least + bombs - to.least, W::from(choices as f64))
    }

    /// Every clue is done after the last group, so all layouts end in one node.
    fn end(&self) -> &Node {
        &self.nodes[self.nodes.len() - 1]
    }

    pub fn layouts(&self) -> ByBombs<W> {
        ByBombs { least: self.end().least, weights: self.ways[self.end().span.clone()].to_vec() }
    }

    /// Reports each card's chance of a bomb, given the weight of the rest of the board for each entry of `layouts`.
    pub fn chances(&self, elsewhere: &[W], mut report: impl FnMut(usize, f64)) {
        let zero = W::from(0.0);
        let mut onward = vec![zero; self.ways.len()];
        onward[self.end().span.clone()].copy_from_slice(elsewhere);
        for edges in self.edges.chunk_by(|a, b| a.group == b.group).rev() {
            let cards = self.groups[edges[0].group as usize].cards;
            let (mut bomb, mut safe) = (zero, zero);
            for edge in edges {
                let (source, target, choices) = self.follow(edge);
                let (before, after) = onward.split_at_mut(target);
                add_scaled(&mut before[source.clone()], after, choices);
                let through = dot(&self.ways[source], after) * choices;
                bomb = bomb + through * W::from(edge.bombs.into());
                safe = safe + through * W::from(cards.len() as f64 - f64::from(edge.bombs));
            }
            let chance = W::chance(bomb, safe);
            cards.iter().for_each(|card| report(card, chance));
        }
    }
}
