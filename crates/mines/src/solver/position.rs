use crate::solver::deduce::clue::Clue;
use crate::solver::deduce::deducer::Deducer;
use crate::solver::odds::budget::Budget;
use crate::solver::odds::subsets::{contradict, fewest_clues};
use crate::solver::{Odds, PartialPosition};
use crate::{Game, Grid};

/// What a player can see: the shape, the bomb total and the face-up numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub grid: Grid,
    pub bombs: usize,
    /// Each card's number, or `None` where it is face down.
    pub numbers: Vec<Option<u8>>,
}

/// Why no layout fits a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Impossible {
    #[error("the {number} at row {row}, column {col} has only {face_down} face down around it")]
    NumberTooLarge { row: usize, col: usize, number: u8, face_down: usize },
    #[error("the numbers around row {row}, column {col} contradict each other")]
    Contradiction { row: usize, col: usize },
    #[error("the numbers need at least {least} bombs, but the total is {total}")]
    TooFewBombs { least: usize, total: usize },
    #[error("there is room for at most {most} bombs, but the total is {total}")]
    TooManyBombs { most: usize, total: usize },
    #[error("no way to satisfy the numbers uses exactly {total} bombs")]
    TotalDoesNotFit { total: usize },
}

impl Impossible {
    pub fn near(grid: Grid, card: usize) -> Self {
        let (row, col) = grid.row_col(card);
        Self::Contradiction { row, col }
    }
}

impl Position {
    pub fn of(game: &Game) -> Self {
        let numbers =
            game.cards().iter().map(|card| card.value.and_then(|value| value.try_into().ok())).collect();
        Self { grid: game.grid(), bombs: game.setup().bombs(), numbers }
    }

    /// Each card's chance of being a bomb.
    pub fn odds(&self) -> Result<Odds, Impossible> {
        self.odds_given(&[])
    }

    /// The odds if these face-down cards are bombs.
    pub fn odds_given(&self, bombs: &[usize]) -> Result<Odds, Impossible> {
        Odds::of(&self.deducer_given(bombs)?, self.bombs)
    }

    /// The cards whose numbers cannot all be right if these `bombs` are, with none to spare. It is empty unless the
    /// numbers are at fault, rather than the total.
    pub fn conflicting_numbers(&self, bombs: &[usize]) -> Vec<usize> {
        let Err(Impossible::Contradiction { row, col } | Impossible::NumberTooLarge { row, col, .. }) =
            self.odds_given(bombs)
        else {
            return Vec::new();
        };
        let (near, mut clues) = (row * self.grid.cols() + col, Vec::new());
        for (card, number) in self.face_up() {
            let (given, cards): (Vec<_>, Vec<_>) =
                self.face_down_around(card).partition(|next| bombs.contains(next));
            let Some(bombs) =
                usize::from(number).checked_sub(given.len()).filter(|&left| left <= cards.len())
            else {
                return vec![card];
            };
            clues.push(Clue { number: card, cards: cards.into_iter().collect(), bombs });
        }
        clues.retain(|clue| !clue.cards.is_empty());
        let mut budget = Budget::FULL;
        let fewest = fewest_clues(clues, self.grid, near, |clues| contradict(clues, &mut budget));
        fewest.iter().map(|clue| clue.number).collect()
    }

    pub fn whole(&self) -> PartialPosition {
        let is_face_down = self.numbers.iter().map(Option::is_none).collect();
        PartialPosition { grid: self.grid, numbers: self.face_up().collect(), is_face_down }
    }

    fn face_up(&self) -> impl Iterator<Item = (usize, u8)> {
        self.numbers.iter().enumerate().filter_map(|(card, number)| Some((card, (*number)?)))
    }

    fn face_down_around(&self, card: usize) -> impl Iterator<Item = usize> {
        self.grid.neighbours(card).filter(|&next| self.numbers[next].is_none())
    }

    /// A deducer that knows all that single numbers and pairs of numbers prove, without turning any card over.
    pub fn deducer(&self) -> Result<Deducer, Impossible> {
        self.deducer_given(&[])
    }

    pub(crate) fn deducer_given(&self, bombs: &[usize]) -> Result<Deducer, Impossible> {
        let mut deducer = Deducer::new(self.grid);
        bombs.iter().for_each(|&card| deducer.learn(deducer.cells().of(card), true, &|_| None));
        for (cell, number) in deducer.cells().all().zip(&self.numbers) {
            number.iter().for_each(|&number| deducer.open(cell, number));
        }
        if let Some(card) = deducer.overdrawn_number() {
            let ((row, col), face_down) = (self.grid.row_col(card), self.face_down_around(card).count());
            return Err(match self.numbers[card].filter(|&number| usize::from(number) > face_down) {
                Some(number) => Impossible::NumberTooLarge { row, col, number, face_down },
                None => Impossible::Contradiction { row, col },
            });
        }
        deducer.deduce(&|_| None);
        Ok(deducer)
    }
}
