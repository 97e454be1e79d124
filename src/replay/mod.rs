//! A game as what a classic mouse did, and playing that back through the connector.

mod guesses;
mod playback;
mod recording;

pub use guesses::{NeedlessGuesses, needless_guesses};
pub use playback::{Outcome, Playback, TimedMove, first_card};

use crate::mines::{Button, Grid, Layout};

/// The side of a card, in the units of the pointer's place.
pub const SQUARE: i16 = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub layout: Layout,
    /// Whether they are on at the start.
    pub question_marks: bool,
    /// In order of time.
    pub inputs: Vec<Input>,
    /// Lines of the file's header that play no part in the game, such as the player's name.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Input {
    pub milliseconds: u32,
    pub action: Action,
    pub x: i16,
    pub y: i16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Move,
    Press(Button),
    Release(Button),
    ToggleQuestionMarks,
}

impl Input {
    /// `None` off the board.
    fn card(self, grid: Grid) -> Option<usize> {
        grid.index(self.y.div_euclid(SQUARE), self.x.div_euclid(SQUARE))
    }
}
