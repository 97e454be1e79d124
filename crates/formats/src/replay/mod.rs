//! Replays: a game recorded as mouse events under classic Minesweeper's mouse rules, and its playback.

mod claim;
mod mode;
mod mouse_log;
mod notes;
mod playback;
mod recording;
mod synthesizer;

pub use claim::StatedResult;
use mines::{Button, Flood, Game, Grid, Layout, Mouse, Move};
pub use mode::Mode;
pub use mouse_log::{MouseLog, Step};
pub use notes::Notes;
pub use playback::{Outcome, Playback, TimedMove, first_card};

/// The side of a card, in the units of an input's `x` and `y`.
pub const SQUARE: i16 = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub layout: Layout,
    /// Whether question marks are enabled at the start.
    pub question_marks: bool,
    /// Whether a plain click on a number chords, as in many web games.
    pub click_chords: bool,
    pub flood: Flood,
    /// In order of time.
    pub inputs: Vec<Input>,
    pub notes: Notes,
    pub claim: StatedResult,
}

impl Replay {
    /// The game before its first move.
    pub fn start(&self) -> Game {
        Game::loaded(self.layout.clone()).with_flood(self.flood)
    }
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

impl Action {
    /// Applies the action to `mouse`, whose pointer is over `card`, and returns the move that it triggers, if any.
    pub fn on(self, mouse: &mut Mouse, card: Option<usize>) -> Option<Move> {
        match self {
            Self::Press(button) => mouse.press(button, card),
            Self::Release(button) => mouse.release(button, card),
            Self::Move | Self::ToggleQuestionMarks => None,
        }
    }
}

impl Input {
    /// The card under the pointer, or `None` if the pointer is off the board.
    pub fn card(self, grid: Grid) -> Option<usize> {
        grid.index(self.y.div_euclid(SQUARE), self.x.div_euclid(SQUARE))
    }
}
