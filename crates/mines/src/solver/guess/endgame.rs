//! Builds the table of remaining layouts that a search needs, for the whole board or for a sealed pocket of it.

use super::analysis::PositionAnalysis;
use super::search::{BOMB, LANES, Search};
use crate::solver::deduce::deducer::bits;

/// In a narrow search, how many guesses are tried at each turn after the first.
const NARROW_BREADTH: usize = 3;
/// The most unknown cards in a search. It limits memory and time, as each layout takes a byte for each card.
const MOST_CARDS: usize = 128;

/// The remaining layouts, as a table of what each card shows in each layout.
pub struct Endgame {
    cards: Vec<usize>,
    safest: usize,
    /// A row for each layout, padded to a multiple of `LANES`.
    shows: Vec<u8>,
    width: usize,
}

impl Endgame {
    pub fn whole(analysis: &PositionAnalysis) -> Option<Self> {
        Self::of(analysis, &Vec::from_iter(0..analysis.regions.len()), &analysis.loose, analysis.spare_bombs)
    }

    /// Finds a region with a fixed number of bombs that touches no other unknown card, and so can be searched alone.
    pub fn sealed_pocket(analysis: &PositionAnalysis, most_layouts: usize) -> Option<Self> {
        analysis.regions.iter().enumerate().find_map(|(index, region)| {
            let blocks = || region.blocks().map(|(block, _)| block);
            let extra = blocks().next()?.extra;
            let is_pocket = analysis.area(region.cards[0]).cards == region.cards.len()
                && region.is_whole
                && blocks().all(|block| block.extra == extra)
                && blocks().map(|block| block.layouts.count_ones() as usize).sum::<usize>() <= most_layouts;
            is_pocket.then(|| Self::of(analysis, &[index], &[], extra))?
        })
    }

    /// The layouts of these regions and loose cards with `spare` bombs above the minimum. No region may be sampled.
    fn of(analysis: &PositionAnalysis, regions: &[usize], loose: &[usize], spare: usize) -> Option<Self> {
        let listed = regions.iter().flat_map(|&region| &analysis.regions[region].cards);
        let cards: Vec<usize> = listed.chain(loose).copied().collect();
        if cards.len() > MOST_CARDS {
            return None;
        }
        let safest = *cards.iter().min_by(|&&a, &&b| analysis.chances[a].total_cmp(&analysis.chances[b]))?;
        let width = cards.len().next_multiple_of(LANES);
        // What a bomb on each card adds to a row.
        let mut effects = vec![0; cards.len() * width];
        for (index, (&cell, effect)) in cards.iter().zip(effects.chunks_exact_mut(width)).enumerate() {
            let around = analysis.cells.around(cell);
            effect.iter_mut().zip(&cards).for_each(|(adds, card)| *adds = u8::from(around.contains(card)));
            effect[index] = BOMB;
        }
        let mut effects = effects.chunks_exact(width);

        // Each part has rows for each number of extra bombs. A loose card is a part with two layouts.
        let mut parts: Vec<Vec<Vec<u8>>> = Vec::new();
        for region in regions.iter().map(|&region| &analysis.regions[region]) {
            let effects: Vec<&[u8]> = effects.by_ref().take(region.cards.len()).collect();
            let mut by_extra = vec![Vec::new(); region.counts.weights.len()];
            for (block, bombs) in region.blocks() {
                let rows: &mut Vec<u8> = &mut by_extra[block.extra];
                let first = rows.len();
                rows.resize(first + block.layouts.count_ones() as usize * width, 0);
                for (effect, &bombs) in effects.iter().zip(bombs) {
                    bits(bombs).for_each(|layout| add(&mut rows[first + layout * width..][..width], effect));
                }
            }
            parts.push(by_extra);
        }
        parts.extend(effects.map(|effect| vec![vec![0; width], effect.to_vec()]));
        Some(Self { shows: combine(&parts, spare, width), cards, safest, width })
    }

    /// The guess that wins most often, with its chance.
    pub fn search_fully(&self) -> Option<(usize, f64)> {
        let mut search = Search::new(&self.shows, self.width, usize::MAX);
        let guesses = search.first_moves();
        if guesses.is_empty() {
            // No card gives any information, so any order of moves wins in exactly one layout.
            return Some((self.safest, 1.0 / search.layouts() as f64));
        }
        search.best_of(guesses).map(|(card, wins)| (self.cards[card], wins))
    }

    /// The best of these cells, when only the safest few guesses are tried after it.
    pub fn search_narrowly(&self, cells: impl Iterator<Item = usize>) -> Option<usize> {
        let guesses = cells.filter_map(|cell| self.cards.iter().position(|&card| card == cell));
        let found = Search::new(&self.shows, self.width, NARROW_BREADTH).best_of(guesses);
        found.map(|(card, _)| self.cards[card])
    }
}

fn add(sums: &mut [u8], terms: &[u8]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}

/// Every way to take one row from each part with exactly `spare` extra bombs, summed.
fn combine(parts: &[Vec<Vec<u8>>], spare: usize, width: usize) -> Vec<u8> {
    // `can_hold[i][n]`: whether `parts[i..]` can hold exactly `n` extra bombs. It prunes sums that cannot be completed.
    let mut can_hold = vec![vec![false; spare + 1]; parts.len() + 1];
    can_hold[parts.len()][0] = true;
    for (index, part) in parts.iter().enumerate().rev() {
        for (extra, _) in part.iter().enumerate().filter(|(_, rows)| !rows.is_empty()) {
            (extra..=spare).for_each(|bombs| can_hold[index][bombs] |= can_hold[index + 1][bombs - extra]);
        }
    }
    let (mut sums, mut bombs_left) = (vec![0; width], vec![spare]);
    for (part, can_hold) in parts.iter().zip(&can_hold[1..]) {
        let (mut longer, mut left_then) = (Vec::with_capacity(2 * sums.len()), Vec::new());
        for (sum, &left) in sums.chunks_exact(width).zip(&bombs_left) {
            for extra in (0..part.len().min(left + 1)).filter(|extra| can_hold[left - extra]) {
                for row in part[extra].chunks_exact(width) {
                    longer.extend(sum.iter().zip(row).map(|(sum, term)| sum + term));
                    left_then.push(left - extra);
                }
            }
        }
        (sums, bombs_left) = (longer, left_then);
    }
    sums
}
