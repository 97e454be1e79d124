use crate::solver::deduce::deducer::Deducer;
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
        Odds::of(&self.deducer()?, self.bombs)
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
        let mut deducer = Deducer::new(self.grid);
        for (cell, number) in deducer.cells().all().zip(&self.numbers) {
            number.iter().for_each(|&number| deducer.open(cell, number));
        }
        if let Some(card) = deducer.overdrawn_number() {
            let ((row, col), face_down) = (self.grid.row_col(card), self.face_down_around(card).count());
            return Err(Impossible::NumberTooLarge {
                row,
                col,
                number: self.numbers[card].unwrap_or(0),
                face_down,
            });
        }
        deducer.deduce(&|_| None);
        Ok(deducer)
    }
}
