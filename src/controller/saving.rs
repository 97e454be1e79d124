//! Decides when to save.

use std::mem::take;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use formats::replay::Replay;

use super::Controller;
use crate::store::{Record, Request, Rescue, SavedGames, Settings, Store};

/// A change is saved at once, and later ones at this interval, so that each is on the disk within a second.
const INTERVAL: Duration = Duration::from_millis(700);
/// The clock alone is written this seldom, to spare the disk.
const CLOCK_INTERVAL: Duration = Duration::from_secs(15);
/// Records are read after the first frames, and before anyone can ask for them.
const RECORDS_DELAY: Duration = Duration::from_millis(300);

pub struct Saving {
    store: Store,
    /// Settings are saved as changes from these, so a flag's value never reaches the file.
    settings: Settings,
    pub finished: Vec<(Record, Option<Replay>)>,
    game_has_changed: bool,
    /// Whether the file may hold a current game, which the end of that game then has to take out of it.
    file_has_game: bool,
    /// The store has changes that it has not been told to write yet.
    store_is_holding: bool,
    /// `None` once an interval has passed with nothing to save.
    next_save: Option<Duration>,
    /// When the game, and so its clock, was last handed over to be written.
    clock_saved_at: Duration,
    first_reading_of_records: Option<Duration>,
}

impl Controller {
    /// Sends whatever has changed to be written, the clock included.
    pub fn save_now(&mut self) {
        self.send_unsaved(self.connector.clock_running());
    }

    /// Returns whether there was anything to send.
    fn send_unsaved(&mut self, with_clock: bool) -> bool {
        let request = self.take_unsaved(with_clock);
        let Some(saving) = &mut self.saving else { return false };
        let has_anything = take(&mut saving.store_is_holding) || request.saves_anything();
        if has_anything {
            saving.store.send(request);
        }
        has_anything
    }

    /// Reads what any copy of the program has added to the records.
    pub fn read_records(&mut self) {
        self.save_now();
        if let Some(saving) = &mut self.saving {
            saving.first_reading_of_records = None;
            saving.store.send(Request { wants_statistics: true, ..Request::default() });
        }
    }

    pub fn rescue(&self) -> Option<Rescue> {
        self.saving.as_ref().map(|saving| saving.store.rescue())
    }

    /// `settings` are the ones that count as saved already.
    pub(super) fn start_saving(&mut self, store: Store, settings: Settings) {
        self.saving = Some(Saving {
            store,
            settings,
            finished: Vec::new(),
            game_has_changed: false,
            file_has_game: self.connector.game().in_progress(),
            store_is_holding: false,
            next_save: None,
            clock_saved_at: self.now,
            first_reading_of_records: Some(self.now + RECORDS_DELAY),
        });
    }

    pub(super) fn data_folder(&self) -> Option<&Path> {
        self.saving.as_ref().map(|saving| saving.store.data_folder())
    }

    pub(super) fn note_game_changed(&mut self) {
        if let Some(saving) = &mut self.saving {
            let in_progress = self.connector.game().in_progress();
            saving.game_has_changed |= in_progress || saving.file_has_game;
            saving.file_has_game = in_progress;
        }
    }

    pub(super) fn save_soon(&mut self) {
        let request = self.take_unsaved(false);
        let Some(saving) = self.saving.as_mut().filter(|_| request.saves_anything()) else { return };
        if saving.next_save.is_some() {
            // The store keeps it for the next write, or for a sudden end.
            saving.store.hold(request);
            saving.store_is_holding = true;
        } else {
            saving.store.send(request);
            saving.next_save = Some(self.now + INTERVAL);
        }
    }

    pub(super) fn next_save(&self) -> Option<Duration> {
        let saving = self.saving.as_ref()?;
        saving.next_save.into_iter().chain(saving.first_reading_of_records).min()
    }

    pub(super) fn save_if_due(&mut self) {
        let Some(saving) = &self.saving else { return };
        let [save_is_due, records_are_due] = [saving.next_save, saving.first_reading_of_records]
            .map(|time| time.is_some_and(|time| time <= self.now));
        if save_is_due {
            let next_save = self.send_unsaved(false).then(|| self.now + INTERVAL);
            if let Some(saving) = &mut self.saving {
                saving.next_save = next_save;
            }
        }
        if records_are_due {
            self.read_records();
        }
        self.save_clock();
    }

    fn save_clock(&mut self) {
        let Some(saving) = self.saving.as_ref().filter(|_| self.connector.clock_running()) else { return };
        if self.now >= saving.clock_saved_at + CLOCK_INTERVAL {
            self.save_now();
        } else {
            self.hold_unwritten(Request { games: Some(self.games_to_save()), ..Request::default() });
        }
    }

    /// Only the end of the program, or a write that happens anyway, takes this to the disk.
    pub(super) fn hold_unwritten(&self, request: Request) {
        if let Some(saving) = &self.saving {
            saving.store.hold(request);
        }
    }

    fn games_to_save(&self) -> SavedGames {
        SavedGames {
            current: self.connector.snapshot().map(Arc::new),
            replaced: self.set_aside.games.clone(),
        }
    }

    pub(super) fn store_is_busy(&self) -> bool {
        self.saving.as_ref().is_some_and(|saving| saving.store.is_busy())
    }

    pub(super) fn take_store_replies(&mut self) {
        while let Some(reply) = self.saving.as_ref().and_then(|saving| saving.store.try_reply()) {
            self.notices.warn_of(reply.problems);
            if let Some(statistics) = reply.statistics {
                self.take_statistics(statistics);
            }
        }
    }

    fn take_unsaved(&mut self, with_clock: bool) -> Request {
        let resets_for_visitors = self.kiosk_rules().idle_reset.is_some();
        let Some(saving) = &mut self.saving else { return Request::default() };
        let changes = [take(&mut saving.game_has_changed), take(&mut self.set_aside.has_changed), with_clock];
        let games_have_changed = changes.contains(&true);
        if games_have_changed {
            saving.clock_saved_at = self.now;
        }
        let mut settings = Vec::new();
        // What a visitor chooses is not the operator's setting.
        if self.settings != saving.settings && !resets_for_visitors {
            settings = self.settings.changes_from(&saving.settings);
            saving.settings = self.settings.clone();
        }
        let finished = take(&mut saving.finished);
        Request {
            games: games_have_changed.then(|| self.games_to_save()),
            adopted: take(&mut self.set_aside.adopted),
            settings,
            ledger: take(&mut self.assistance.unsaved),
            finished,
            twenty48: self.minigames.twenty48.take_if_changed(),
            snake: self.minigames.snake.take_if_changed(),
            learning: self.learning.progress.take_if_changed(),
            wants_statistics: false,
        }
    }
}
