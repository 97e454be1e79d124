use std::time::Duration;

use super::Game;

/// Everything about a game in progress.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub game: Game,
    pub elapsed: Duration,
    pub clicks: u32,
    /// One for each move.
    pub move_times: Vec<u32>,
    pub assisted: bool,
    /// Tells this try at the board from any other. A game that was saved with none has 0.
    pub try_id: u32,
}
