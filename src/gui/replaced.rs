//! The games that a new one replaced, which can be brought back.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use super::App;
use super::markup::{Notice, NoticeKind};
use crate::connector::Snapshot;

const MOST_REPLACED: usize = 5;
/// Whoever restarts sooner than this meant to, and needs no word about the game that was replaced.
const WORTH_A_NOTICE: Duration = Duration::from_secs(20);

/// The latest last.
pub type Replaced = RefCell<Vec<Arc<Snapshot>>>;

impl App {
    pub(super) fn set_aside(&self, game: Snapshot) {
        if game.elapsed >= WORTH_A_NOTICE {
            self.tell_of_set_aside();
        }
        self.change_replaced(|games| games.push(Arc::new(game)));
    }

    pub(super) fn tell_of_set_aside(&self) {
        self.tell_first(Notice { kind: NoticeKind::SetAside, ..Notice::default() });
    }

    pub(super) fn change_replaced(&self, change: impl FnOnce(&mut Vec<Arc<Snapshot>>)) {
        let mut games = self.replaced.borrow_mut();
        change(&mut games);
        // The game with the least time in it goes first, so a run of quick restarts cannot push a long one out.
        while games.len() > MOST_REPLACED {
            let shortest = (0..games.len() - 1).min_by_key(|&at| games[at].elapsed).unwrap_or(0);
            games.remove(shortest);
        }
        self.storage().set_replaced_games(games.len() as i32);
    }

    /// The game on the table goes to the back of the queue, so asking again and again reaches them all.
    pub(super) fn bring_back(&self) {
        let Some(game) = self.replaced.borrow_mut().pop() else { return };
        self.with_connector(|connector| {
            connector.resume(Arc::unwrap_or_clone(game));
            self.change_replaced(|games| _ = games.splice(..0, connector.take_replaced().map(Arc::new)));
        });
    }
}
