//! What makes a game assisted, so that it sets no record. Help is entered in the ledger against the board, and so
//! reaches every try at that board, in every copy of the game.

use std::path::Path;

use mines::{Game, Move};

use crate::Event;
use crate::store::{Ledger, LedgerEntry, Problem, SharedLog};

#[derive(Default)]
pub struct Assistance {
    ledger: Ledger,
    unsaved: Vec<LedgerEntry>,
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

    pub fn enter(&mut self, entry: LedgerEntry) {
        if self.ledger.enter(entry) {
            self.unsaved.push(entry);
        }
    }

    pub fn take_unsaved(&mut self) -> Vec<LedgerEntry> {
        std::mem::take(&mut self.unsaved)
    }

    /// Takes in what other runs have entered, and returns any damage that it mended on the way.
    pub fn read_file(&mut self) -> Vec<Problem> {
        let mut problems = Vec::new();
        if let Some(file) = &mut self.file
            && file.refresh(&mut problems)
        {
            self.ledger.enter_all(file.summary());
        }
        problems.retain(|problem| matches!(problem, Problem::Damaged { .. }));
        problems
    }

    /// Whether the `events` of a later try turned over a card that the first try has not seen. `first` is that try, if
    /// this copy of the program has it.
    pub fn shows_more_than_first_try(
        &self,
        game: &Game,
        try_id: u32,
        events: &[Event],
        first: Option<&Game>,
    ) -> bool {
        let Some(first) = first else {
            // A try in another copy may have got no further than the first card, which is the same for both.
            let turns = game.moves().iter().filter(|play| matches!(play, Move::Turn(_) | Move::Chord(_)));
            return game.fingerprint().is_some_and(|board| self.ledger.has_earlier_try(board, try_id))
                && turns.count() > 1;
        };
        let is_unseen = |card: usize| first.cards().get(card).is_some_and(|card| card.value.is_none());
        events.iter().any(|event| matches!(*event, Event::BlankClearing { index, .. } if is_unseen(index)))
    }
}
