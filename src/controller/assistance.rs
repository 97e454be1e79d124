//! What makes a game assisted, so that it sets no record. Help is entered in the ledger against the board, and so
//! reaches every try at that board, in every copy of the game.

use std::path::Path;
use std::sync::Arc;

use mines::{Move, Snapshot, Status};

use super::Controller;
use crate::Event;
use crate::store::{Ledger, LedgerEntry, Problem, SharedLog};

#[derive(Default)]
pub struct Assistance {
    ledger: Ledger,
    pub unsaved: Vec<LedgerEntry>,
    /// It is only read here. The store's thread writes it.
    file: Option<SharedLog<Ledger>>,
}

impl Assistance {
    pub fn saved_in(data_folder: &Path) -> Self {
        Self { file: Some(SharedLog::new(data_folder)), ..Self::default() }
    }

    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    fn enter(&mut self, entry: LedgerEntry) {
        if self.ledger.enter(entry) {
            self.unsaved.push(entry);
        }
    }

    /// Takes in what other runs have entered, and returns any damage that it mended on the way.
    fn read_file(&mut self) -> Vec<Problem> {
        let mut problems = Vec::new();
        if let Some(file) = &mut self.file {
            file.refresh(&mut problems);
            self.ledger.enter_all(file.summary());
        }
        problems.retain(|problem| matches!(problem, Problem::Damaged { .. }));
        problems
    }
}

impl Controller {
    /// Whether giving out the bombs now would make a game assisted: this one, or a first try that is set aside.
    pub fn sharing_costs_a_record(&self) -> bool {
        let game = self.connector.game();
        let is_clean =
            game.layout().is_some() && game.status() == Status::Playing && !self.connector.assisted();
        self.shows_own_game() && (is_clean || self.clean_try_set_aside().is_some())
    }

    /// In the no-help mode nothing can make a clean game assisted. One that is assisted already may as well have help.
    pub fn withholds_help(&self) -> bool {
        let is_clean = self.connector.status() == Status::Playing && !self.connector.assisted();
        self.settings.no_help && is_clean && !self.shows_position()
    }

    /// Before the first card the solver knows nothing, and after the end it can change nothing.
    pub(super) fn count_help(&mut self) {
        if self.connector.game().in_progress() && self.shows_own_game() {
            self.reveal(self.connector.game().fingerprint());
        }
    }

    /// Makes every unfinished or future try at the board assisted.
    pub(super) fn reveal(&mut self, board: Option<u32>) {
        let Some(board) = board else { return };
        self.assistance.enter(LedgerEntry { board, revealed: true, ..LedgerEntry::default() });
        if self.connector.status() == Status::Playing && self.connector.game().fingerprint() == Some(board) {
            self.assist_own_game();
        }
        self.assist_set_aside_games(|_, saved| saved.game.fingerprint() == Some(board));
    }

    /// A daily board or a challenge can also be in another copy of the game, so each of its moves reads the ledger.
    pub(super) fn consult_ledger(&mut self) {
        let (game, try_id) = (self.connector.game(), self.connector.try_id());
        let Some(board) = game.special().and(game.fingerprint()) else { return };
        self.notices.warn_of(self.assistance.read_file());
        if game.started() {
            self.assistance.enter(LedgerEntry {
                board,
                first_try: Some(try_id),
                began_on: Some(self.calendar.today()),
                revealed: false,
            });
        }
        let has_record = !game.started() && self.statistics().is_some_and(|all| all.has_played(board));
        if has_record || self.assistance.ledger.assists(board, try_id) {
            self.assist_own_game();
        }
    }

    /// A damaged line of the saved games may be the one that told of some help.
    pub(super) fn restore_help_from_ledger(&mut self) {
        self.notices.warn_of(self.assistance.read_file());
        let was_helped = |ledger: &Ledger, saved: &Snapshot| {
            saved.game.fingerprint().is_some_and(|board| ledger.assists(board, saved.try_id))
        };
        if self.connector.snapshot().is_some_and(|saved| was_helped(&self.assistance.ledger, &saved)) {
            self.assist_own_game();
        }
        self.assist_set_aside_games(was_helped);
    }

    /// A second try leaves the first unassisted, until it turns over a card that the first had not.
    pub(super) fn reveal_if_second_try_showed_more(&mut self, events: &[Event]) {
        let mut turned = events.iter().filter_map(|event| match *event {
            Event::BlankClearing { index, .. } => Some(index),
            _ => None,
        });
        let game = self.connector.game();
        let Some(board) = game.fingerprint().filter(|_| self.connector.assisted()) else { return };
        let shows_more = match self.clean_try_set_aside() {
            Some(first) => {
                turned.any(|card| first.game.cards().get(card).is_some_and(|card| card.value.is_none()))
            }
            // A try in another copy may have got no further than the first card, which is the same for both.
            None => {
                let turns = game.moves().iter().filter(|play| matches!(play, Move::Turn(_) | Move::Chord(_)));
                self.assistance.ledger.has_earlier_try(board, self.connector.try_id()) && turns.count() > 1
            }
        };
        if shows_more {
            self.reveal(Some(board));
        }
    }

    pub(super) fn assist_own_game(&mut self) {
        if !self.connector.assisted() {
            self.connector.mark_assisted();
            self.note_game_changed();
        }
    }

    fn clean_try_set_aside(&self) -> Option<&Arc<Snapshot>> {
        let layout = self.connector.game().layout();
        self.set_aside.games.iter().find(|saved| !saved.assisted && saved.game.layout() == layout)
    }

    fn assist_set_aside_games(&mut self, was_helped: impl Fn(&Ledger, &Snapshot) -> bool) {
        for saved in &mut self.set_aside.games {
            if !saved.assisted && was_helped(&self.assistance.ledger, saved) {
                Arc::make_mut(saved).assisted = true;
                self.set_aside.has_changed = true;
            }
        }
    }
}
