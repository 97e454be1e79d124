//! The records as a list of games, and the player's changes to it.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::Path;

use super::lock::LockWait;
use super::records::RecordId;
use super::shared_log::SharedLog;
use super::{Problem, Record, Statistics};

#[derive(Clone, Debug)]
pub enum HistoryEdit {
    SetPinned(RecordId, bool),
    Delete(BTreeSet<RecordId>),
}

pub struct RecordsFile {
    pub log: SharedLog<Statistics>,
    /// Edits that are not written yet. If a write fails, every later save retries them.
    unsaved: Vec<HistoryEdit>,
}

impl RecordsFile {
    pub fn new(folder: &Path) -> Self {
        Self { log: SharedLog::new(folder), unsaved: Vec::new() }
    }

    pub fn edit(&mut self, edits: Vec<HistoryEdit>) {
        self.unsaved.extend(edits);
    }

    /// The last record of each game, newest first.
    pub fn games(&self) -> Vec<Record> {
        let mut records = self.log.lines();
        apply(&self.unsaved, &mut records);
        let last_lines = last_line_of_each(&records);
        (0..records.len()).rev().filter(|&line| last_lines[line] == line).map(|line| records[line]).collect()
    }

    /// Writes the edits, and returns the records that they deleted.
    pub fn save_edits(&mut self, wait: LockWait, problems: &mut Vec<Problem>) -> io::Result<Vec<Record>> {
        let mut deleted = Vec::new();
        if !self.unsaved.is_empty() && self.log.is_saved() {
            self.log.rewrite(wait, problems, |records| deleted = apply(&self.unsaved, records))?;
            self.unsaved.clear();
        }
        Ok(deleted)
    }
}

/// Returns the records that were deleted.
fn apply(edits: &[HistoryEdit], records: &mut Vec<Record>) -> Vec<Record> {
    let mut deleted = Vec::new();
    for edit in edits {
        let games: Vec<RecordId> =
            last_line_of_each(records).into_iter().map(|line| records[line].id()).collect();
        let mut games = games.iter();
        match edit {
            HistoryEdit::SetPinned(id, pinned) => records
                .iter_mut()
                .zip(games)
                .filter(|(_, game)| *game == id)
                .for_each(|(record, _)| record.pinned = *pinned),
            HistoryEdit::Delete(ids) => deleted
                .extend(records.extract_if(.., |_| games.next().is_some_and(|game| ids.contains(game)))),
        }
    }
    deleted
}

/// For each line, the last line about the same game. A game that was abandoned and taken up again has several.
fn last_line_of_each(records: &[Record]) -> Vec<usize> {
    let (mut last_lines, mut next_of_try) = (Vec::from_iter(0..records.len()), BTreeMap::new());
    for (line, record) in records.iter().enumerate().rev() {
        let next = next_of_try.insert(record.try_key(), line);
        if let Some(next) = next.filter(|_| record.abandoned && record.fingerprint != 0) {
            last_lines[line] = last_lines[next];
        }
    }
    last_lines
}
