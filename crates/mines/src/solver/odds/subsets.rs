//! What some of a position's numbers say on their own, without the bomb total.

use super::budget::Budget;
use super::region::regions;
use super::region_count::{Progress, RegionCount, Uncounted};
use super::weight::BigFloat;
use crate::Grid;
use crate::solver::deduce::clue::Clue;

/// A larger group is left whole, since nobody would follow it number by number.
const LARGEST_TRIMMED_GROUP: usize = 128;

/// The cards that these clues decide without the bomb total, each with whether it is a bomb.
pub fn decided_by_clues(clues: &[Clue], budget: &mut Budget) -> Vec<(usize, bool)> {
    let mut progress = Progress::new(clues);
    let mut regions = regions(clues);
    regions.sort_by_key(Vec::len);
    let mut decided = Vec::new();
    for counted in regions
        .iter()
        .filter_map(|region| RegionCount::<BigFloat>::count(region, clues, &mut progress, budget).ok())
    {
        let anywhere = vec![BigFloat::from(1.0); counted.layouts().weights.len()];
        counted.chances(&anywhere, |card, chance| {
            decided.extend((chance.fract() == 0.0).then_some((card, chance == 1.0)))
        });
    }
    decided
}

/// Whether no layout fits these clues. It is false where that cannot be told within the budget.
pub fn contradict(clues: &[Clue], budget: &mut Budget) -> bool {
    let mut progress = Progress::new(clues);
    regions(clues).iter().any(|region| {
        matches!(
            RegionCount::<BigFloat>::count(region, clues, &mut progress, budget),
            Err(Uncounted::Contradiction)
        )
    })
}

/// Drops every clue that the rest can do without, and keeps those near `card` where there is a choice.
pub fn fewest_clues(
    mut clues: Vec<Clue>,
    grid: Grid,
    card: usize,
    mut are_enough: impl FnMut(&[Clue]) -> bool,
) -> Vec<Clue> {
    clues.sort_by_key(|clue| grid.distance(clue.number, card));
    let mut sizes =
        std::iter::successors(Some(4), |size| Some(size * 2)).take_while(|&size| size < clues.len());
    clues.truncate(sizes.find(|&size| are_enough(&clues[..size])).unwrap_or(usize::MAX));
    if clues.len() <= LARGEST_TRIMMED_GROUP {
        for index in (0..clues.len()).rev() {
            let left_out = clues.remove(index);
            if !are_enough(&clues) {
                clues.insert(index, left_out);
            }
        }
    }
    clues
}
