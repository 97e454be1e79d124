//! Every reason for the clock to stand still.

use std::time::Duration;

/// A game that nobody is playing is paused, so that its clock does not run and get saved for ever.
const WALKED_AWAY_AFTER: Duration = Duration::from_secs(600);

#[derive(Default)]
pub struct Pauses {
    until_resumed: bool,
    page_is_open: bool,
    last_played: Duration,
}

impl Pauses {
    /// Whether the game would still be paused if the page over it were closed.
    pub fn waits_for_resume(&self) -> bool {
        self.until_resumed
    }

    pub fn set_waiting_for_resume(&mut self, waits: bool) {
        self.until_resumed = waits;
    }

    pub fn page_is_open(&self) -> bool {
        self.page_is_open
    }

    pub fn set_page_open(&mut self, open: bool) {
        self.page_is_open = open;
    }

    pub fn note_play(&mut self, now: Duration) {
        self.last_played = now;
    }

    /// Call it while the clock is running.
    pub fn pause_if_walked_away(&mut self, now: Duration) {
        self.until_resumed |= now.saturating_sub(self.last_played) > WALKED_AWAY_AFTER;
    }

    /// Returns whether the game is paused. A page pauses it only while it is open. If the player `is_away`, as in
    /// another game, a replay or a file dialog, it stays paused until they resume.
    pub fn update(&mut self, is_under_way: bool, is_away: bool) -> bool {
        self.until_resumed = is_under_way && (self.until_resumed || is_away);
        self.until_resumed || self.page_is_open
    }
}
