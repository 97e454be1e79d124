//! What the player knows of each board from outside one try at it. Every copy of the game reads and adds to it.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::lock::LockWait;
use super::shared_log::{SharedLog, Summary};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LedgerEntry {
    /// The board's fingerprint.
    pub board: u32,
    /// The id of the try that first turned a card.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first_try: Option<u32>,
    /// The player's own date at that card.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub began_on: Option<NaiveDate>,
    /// The player has had help with it, or a way to see its bombs.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub revealed: bool,
}

impl LedgerEntry {
    pub fn revealed(board: u32) -> Self {
        Self { board, revealed: true, ..Self::default() }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Ledger(BTreeMap<u32, LedgerEntry>);

impl Ledger {
    /// Enters a board as revealed and saves at once, for a command that has no store running.
    pub fn reveal_in(data_folder: &Path, board: u32) -> io::Result<()> {
        let (mut log, problems) = (SharedLog::<Self>::new(data_folder), &mut Vec::new());
        let entry = LedgerEntry::revealed(board);
        log.refresh(problems);
        if log.summary().enter(entry) {
            log.add(entry);
        }
        log.save(LockWait::LastChance, problems)
    }

    /// Returns whether the entry says anything new.
    pub fn enter(&mut self, entry: LedgerEntry) -> bool {
        let known =
            self.0.entry(entry.board).or_insert(LedgerEntry { board: entry.board, ..LedgerEntry::default() });
        let before = *known;
        (known.first_try, known.revealed) =
            (known.first_try.or(entry.first_try), known.revealed || entry.revealed);
        known.began_on = known.began_on.or(entry.began_on);
        *known != before
    }

    pub fn enter_all(&mut self, other: Self) {
        other.0.into_values().for_each(|entry| _ = self.enter(entry));
    }

    pub fn began_on(&self, board: u32) -> Option<NaiveDate> {
        self.0.get(&board)?.began_on
    }

    pub fn has_earlier_try(&self, board: u32, try_id: u32) -> bool {
        self.0.get(&board).and_then(|known| known.first_try).is_some_and(|first| first != try_id)
    }

    /// Whether the player knows more of the board than this try has shown.
    pub fn assists(&self, board: u32, try_id: u32) -> bool {
        self.has_earlier_try(board, try_id) || self.0.get(&board).is_some_and(|known| known.revealed)
    }
}

impl Summary for Ledger {
    type Line = LedgerEntry;
    const FILE: &str = "ledger.jsonl";

    fn is_possible(entry: &LedgerEntry) -> bool {
        entry.revealed || entry.first_try.is_some()
    }

    fn add(&mut self, entry: &LedgerEntry) {
        self.enter(*entry);
    }
}
