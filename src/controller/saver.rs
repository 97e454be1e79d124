//! Decides when to save.

use std::mem::take;
use std::path::Path;
use std::time::Duration;

use crate::store::{EmergencySave, HistoryEdit, Reply, Request, Settings, Store};

/// A change is saved at once, and later ones at this interval, so that each is on the disk within a second.
const INTERVAL: Duration = Duration::from_millis(700);
/// The clock alone is written this seldom, to spare the disk.
const CLOCK_INTERVAL: Duration = Duration::from_secs(15);
/// Records are read after the first frames, and before anyone can ask for them.
const RECORDS_DELAY: Duration = Duration::from_millis(300);

#[derive(Default)]
pub struct Saver {
    /// `None` until the launch. Whatever is sent before then is dropped.
    store: Option<Store>,
    /// The games of a kiosk's demonstration are neither saved nor recorded.
    is_suspended: bool,
    /// Settings are saved as changes from these, so a flag's value never reaches the file.
    saved_settings: Settings,
    /// The store has changes that it has not been told to write yet.
    store_is_holding: bool,
    /// `None` once an interval has passed with nothing to save.
    next_save: Option<Duration>,
    /// When the game, and so its clock, was last handed over to be written.
    clock_saved_at: Duration,
    first_reading_of_records: Option<Duration>,
}

impl Saver {
    pub fn new(store: Store, saved_settings: Settings, now: Duration) -> Self {
        Self {
            store: Some(store),
            saved_settings,
            clock_saved_at: now,
            first_reading_of_records: Some(now + RECORDS_DELAY),
            ..Self::default()
        }
    }

    pub fn set_suspended(&mut self, suspended: bool) {
        self.is_suspended = suspended;
    }

    /// `None` while nothing is saved.
    pub fn data_folder(&self) -> Option<&Path> {
        self.store().map(Store::data_folder)
    }

    pub fn emergency_save(&self) -> Option<EmergencySave> {
        self.store.as_ref().map(Store::emergency_save)
    }

    pub fn is_busy(&self) -> bool {
        self.store.as_ref().is_some_and(Store::is_busy)
    }

    pub fn take_reply(&self) -> Option<Reply> {
        self.store.as_ref()?.try_reply()
    }

    /// Adds to the request those settings that differ from the saved ones.
    pub fn add_settings(&mut self, settings: Settings, request: &mut Request) {
        if settings != self.saved_settings {
            request.settings = settings.changes_from(&self.saved_settings);
            self.saved_settings = settings;
        }
    }

    /// Returns whether there was anything to write.
    pub fn save_now(&mut self, request: Request, now: Duration) -> bool {
        self.note_clock(&request, now);
        let has_anything = take(&mut self.store_is_holding) || request.saves_anything();
        self.store().filter(|_| has_anything).map(|store| store.send(request)).is_some()
    }

    pub fn save_soon(&mut self, request: Request, now: Duration) {
        if !request.saves_anything() || self.store().is_none() {
            return;
        }
        if self.next_save.is_some() {
            self.note_clock(&request, now);
            self.hold(request);
            self.store_is_holding = true;
        } else {
            self.save_now(request, now);
            self.next_save = Some(now + INTERVAL);
        }
    }

    /// Only the end of the program, or a write that happens anyway, takes this to the disk.
    pub fn hold(&self, request: Request) {
        if let Some(store) = self.store() {
            store.hold(request);
        }
    }

    pub fn ask_for_records(&mut self) {
        self.first_reading_of_records = None;
        self.store().inspect(|store| store.send(Request { wants_statistics: true, ..Request::default() }));
    }

    /// Writes the edits, and asks for the list of games as it then is.
    pub fn ask_for_history(&mut self, history_edits: Vec<HistoryEdit>) {
        self.store().inspect(|store| {
            store.send(Request { history_edits, wants_history: true, ..Request::default() })
        });
    }

    pub fn clock_is_due(&self, now: Duration) -> bool {
        now >= self.clock_saved_at + CLOCK_INTERVAL
    }

    pub fn records_are_due(&self, now: Duration) -> bool {
        self.first_reading_of_records.is_some_and(|time| time <= now)
    }

    pub fn next_wake(&self) -> Option<Duration> {
        self.next_save.into_iter().chain(self.first_reading_of_records).min()
    }

    /// Writes what the store is holding, if the interval is over.
    pub fn wake(&mut self, now: Duration) {
        if self.next_save.is_some_and(|time| time <= now) {
            self.next_save = self.save_now(Request::default(), now).then(|| now + INTERVAL);
        }
    }

    fn store(&self) -> Option<&Store> {
        self.store.as_ref().filter(|_| !self.is_suspended)
    }

    fn note_clock(&mut self, request: &Request, now: Duration) {
        if request.games.is_some() {
            self.clock_saved_at = now;
        }
    }
}
