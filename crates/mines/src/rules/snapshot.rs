use std::time::Duration;

use super::{Game, Move};

/// Everything about a game in progress.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub game: Game,
    pub elapsed: Duration,
    pub clicks: u32,
    /// The playing time at each move, in milliseconds.
    pub move_times: Vec<u32>,
    pub wasted: Vec<WastedClick>,
    pub assisted: bool,
    /// Identifies this attempt at the board. It is 0 for a game that was saved without an id.
    pub try_id: u32,
}

/// A turn or a chord that changed nothing. It counts against the player's efficiency.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WastedClick {
    pub play: Move,
    /// How many moves the game had by then.
    pub moves: usize,
    pub milliseconds: u32,
}
