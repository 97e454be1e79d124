//! The list of every game. What lost a game is not stored, but worked out from its replay when it is wanted.

mod filter;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use formats::Document;
use formats::replay::Outcome;
use review::{Cost, Loss, Review, Takeaways};

pub use self::filter::{Filter, GamesShown, LevelsShown, Order};
use super::job::{Job, Workers};
use super::{Change, Outbox};
use crate::store::{HistoryEdit, Record, RecordId, open_document};

const GAMES_A_PAGE: usize = 6;
/// The player's habits are taken from this many of the latest finished games.
const RECENT_GAMES: usize = 30;

pub struct History {
    /// Newest first. Both lists are empty while the page is closed.
    games: Vec<Record>,
    listed: Vec<Record>,
    filter: Filter,
    page: usize,
    takeaways: BTreeMap<RecordId, Takeaways>,
    reviewing: Job<(RecordId, Takeaways)>,
    /// The folder that holds the replays.
    folder: PathBuf,
    outbox: Outbox,
}

impl History {
    pub fn new(outbox: &Outbox, workers: &Workers) -> Self {
        Self {
            games: Vec::new(),
            listed: Vec::new(),
            filter: Filter::default(),
            page: 0,
            takeaways: BTreeMap::new(),
            reviewing: workers.job(),
            folder: PathBuf::new(),
            outbox: outbox.clone(),
        }
    }

    pub fn set_games(&mut self, games: Vec<Record>, folder: &Path) {
        (self.games, self.folder) = (games, folder.into());
        self.list();
    }

    /// It keeps its filter and its page for the next time.
    pub fn close(&mut self) {
        (self.games, self.listed) = (Vec::new(), Vec::new());
    }

    pub fn set_filter(&mut self, filter: Filter) {
        (self.filter, self.page) = (filter, 0);
        self.list();
    }

    pub fn has_games(&self) -> bool {
        !self.games.is_empty()
    }

    /// The page on show, counted from 0, and how many there are.
    pub fn pages(&self) -> (usize, usize) {
        (self.page, self.listed.len().div_ceil(GAMES_A_PAGE).max(1))
    }

    /// It goes round from the last page to the first.
    pub fn turn_page(&mut self, step: isize) {
        self.page = (self.page as isize + step).rem_euclid(self.pages().1 as isize) as usize;
        self.review_next_game();
    }

    /// The games of the page on show.
    pub fn rows(&self) -> &[Record] {
        self.listed.chunks(GAMES_A_PAGE).nth(self.page).unwrap_or_default()
    }

    /// `None` until the game has been reviewed, and for one whose replay is not kept.
    pub fn loss_of(&self, game: &Record) -> Option<Loss> {
        self.takeaways.get(&game.id())?.loss
    }

    /// What has cost most in the recent games, and how many those are. `None` until they have all been reviewed.
    pub fn greatest_cost(&self) -> Option<(Cost, usize)> {
        let recent: Vec<_> =
            self.recent().map(|game| self.takeaways.get(&game.id())).collect::<Option<_>>()?;
        Some((Takeaways::greatest_cost(recent.iter().copied())?, recent.len()))
    }

    pub fn pinning(&self, row: usize) -> Option<HistoryEdit> {
        self.rows().get(row).map(|game| HistoryEdit::SetPinned(game.id(), !game.pinned))
    }

    pub fn deleting(&self, row: usize) -> Option<HistoryEdit> {
        self.rows().get(row).map(|game| HistoryEdit::Delete([game.id()].into()))
    }

    /// Pinned games stay.
    pub fn clearing(&self) -> HistoryEdit {
        HistoryEdit::Delete(self.games.iter().filter(|game| !game.pinned).map(Record::id).collect())
    }

    pub fn take_answers(&mut self) {
        if let Some((game, takeaways)) = self.reviewing.take_answer() {
            self.takeaways.insert(game, takeaways);
            self.review_next_game();
        }
    }

    fn recent(&self) -> impl Iterator<Item = &Record> {
        self.games.iter().filter(|game| !game.abandoned).take(RECENT_GAMES)
    }

    fn list(&mut self) {
        self.listed = self.filter.apply(&self.games);
        self.page = self.page.min(self.pages().1 - 1);
        self.review_next_game();
    }

    /// Reviews the next game that is wanted, beginning with the losses on show.
    fn review_next_game(&mut self) {
        self.outbox.changed(Change::History);
        let mut wanted = self.rows().iter().filter(|game| game.is_lost()).chain(self.recent());
        let next = wanted.find(|game| !self.takeaways.contains_key(&game.id())).copied();
        drop(wanted);
        if let Some(game) = next.filter(|_| !self.reviewing.is_running()) {
            let path = game.replay_in(&self.folder);
            self.reviewing.start(move || (game.id(), takeaways_of(&path).unwrap_or_default()));
        }
    }
}

fn takeaways_of(path: &Path) -> Option<Takeaways> {
    let Ok(Document::Replay(replay)) = open_document(path) else { return None };
    let outcome = Outcome::of(&replay);
    Some(Takeaways::of(&Review::of(&replay, &outcome, || true), &outcome))
}
