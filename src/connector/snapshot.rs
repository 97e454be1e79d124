use mines::{Snapshot, SpecialGame, Stopwatch};

use super::{Event, OperateConnector};

impl OperateConnector {
    /// `None` unless a game is in progress.
    pub(crate) fn snapshot(&self) -> Option<Snapshot> {
        self.game.in_progress().then(|| self.to_snapshot())
    }

    /// The game on the table with its clock, as it is saved.
    pub fn to_snapshot(&self) -> Snapshot {
        Snapshot {
            game: self.game.clone(),
            elapsed: self.elapsed(),
            clicks: self.clicks,
            move_times: self.move_times.clone(),
            wasted: self.wasted.clone(),
            assisted: self.assisted,
            try_id: self.try_id,
        }
    }

    pub(crate) fn try_id(&self) -> u32 {
        self.try_id
    }

    pub(crate) fn set_try_id(&mut self, id: u32) {
        self.try_id = id;
    }

    /// Puts a game on the table, paused.
    pub(crate) fn restore(&mut self, snapshot: Snapshot) {
        self.set_aside_current();
        (self.game, self.clicks, self.assisted) = (snapshot.game, snapshot.clicks, snapshot.assisted);
        (self.move_times, self.wasted, self.try_id) = (snapshot.move_times, snapshot.wasted, snapshot.try_id);
        self.stopwatch = Stopwatch::stopped_at(snapshot.elapsed);
        self.paused = true;
        self.events.push(Event::Restored);
    }

    /// The game in progress that the last new or restored one took the place of.
    pub(crate) fn take_replaced(&mut self) -> Option<Snapshot> {
        self.replaced.take()
    }

    pub(super) fn set_aside_current(&mut self) {
        let is_worth_keeping = |saved: &Snapshot| saved.game.special() != Some(SpecialGame::Guide);
        self.replaced = self.snapshot().filter(is_worth_keeping).or(self.replaced.take());
    }
}
