use rand::RngExt;

use super::{Grid, Layout, MAX_SIDE};
use crate::Generator;

/// What a new board promises about the first card and the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Deal {
    /// The first card is blank, and logic alone clears the board.
    #[default]
    NoGuess,
    /// The first card is blank; the rest is uniformly random.
    Opening,
    /// The first card is no bomb; the rest is uniformly random.
    Classic,
    /// Like [`Self::NoGuess`], and every step reads only one number.
    NoGuessEasy,
    /// Like [`Self::NoGuess`], but some steps need three or more numbers together.
    NoGuessHard,
}

/// How much reasoning a no-guess board asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logic {
    Easy,
    Normal,
    Hard,
}

impl From<Logic> for Deal {
    fn from(logic: Logic) -> Self {
        match logic {
            Logic::Easy => Self::NoGuessEasy,
            Logic::Normal => Self::NoGuess,
            Logic::Hard => Self::NoGuessHard,
        }
    }
}

impl Deal {
    /// `None` for a deal that can need a guess.
    pub fn logic(self) -> Option<Logic> {
        [Logic::Easy, Logic::Normal, Logic::Hard].into_iter().find(|&logic| self == logic.into())
    }

    /// The radius of the area around the first card that is kept free of bombs.
    fn clear_reach(self) -> usize {
        usize::from(self != Self::Classic)
    }

    /// The most bombs that fit wherever the first click lands.
    pub fn max_bombs(self, grid: Grid) -> usize {
        grid.cards() - grid.within(grid.centre(), self.clear_reach()).count()
    }
}

/// Why a board cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    #[error("rows must be from 1 to {MAX_SIDE}")]
    Rows,
    #[error("columns must be from 1 to {MAX_SIDE}")]
    Cols,
    #[error("bombs must be from 0 to {max} on this board")]
    Bombs {
        /// The most bombs that the grid and the deal leave room for.
        max: usize,
    },
    #[error("the bomb at index {0} is off the board")]
    BombOffBoard(usize),
}

/// The three standard boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Beginner,
    Intermediate,
    Expert,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Beginner, Self::Intermediate, Self::Expert];

    pub fn setup(self, deal: Deal) -> Setup {
        let (rows, cols, bombs) = match self {
            Self::Beginner => (9, 9, 10),
            Self::Intermediate => (16, 16, 40),
            Self::Expert => (16, 30, 99),
        };
        Setup { grid: Grid::standard(rows, cols), bombs, deal }
    }
}

/// A board's shape, bomb count and deal, checked so that the bombs fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    grid: Grid,
    bombs: usize,
    deal: Deal,
}

impl Setup {
    pub fn new(grid: Grid, bombs: impl TryInto<usize>, deal: Deal) -> Result<Self, SetupError> {
        let max = deal.max_bombs(grid);
        let bombs = bombs.try_into().ok().filter(|&bombs| bombs <= max).ok_or(SetupError::Bombs { max })?;
        Ok(Self { grid, bombs, deal })
    }

    /// The setup of a loaded board. It counts as a classic deal, since nothing is promised about its first card.
    pub fn of_layout(layout: &Layout) -> Self {
        Self { grid: layout.grid(), bombs: layout.bombs(), deal: Deal::Classic }
    }

    /// The setup for a grid that fills a screen: about as hard as Intermediate, and easier on a small grid.
    pub fn filling(grid: Grid) -> Self {
        let percent = if grid.cards() < 100 { 15 } else { 18 };
        Self { grid, bombs: (grid.cards() * percent + 50) / 100, deal: Deal::Classic }
    }

    /// The bomb count that gives `grid` this board's density, capped at the most that `deal` allows.
    pub fn bombs_as_dense_on(self, grid: Grid, deal: Deal) -> usize {
        (self.bombs * grid.cards() / self.grid.cards()).min(deal.max_bombs(grid))
    }

    pub fn grid(self) -> Grid {
        self.grid
    }

    pub fn bombs(self) -> usize {
        self.bombs
    }

    pub fn deal(self) -> Deal {
        self.deal
    }

    pub fn level(self) -> Option<Level> {
        Level::ALL.into_iter().find(|level| level.setup(self.deal) == self)
    }

    /// The cards that may hold a bomb when the game starts at `first`.
    pub fn cards_for_bombs(self, first: usize) -> Vec<usize> {
        let clear: Vec<usize> = self.grid.within(first, self.deal.clear_reach()).collect();
        (0..self.grid.cards()).filter(|index| !clear.contains(index)).collect()
    }

    /// Draws the bombs uniformly from `cards`, which is reordered to do so.
    pub fn draw<'a>(self, cards: &'a mut [usize], generator: &mut Generator) -> &'a [usize] {
        for drawn in 0..self.bombs {
            // A 32-bit range draws the same numbers whatever the width of `usize`.
            cards.swap(drawn, generator.random_range(drawn as u32..cards.len() as u32) as usize);
        }
        &cards[..self.bombs]
    }
}
