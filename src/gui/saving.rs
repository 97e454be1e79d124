//! Decides when to save.

use std::cell::{Cell, OnceCell, RefCell};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use slint::{ComponentHandle, Timer, TimerMode};

use super::App;
use super::markup::Storage;
use crate::connector::Snapshot;
use crate::replay::Replay;
use crate::store::{LeftBehind, Record, Request, Rescue, SavedGames, Settings, Store};

/// A change is saved at once, and later ones after this long, which leaves time to write within the second.
const INTERVAL: Duration = Duration::from_millis(900);
const REPLY_POLL: Duration = Duration::from_millis(15);
/// A running clock is saved every second, so a game that was walked away from is paused to spare the disk.
const IDLE_PAUSE: Duration = Duration::from_secs(600);
/// Records are read after the first frames, and before anyone can ask for them.
const RECORDS_DELAY: Duration = Duration::from_millis(300);

#[derive(Default)]
pub struct Saving {
    store: OnceCell<Store>,
    /// Settings are saved as changes from these, so a flag's value never reaches the file.
    settings: RefCell<Settings>,
    finished: RefCell<Vec<(Record, Option<Replay>)>>,
    games_changed: Cell<bool>,
    pub adopted: RefCell<LeftBehind>,
    is_holding: Cell<bool>,
    /// Whether the file may hold a current game, which an ending then has to take out of it.
    holds_current: Cell<bool>,
    last_played: Cell<Duration>,
    interval: Timer,
    poll: Timer,
}

impl App {
    pub(super) fn storage(&self) -> Storage<'_> {
        self.window.global()
    }

    pub(super) fn bind_storage(&self) {
        self.storage().on_bring_back(self.action(Self::bring_back));
        self.storage().on_count_games(self.action(Self::count_games));
        self.storage().on_dismiss(self.action(Self::dismiss_notice));
    }

    pub(super) fn keep_in(&self, store: Store, replaced: Vec<Arc<Snapshot>>, settings: Settings) {
        self.saving.settings.replace(settings);
        self.saving.games_changed.set(false);
        self.change_replaced(|games| *games = replaced);
        _ = self.saving.store.set(store);
        Timer::single_shot(RECORDS_DELAY, self.action(Self::read_records));
    }

    /// Called after anything that changes the game: a move, a deal, a pause.
    pub(super) fn game_changed(&self) {
        let (replaced, in_progress) = {
            let mut connector = self.connector.borrow_mut();
            (connector.take_replaced(), connector.game().in_progress())
        };
        if self.saving.holds_current.replace(in_progress) || in_progress || replaced.is_some() {
            self.saving.games_changed.set(true);
        }
        replaced.into_iter().for_each(|game| self.set_aside(game));
        self.saving.last_played.set(self.now());
        self.save_soon();
    }

    pub(super) fn keep_record(&self, record: Record, replay: Option<Replay>) {
        self.saving.finished.borrow_mut().extend(self.saving.store.get().map(|_| (record, replay)));
    }

    pub(super) fn data_folder(&self) -> Option<&Path> {
        self.saving.store.get().map(Store::data_folder)
    }

    /// The game's replay, if it is kept.
    pub(super) fn replay_of(&self, record: &Record) -> Option<PathBuf> {
        Some(record.replay_in(self.data_folder()?)).filter(|path| path.exists())
    }

    pub(super) fn save_soon(&self) {
        if self.saving.interval.running() {
            // The store keeps it for the next write, or for a sudden end.
            if let (Some(store), Some(request)) = (self.saving.store.get(), self.changes()) {
                store.hold(request);
                self.saving.is_holding.set(true);
            }
        } else if self.save() {
            self.saving.interval.start(TimerMode::Repeated, INTERVAL, self.action(Self::save_again));
        }
    }

    fn save_again(&self) {
        if self.connector.borrow().clock_running()
            && self.now().saturating_sub(self.saving.last_played.get()) > IDLE_PAUSE
        {
            self.global().invoke_set_paused(true);
        }
        if !self.save() {
            self.saving.interval.stop();
        }
    }

    /// Sends whatever has changed to be written, and tells whether anything had.
    pub fn save(&self) -> bool {
        let request = self.changes().or(self.saving.is_holding.get().then(Request::default));
        self.saving.is_holding.set(false);
        request.map(|request| self.ask_store(request)).is_some()
    }

    pub(super) fn rescue(&self) -> Option<Rescue> {
        self.saving.store.get().map(Store::rescue)
    }

    fn changes(&self) -> Option<Request> {
        self.saving.store.get()?;
        let settings = self.current_settings();
        let mut connector = self.connector.borrow_mut();
        connector.set_time(self.now());
        let games = (self.saving.games_changed.take() || connector.clock_running()).then(|| SavedGames {
            current: connector.snapshot().map(Arc::new),
            replaced: self.replaced.borrow().clone(),
        });
        let request = Request {
            wants_statistics: false,
            adopted: self.saving.adopted.take(),
            games,
            settings: settings.changes_from(&self.saving.settings.replace(settings.clone())),
            finished: self.saving.finished.take(),
            twenty48: self.twenty48.game.take_changed(),
            snake: self.snake.game.take_changed(),
        };
        request.saves_anything().then_some(request)
    }

    pub(super) fn ask_store(&self, request: Request) {
        if let Some(store) = self.saving.store.get() {
            store.send(request);
            self.saving.poll.start(TimerMode::Repeated, REPLY_POLL, self.action(Self::take_replies));
        }
    }

    pub(super) fn store_is_busy(&self) -> bool {
        self.saving.store.get().is_some_and(Store::is_busy)
    }

    pub(super) fn take_replies(&self) {
        while let Some(reply) = self.saving.store.get().and_then(Store::try_reply) {
            reply.problems.into_iter().for_each(|problem| self.tell(problem.into()));
            reply.statistics.into_iter().for_each(|statistics| self.take_statistics(statistics));
        }
        if !self.store_is_busy() {
            self.saving.poll.stop();
        }
    }
}
