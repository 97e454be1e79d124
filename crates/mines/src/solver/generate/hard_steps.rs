//! The steps that make a board hard: those that need three or more numbers together.

use crate::solver::deduce::clue::Clue;
use crate::solver::deduce::deducer::{Deducer, RevealNumber};
use crate::solver::odds::budget::Budget;
use crate::solver::odds::subsets::decided_by_clues;
use crate::{Logic, Setup};

/// How many hard steps the deal requires. A hard deal needs one on Beginner, two on Intermediate and three on Expert.
pub fn wanted_on(setup: Setup) -> usize {
    let is_hard = setup.deal().logic() == Some(Logic::Hard);
    if is_hard { (1 + setup.grid().cards() / 200).min(3) } else { 0 }
}

/// What one hard step proves: cards, each with whether it is a bomb.
pub type Proved = Vec<(usize, bool)>;

/// Deduces, and reads all the numbers together whenever one or two are not enough. Returns how many hard steps that
/// took. It takes no more than `most`.
pub fn deduce(
    deducer: &mut Deducer,
    look: &impl RevealNumber,
    bombs: usize,
    most: usize,
    budget: &mut Budget,
) -> usize {
    for steps in 0..most {
        let Some(proved) = reach_next(deducer, look, bombs, budget) else { return steps };
        take(deducer, &proved, look);
    }
    deducer.deduce(look);
    most
}

/// Deduces up to the next hard step, and stops before it. `None` if the board is cleared or needs a guess first.
pub fn reach_next(
    deducer: &mut Deducer,
    look: &impl RevealNumber,
    bombs: usize,
    budget: &mut Budget,
) -> Option<Proved> {
    loop {
        deducer.deduce(look);
        if deducer.is_solved(bombs) {
            return None;
        }
        let clues = deducer.clues();
        let proved = decided_by_clues(&clues, budget);
        if proved.iter().all(|&(_, is_bomb)| is_bomb) {
            return None;
        }
        if !total_could_help(deducer, &clues, bombs) {
            return Some(proved);
        }
        take(deducer, &proved, look);
    }
}

pub fn take(deducer: &mut Deducer, proved: &[(usize, bool)], look: &impl RevealNumber) {
    for &(card, is_bomb) in proved {
        deducer.learn(deducer.cells().of(card), is_bomb, look);
    }
}

/// Whether two numbers might account for all the remaining bombs or safe cards. The bomb total could then give the
/// player an easier deduction, so the step does not count as hard.
fn total_could_help(deducer: &Deducer, clues: &[Clue], bombs: usize) -> bool {
    let two_largest = |count: fn(&Clue) -> usize| {
        let (most, next) = clues
            .iter()
            .map(count)
            .fold((0, 0), |(most, next), count| (count.max(most), count.min(most).max(next)));
        most + next
    };
    let bombs_left = bombs.saturating_sub(deducer.bombs_found());
    bombs_left <= two_largest(|clue| clue.bombs)
        || deducer.unknown().saturating_sub(bombs_left) <= two_largest(|clue| clue.cards.len() - clue.bombs)
}
