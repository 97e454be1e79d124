use super::proof::Prover;
use crate::Grid;
use crate::solver::deduce::clue::Clue;
use crate::solver::odds::budget::Budget;
use crate::solver::odds::subsets::decided_by_clues;
use crate::solver::{Advice, Hint, Pattern};

/// A subset of a position's numbers, for reasoning that ignores the others.
pub struct PartialPosition {
    pub grid: Grid,
    /// Each card that is read, with its number, in card order.
    pub numbers: Vec<(usize, u8)>,
    pub is_face_down: Vec<bool>,
}

impl PartialPosition {
    /// The cards that the numbers decide without the bomb total, each with whether it is a bomb.
    pub fn decided(&self, flags: &[usize]) -> Vec<(usize, bool)> {
        decided_by_clues(&Prover::new(self, flags.iter().copied(), 0).open_clues(), &mut { Budget::FULL })
    }

    /// Explains why the card is a bomb or is safe. If the numbers do not prove it, the reason given is the bomb total.
    pub fn explain(&self, card: usize, is_bomb: bool, flags: &[usize]) -> Option<Hint> {
        let mut prover = Prover::new(self, flags.iter().copied(), card);
        let mut argument = prover.prove(&[card])?;
        argument.cards.sort_by_key(|&other| other != card);
        Some(prover.hint(if is_bomb { Advice::Bombs } else { Advice::Safe }, &argument))
    }

    /// The named pattern, if any, in the hardest step of the proof about a card.
    pub fn pattern_behind(&self, card: usize, flags: &[usize]) -> Option<Pattern> {
        let mut prover = Prover::new(self, flags.iter().copied(), card);
        let goal = prover.prove(&[card])?;
        Some(prover.hint(Advice::Safe, prover.hardest_needed(&goal)).pattern?.0)
    }

    pub fn clues(&self) -> Vec<Clue> {
        let clue = |&(number, bombs): &(usize, u8)| Clue {
            number,
            cards: self.grid.neighbours(number).filter(|&next| self.is_face_down[next]).collect(),
            bombs: bombs.into(),
        };
        self.numbers.iter().map(clue).filter(|clue| !clue.cards.is_empty()).collect()
    }
}
