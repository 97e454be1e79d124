use std::time::Duration;

use super::{Event, OperateConnector};
use crate::mines::{Game, Stopwatch};

/// Everything about a game in progress.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub game: Game,
    pub elapsed: Duration,
    pub clicks: u32,
    /// One for each move.
    pub move_times: Vec<u32>,
    pub assisted: bool,
}

impl OperateConnector {
    /// `None` unless a game is in progress.
    pub(crate) fn snapshot(&self) -> Option<Snapshot> {
        let snapshot = || Snapshot {
            game: self.game.clone(),
            elapsed: self.elapsed(),
            clicks: self.clicks,
            move_times: self.move_times.clone(),
            assisted: self.assisted,
        };
        self.game.in_progress().then(snapshot)
    }

    /// Brings one of the player's own games back, so the next deal has its shape.
    pub(crate) fn restore_own_game(&mut self, snapshot: Snapshot) {
        self.set_shape(snapshot.game.setup());
        self.restore(snapshot);
    }

    /// Puts a game on the table, paused.
    pub(crate) fn restore(&mut self, snapshot: Snapshot) {
        self.set_aside_current();
        (self.game, self.clicks, self.assisted) = (snapshot.game, snapshot.clicks, snapshot.assisted);
        self.move_times = snapshot.move_times;
        self.stopwatch = Stopwatch::stopped_at(snapshot.elapsed);
        self.paused = true;
        self.events.push(Event::Restored);
    }

    /// The game in progress that the last new or restored one took the place of.
    pub(crate) fn take_replaced(&mut self) -> Option<Snapshot> {
        self.replaced.take()
    }

    pub(super) fn set_aside_current(&mut self) {
        self.replaced = self.snapshot().or(self.replaced.take());
    }
}
