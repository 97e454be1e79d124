//! 50/50s: cards that hold their bombs in one of two ways, which no other card can ever tell apart. Each costs
//! half of the games that reach it, so a guess is worth more if it makes one less likely.

use super::analysis::PositionAnalysis;
use crate::solver::deduce::clue::{Clue, NeighbourList};
use crate::solver::deduce::deducer::Knowledge;

/// A 50/50 that needs more bombs than this on loose cards is too unlikely to matter.
const MOST_LOOSE_BOMBS: usize = 4;
const LEAST_CHANCE: f64 = 1e-4;
const LONGEST_CHAIN: usize = 16;

/// The 50/50s that may be forming, by cell.
pub struct FiftyFifties {
    /// The chance that a card is the bomb of a 50/50.
    pub within: Vec<f64>,
    /// The covariance between a bomb on the card and the number of 50/50s.
    pub with_bomb: Vec<f64>,
    /// Cards that can be a bomb only as part of a 50/50. That guess must come, so making it at once costs nothing.
    pub unavoidable: Vec<usize>,
}

/// A 50/50's two ways to hold its bombs, and the cards that could tell them apart unless they are bombs.
struct Shape<'a> {
    heads: &'a [usize],
    tails: &'a [usize],
    onlookers: &'a [usize],
}

impl FiftyFifties {
    pub fn none(analysis: &PositionAnalysis) -> Self {
        let zeros = vec![0.0; analysis.cells.count()];
        Self { within: zeros.clone(), with_bomb: zeros, unavoidable: Vec::new() }
    }

    /// A card's chance of being safe, plus a credit for the games in which it is a bomb but a 50/50 would lose anyway.
    pub fn safety(&self, analysis: &PositionAnalysis, cell: usize) -> f64 {
        1.0 - analysis.chances[cell] + (self.within[cell] + self.with_bomb[cell]) / 2.0
    }

    /// Finds the possible 50/50s. The results are complete only for the frontier and the cards in `loose`.
    pub fn of(analysis: &PositionAnalysis, loose: &[usize]) -> Self {
        let mut fifty_fifties = Self { unavoidable: chain(analysis), ..Self::none(analysis) };
        let down = analysis.cells.stride;
        // Shapes are found by their top left card, so this marks the cells from two before each card to one after it.
        let mut may_begin = vec![false; analysis.cells.count()];
        for cell in analysis.frontier().chain(loose.iter().copied()) {
            (0..4).for_each(|row| may_begin[cell + row * down - 2 * down - 2..][..4].fill(true));
        }
        for cell in analysis.frontier().chain(analysis.loose.iter().copied()).filter(|&cell| may_begin[cell])
        {
            for (along, across) in [(1, down), (down, 1)] {
                if analysis.is_unknown(cell + along) {
                    let (before, after) = (cell - along, cell + 2 * along);
                    let onlookers =
                        [before - across, before, before + across, after - across, after, after + across];
                    fifty_fifties.weigh(
                        analysis,
                        &Shape { heads: &[cell], tails: &[cell + along], onlookers: &onlookers },
                    );
                }
            }
            let (heads, tails) = ([cell, cell + down + 1], [cell + 1, cell + down]);
            if heads.iter().chain(&tails).all(|&card| analysis.is_unknown(card)) {
                let onlookers = [cell - down - 1, cell - down + 2, cell + 2 * down - 1, cell + 2 * down + 2];
                fifty_fifties.weigh(analysis, &Shape { heads: &heads, tails: &tails, onlookers: &onlookers });
            }
        }
        fifty_fifties
    }

    #[inline]
    fn weigh(&mut self, analysis: &PositionAnalysis, shape: &Shape) {
        let can_tell =
            |&cell: &usize| matches!(analysis.deducer.knowledge(cell), Knowledge::Open | Knowledge::Safe);
        let loose = |cells: &[usize]| cells.iter().filter(|&&cell| analysis.is_loose(cell)).count();
        if !shape.onlookers.iter().any(can_tell)
            && loose(shape.heads) + loose(shape.onlookers) <= MOST_LOOSE_BOMBS
        {
            self.weigh_possible(analysis, shape);
        }
    }

    /// Adds a shape's chance to the totals. Heads and tails are equally likely, so only heads is counted. Regions are
    /// assumed to be independent.
    fn weigh_possible(&mut self, analysis: &PositionAnalysis, shape: &Shape) {
        let unknown_onlookers = shape.onlookers.iter().filter(|&&cell| analysis.is_unknown(cell));
        let bombs = shape.heads.iter().chain(unknown_onlookers.clone()).map(|&cell| (cell, true));
        let wanted = bombs.chain(shape.tails.iter().map(|&cell| (cell, false)));
        let (mut heads, mut regions) = (1.0, NeighbourList::default());
        let mut loose_cards = analysis.loose.len() as f64;
        let mut loose_left =
            [1.0 - analysis.loose_chance, analysis.loose_chance].map(|share| share * loose_cards);
        for (cell, is_bomb) in wanted.clone() {
            match analysis.region_of(cell) {
                Some(region) if regions.contains(region) => {}
                Some(region) => regions.push(region),
                None => {
                    heads *= loose_left[usize::from(is_bomb)].max(0.0) / loose_cards;
                    loose_left[usize::from(is_bomb)] -= 1.0;
                    loose_cards -= 1.0;
                }
            }
        }
        let fitting = |region: usize| {
            let places = wanted.clone().filter_map(move |(cell, is_bomb)| {
                analysis
                    .place(cell)
                    .filter(|place| usize::from(place.region) == region)
                    .map(|place| (place, is_bomb))
            });
            analysis.regions[region].blocks().map(move |(block, bombs)| {
                let fits = places.clone().fold(block.layouts, |fits, (place, is_bomb)| {
                    fits & if is_bomb {
                        bombs[usize::from(place.index)]
                    } else {
                        !bombs[usize::from(place.index)]
                    }
                });
                (block.chance, fits, bombs)
            })
        };
        let mut shares = [0.0; 8];
        for (share, region) in shares.iter_mut().zip(regions.iter()) {
            *share = fitting(region).map(|(chance, fits, _)| chance * f64::from(fits.count_ones())).sum();
            heads *= *share;
        }
        if heads < LEAST_CHANCE {
            return;
        }

        let members = shape.heads.iter().chain(shape.tails).copied();
        let mut before = [0.0; 4];
        before.iter_mut().zip(members.clone()).for_each(|(before, cell)| *before = self.with_bomb[cell]);
        for (share, region) in shares.iter().zip(regions.iter()) {
            let cards = &analysis.regions[region].cards;
            cards.iter().for_each(|&cell| self.with_bomb[cell] -= 2.0 * heads * analysis.chances[cell]);
            for (chance, fits, bombs) in fitting(region).filter(|&(_, fits, _)| fits != 0) {
                let each = 2.0 * heads / share * chance;
                for (&cell, bombs) in cards.iter().zip(bombs) {
                    self.with_bomb[cell] += each * f64::from((bombs & fits).count_ones());
                }
            }
        }
        for &cell in unknown_onlookers.filter(|&&cell| analysis.is_loose(cell)) {
            self.with_bomb[cell] += 2.0 * heads * (1.0 - analysis.chances[cell]);
        }
        let is_exact = regions.len() == 1
            && regions.iter().all(|region| analysis.regions[region].is_whole)
            && loose_cards == analysis.loose.len() as f64;
        for (before, cell) in before.into_iter().zip(members) {
            self.with_bomb[cell] = before + heads * (1.0 - 2.0 * analysis.chances[cell]);
            self.within[cell] += heads;
            if is_exact && heads > analysis.chances[cell] - 1e-9 && !self.unavoidable.contains(&cell) {
                self.unavoidable.push(cell);
            }
        }
    }
}

/// The cells of a certain 50/50, if there is one: a chain of numbers that each have one bomb on two cards.
fn chain(analysis: &PositionAnalysis) -> Vec<usize> {
    let (grid, cells, clues) = (analysis.cells.grid, analysis.cells, analysis.deducer.clues());
    let chance = |card: usize| analysis.chances[cells.of(card)];
    let either_or: Vec<&Clue> =
        clues.iter().filter(|clue| clue.cards.len() == 2 && clue.bombs == 1).collect();
    let firsts = either_or.iter().filter_map(|clue| clue.cards.iter().next());
    let found = firsts.filter(|&card| (chance(card) - 0.5).abs() < 1e-9).find_map(|first| {
        // Each card with +1 if it is a bomb when the first card is, and -1 if it is a bomb when the first is safe.
        let mut chain = vec![(first, 1)];
        let mut visited = 0;
        while let Some(&(card, side)) = chain.get(visited).filter(|_| visited < LONGEST_CHAIN) {
            visited += 1;
            for other in
                either_or.iter().filter(|clue| clue.cards.contains(card)).flat_map(|clue| clue.cards.iter())
            {
                if chain.iter().all(|&(known, _)| known != other) {
                    chain.push((other, -side));
                }
            }
        }
        let cards: Vec<usize> = chain.iter().map(|&(card, _)| card).collect();
        let difference = |seen_from: usize| -> i32 {
            chain
                .iter()
                .filter(|&&(card, _)| grid.distance(card, seen_from) == 1)
                .map(|&(_, side)| side)
                .sum()
        };
        let mut onlookers = cards.iter().flat_map(|&card| grid.neighbours(card));
        let hidden =
            onlookers.all(|next| cards.contains(&next) || chance(next) == 1.0 || difference(next) == 0);
        (hidden && chain.iter().map(|&(_, side)| side).sum::<i32>() == 0).then_some(cards)
    });
    found.into_iter().flatten().map(|card| cells.of(card)).collect()
}
