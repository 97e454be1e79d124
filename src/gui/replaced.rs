//! The games that a new one replaced, which can be brought back.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use super::App;
use super::markup::{Notice, NoticeKind};
use crate::connector::Snapshot;
use crate::store::LeftBehind;

const MOST_REPLACED: usize = 5;
/// Whoever restarts sooner than this meant to, and needs no word about the game that was replaced.
const WORTH_A_NOTICE: Duration = Duration::from_secs(20);

/// The most recent game is last.
pub type Replaced = RefCell<Vec<Arc<Snapshot>>>;

impl App {
    pub(super) fn set_aside(&self, game: Snapshot) {
        if game.elapsed >= WORTH_A_NOTICE {
            self.tell_of_set_aside();
        }
        self.change_replaced(|games| {
            // The game with the least time in it goes, so a run of quick restarts cannot push a long one out.
            if games.len() >= MOST_REPLACED {
                games.remove((0..games.len()).min_by_key(|&at| games[at].elapsed).unwrap_or(0));
            }
            games.push(Arc::new(game));
        });
    }

    pub(super) fn tell_of_set_aside(&self) {
        self.tell_first(Notice { kind: NoticeKind::SetAside, ..Notice::default() });
    }

    pub(super) fn change_replaced(&self, change: impl FnOnce(&mut Vec<Arc<Snapshot>>)) {
        let mut games = self.replaced.borrow_mut();
        change(&mut games);
        self.storage().set_replaced_games(games.len() as i32);
    }

    fn left_behind(&self) -> LeftBehind {
        self.data_folder().map(LeftBehind::find).unwrap_or_default()
    }

    pub(super) fn count_games(&self) {
        let games = self.replaced.borrow().len() + self.left_behind().games.len();
        self.storage().set_replaced_games(games as i32);
    }

    /// The game on the table goes to the back of the queue, so asking again and again reaches them all.
    pub(super) fn bring_back(&self) {
        let mut left = self.left_behind();
        self.change_replaced(|games| _ = games.splice(..0, left.games.drain(..)));
        self.saving.adopted.replace(left);
        let Some(game) = self.replaced.borrow_mut().pop() else { return };
        self.with_connector(|connector| {
            connector.resume(Arc::unwrap_or_clone(game));
            self.change_replaced(|games| _ = games.splice(..0, connector.take_replaced().map(Arc::new)));
        });
    }
}
