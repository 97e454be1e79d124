//! Games in progress that another one took the place of. They can be brought back.

use std::sync::Arc;
use std::time::Duration;

use formats::replay::{MouseLog, Replay};
use mines::{Game, Snapshot};

use super::{Controller, Notice};
use crate::store::LeftBehind;

/// Daily boards and challenges wait beside these.
const MOST_GAMES: usize = 5;
/// Whoever restarts sooner than this meant to, and needs no word about the game that was replaced.
const WORTH_A_NOTICE: Duration = Duration::from_secs(20);

#[derive(Default)]
pub struct SetAside {
    /// The most recent game is last.
    pub games: Vec<Arc<Snapshot>>,
    /// Since the last save.
    pub has_changed: bool,
    /// Other copies' files whose games are now in `games`. The next save empties them.
    pub adopted: LeftBehind,
    /// How many games other copies of the program had left when they were last counted.
    left_by_others: usize,
}

impl SetAside {
    /// Returns the game that has to make room. It is the one with the least time in it, so that a run of quick restarts
    /// cannot push a long one out.
    fn add(&mut self, game: Arc<Snapshot>) -> Option<Arc<Snapshot>> {
        self.games.push(game);
        self.has_changed = true;
        let counted: Vec<usize> = (0..self.games.len()).filter(|&at| !self.always_waits(at)).collect();
        let earlier =
            counted.iter().copied().filter(|at| counted.len() > MOST_GAMES && at + 1 < self.games.len());
        let shortest = earlier.min_by_key(|&at| self.games[at].elapsed)?;
        Some(self.games.remove(shortest))
    }

    /// Whether it is a daily board or a challenge. Of several tries at one board this holds for only one: the clean
    /// try, or else the longest.
    fn always_waits(&self, at: usize) -> bool {
        let (games, game) = (&self.games, &self.games[at].game);
        let tries = (0..games.len()).filter(|&other| {
            games[other].game.layout() == game.layout() && games[other].game.special().is_some()
        });
        game.special().is_some()
            && tries.max_by_key(|&other| (!games[other].assisted, games[other].elapsed)) == Some(at)
    }
}

impl Controller {
    pub fn games_to_bring_back(&self) -> usize {
        self.set_aside.games.len() + self.set_aside.left_by_others
    }

    /// This reads files, so it is done only when the number is about to be shown.
    pub fn count_games_left_by_others(&mut self) {
        self.set_aside.left_by_others = self.games_left_by_others().games.len();
    }

    /// The game on the table goes to the back of the queue, so asking again and again reaches them all.
    pub fn bring_back(&mut self) {
        self.adopt_games_left_by_others(|_| true);
        if let Some(last) = self.set_aside.games.len().checked_sub(1) {
            self.bring_back_game(last);
        }
    }

    /// Takes them all, if one of them is wanted.
    pub(super) fn adopt_games_left_by_others(&mut self, is_wanted: impl Fn(&Game) -> bool) {
        let mut left = self.games_left_by_others();
        if left.games.iter().any(|saved| is_wanted(&saved.game)) {
            self.set_aside.games.splice(..0, left.games.drain(..));
            (self.set_aside.adopted, self.set_aside.left_by_others) = (left, 0);
        }
    }

    pub(super) fn bring_back_game(&mut self, at: usize) {
        let game = self.set_aside.games.remove(at);
        self.restore_own_game(game);
        if let Some(replaced) = self.connector.take_replaced() {
            self.record(&replaced, None);
            self.set_aside.games.insert(0, Arc::new(replaced));
        }
        self.set_aside.has_changed = true;
    }

    /// Puts one of the player's games on the table, paused.
    pub(super) fn restore_own_game(&mut self, game: Arc<Snapshot>) {
        self.connector.restore_own_game(Arc::unwrap_or_clone(game));
        self.wait_for_resume(true);
    }

    pub(super) fn set_replaced_game_aside(&mut self) {
        if let Some(game) = self.connector.take_replaced() {
            if game.elapsed >= WORTH_A_NOTICE {
                self.notices.give_feedback(Notice::SetAside);
            }
            self.set_game_aside(Arc::new(game));
        }
    }

    pub(super) fn set_game_aside(&mut self, game: Arc<Snapshot>) {
        self.record(&game, None);
        if let Some(archived) = self.set_aside.add(game) {
            self.record(&archived, Replay::of(&archived, &MouseLog::default()));
            if archived.elapsed >= WORTH_A_NOTICE {
                self.notices.give_feedback(Notice::Archived);
            }
        }
    }

    /// Call it before a game is replaced in a way that the player may not expect. Even a short one gets the notice.
    pub(super) fn tell_that_the_game_is_kept(&mut self) {
        if self.connector.game().in_progress() {
            self.notices.give_feedback(Notice::SetAside);
        }
    }

    fn games_left_by_others(&self) -> LeftBehind {
        self.data_folder().map(LeftBehind::find).unwrap_or_default()
    }
}
