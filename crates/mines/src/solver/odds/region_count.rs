//! Counts the layouts of one connected stretch of the frontier.
//!
//! Cards are taken a group at a time. Partial layouts that leave the same demands on the half-done clues merge into
//! one node, so the cost follows the stretch's width rather than its length.

use std::ops::Range;

use super::budget::Budget;
use super::region::Group;
use super::weight::{Weight, WeightsByBombCount, add_scaled, choices, dot};
use crate::solver::deduce::clue::Clue;
use crate::solver::deduce::deducer::bits;
use crate::solver::split_mix::split_mix;

/// How many more bombs each half-done clue needs, in four bits each.
type Demands = u128;

#[derive(Debug, PartialEq, Eq)]
pub enum Uncounted {
    Contradiction,
    OverBudget,
}

/// The partial layouts that leave the same demands. Nodes and edges take most of the memory, so their fields are small.
struct Node {
    /// The index in `ways` of its first weight. It has one weight for each number of bombs.
    start: u32,
    weights: u16,
    /// The fewest bombs of any partial layout here.
    least: u16,
}

impl Node {
    fn span(&self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.weights)
    }
}

struct Edge {
    from: u32,
    to: u32,
    group: u16,
    bombs: u8,
}

/// One way to extend a node by a group: the demands left afterwards, the node, and the bombs put in the group.
type Extension = (Demands, u32, u8);

/// The state of each clue during a count. Regions share no clue, so they can all use one `Progress`.
pub struct Progress {
    /// Which four bits of `Demands` each clue uses, once its first group is reached.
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
pub struct RegionCount<'a, W> {
    groups: &'a [Group],
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// The ways to reach each node.
    ways: Vec<W>,
}

impl<'a, W: Weight> RegionCount<'a, W> {
    pub fn count(
        groups: &'a [Group],
        clues: &[Clue],
        progress: &mut Progress,
        budget: &mut Budget,
    ) -> Result<Self, Uncounted> {
        let start = Node { start: 0, weights: 1, least: 0 };
        let mut counted = Self { groups, nodes: vec![start], edges: Vec::new(), ways: vec![W::from(1.0)] };
        // The demands of the newest nodes, which are the only ones that are extended.
        let (mut layer, mut used_slots): (Vec<Demands>, u32) = (vec![0], 0);
        let mut steps: Vec<Extension> = Vec::new();
        for (index, group) in groups.iter().enumerate() {
            let (mut begun, mut one_each, mut finished) = (0, 0, 0);
            for clue in group.clues.iter() {
                if progress.slots[clue].is_none() {
                    let slot = used_slots.trailing_ones();
                    used_slots |= 1u32.checked_shl(slot).ok_or(Uncounted::OverBudget)?;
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
            let room = budget.bytes.saturating_sub(counted.bytes() + size_of_val(&layer[..]));
            for (from, demands) in (counted.nodes.len() - layer.len()..).zip(&layer) {
                if size_of_val(&steps[..]) > room {
                    return Err(Uncounted::OverBudget);
                }
                let demands = demands | begun;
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
            let work = steps.iter().map(|&(_, from, _)| 8 + counted.nodes[from as usize].span().len()).sum();
            budget.work = budget.work.checked_sub(work).ok_or(Uncounted::OverBudget)?;
            steps.sort_unstable();
            layer.clear();
            for merging in steps.chunk_by(|a, b| a.0 == b.0) {
                counted.add_node(index, merging);
                layer.push(merging[0].0);
                if counted.bytes() + size_of_val(&layer[..]) + size_of_val(&steps[..]) > budget.bytes {
                    return Err(Uncounted::OverBudget);
                }
            }
        }
        Ok(counted)
    }

    /// The memory used. The weights count twice, because [`Self::chances`] allocates a second array of that size.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.edges[..]) + 2 * size_of_val(&self.ways[..])
    }

    fn add_node(&mut self, group: usize, steps: &[Extension]) {
        let (mut least, mut end) = (u16::MAX, 0);
        for &(_, from, bombs) in steps {
            let from = &self.nodes[from as usize];
            least = least.min(from.least + u16::from(bombs));
            end = end.max(from.least + u16::from(bombs) + from.weights);
        }
        let (node, to) =
            (Node { start: self.ways.len() as u32, weights: end - least, least }, self.nodes.len() as u32);
        self.ways.resize(node.span().end, W::from(0.0));
        self.nodes.push(node);
        for &(_, from, bombs) in steps {
            let edge = Edge { from, to, group: group as u16, bombs };
            let (source, target, choices) = self.follow(&edge);
            let (before, after) = self.ways.split_at_mut(target);
            add_scaled(after, &before[source], choices);
            self.edges.push(edge);
        }
    }

    /// An edge's source range in `ways`, the index where its target range starts, and the ways to place its bombs.
    fn follow(&self, edge: &Edge) -> (Range<usize>, usize, W) {
        let (from, to, bombs) =
            (&self.nodes[edge.from as usize], &self.nodes[edge.to as usize], usize::from(edge.bombs));
        let cards = self.groups[edge.group as usize].cards.len();
        let landing = to.span().start + usize::from(from.least) + bombs - usize::from(to.least);
        (from.span(), landing, W::from(choices(cards, bombs)))
    }

    /// Every clue is done after the last group, so all layouts end in one node.
    fn end(&self) -> &Node {
        &self.nodes[self.nodes.len() - 1]
    }

    pub fn layouts(&self) -> WeightsByBombCount<W> {
        WeightsByBombCount { least: self.end().least.into(), weights: self.ways[self.end().span()].to_vec() }
    }

    pub fn cards(&self) -> impl Iterator<Item = usize> {
        self.groups.iter().flat_map(|group| group.cards.iter())
    }

    /// Lists `listed` layouts that have `extra` bombs above the region's minimum: all of them, or a uniform sample.
    /// `report` gets a card's index in [`Self::cards`] and a range of layouts in which that card is a bomb.
    pub fn list(&self, extra: usize, listed: usize, mut report: impl FnMut(usize, Range<usize>)) {
        let mut first_edges = vec![self.edges.len(); self.nodes.len() + 1];
        self.edges.iter().enumerate().rev().for_each(|(at, edge)| first_edges[edge.to as usize] = at);
        let ways = |node: &Node, bombs: usize| {
            self.ways[node.span()]
                .get(bombs.checked_sub(node.least.into())?)
                .copied()
                .filter(|ways| !ways.is_zero())
        };
        let total = usize::from(self.end().least) + extra;
        let mut waiting = vec![(self.nodes.len() - 1, total, self.cards().count(), 0..listed)];
        let mut seed = 0;
        // Walks back from the last node, splitting each node's range of layouts among its incoming edges by weight.
        while let Some((node, bombs, places, run)) = waiting.pop() {
            let Some(all) = ways(&self.nodes[node], bombs) else { continue };
            // A random rounding offset keeps a sample unbiased, and has no effect on a complete list.
            let mut reached =
                run.start as f64 + 0.001 + 0.998 * (split_mix(&mut seed) >> 40) as f64 / f64::from(1 << 24);
            for edge in &self.edges[first_edges[node]..first_edges[node + 1]] {
                let Some(before) = bombs.checked_sub(edge.bombs.into()) else { continue };
                let Some(ways) = ways(&self.nodes[edge.from as usize], before) else { continue };
                let (cards, each) = (
                    self.groups[usize::from(edge.group)].cards.len(),
                    ways.divided_by(all) * run.len() as f64,
                );
                for subset in subsets(cards, edge.bombs.into()) {
                    let part = reached as usize..((reached + each) as usize).min(run.end);
                    reached += each;
                    if !part.is_empty() {
                        bits(subset).for_each(|card| report(places - cards + card, part.clone()));
                        if edge.from != 0 {
                            waiting.push((edge.from as usize, before, places - cards, part));
                        }
                    }
                }
            }
        }
    }

    /// Reports each card's chance of a bomb, given the weight of the rest of the board for each entry of `layouts`.
    pub fn chances(&self, elsewhere: &[W], mut report: impl FnMut(usize, f64)) {
        let zero = W::from(0.0);
        let mut onward = vec![zero; self.ways.len()];
        onward[self.end().span()].copy_from_slice(elsewhere);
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

/// Every bit mask with `chosen` of the lowest `of` bits set, in rising order.
fn subsets(of: usize, chosen: usize) -> impl Iterator<Item = u64> {
    let next = |&set: &u64| {
        let carried = set + (set & set.wrapping_neg());
        (set != 0).then(|| carried | (set ^ carried) >> (set.trailing_zeros() + 2))
    };
    std::iter::successors(Some((1 << chosen) - 1), next).take_while(move |set| set >> of == 0)
}
