use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use mines::{Deal, Grid, Setup};

use super::{FirstTries, Record, Tally};

/// How many of the latest games are listed, whatever their board and result.
const LATEST_GAMES: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BoardSize {
    pub rows: usize,
    pub cols: usize,
    pub bombs: usize,
}

impl BoardSize {
    /// This size with the classic deal, which allows the most bombs. `None` if even that is invalid.
    pub fn setup(self) -> Option<Setup> {
        Setup::new(Grid::new(self.rows, self.cols).ok()?, self.bombs, Deal::Classic).ok()
    }
}

impl From<Setup> for BoardSize {
    fn from(setup: Setup) -> Self {
        Self { rows: setup.grid().rows(), cols: setup.grid().cols(), bombs: setup.bombs() }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Statistics {
    tallies: BTreeMap<(BoardSize, Deal), Tally>,
    latest: VecDeque<Record>,
    pub first_tries: FirstTries,
    /// The boards that have been played. They are in an `Arc` because the statistics are cloned after every game.
    fingerprints: Arc<BTreeSet<u32>>,
}

impl Statistics {
    pub fn add(&mut self, record: &Record) {
        if let Some(archived) =
            self.archived_game(record.fingerprint).filter(|archived| archived.is_same_try(record))
        {
            self.latest.retain(|latest| *latest != archived);
            self.tallies.entry((archived.board(), archived.deal)).or_default().take_out_of_archive(archived);
        }
        match record.special {
            Some(_) => self.first_tries.add(record),
            None => self.tallies.entry((record.board(), record.deal)).or_default().add(record),
        }
        Arc::make_mut(&mut self.fingerprints).insert(record.fingerprint);
        if record.archived {
            self.tallies.entry((record.board(), record.deal)).or_default().archive(record);
        }
        if record.has_replay() {
            self.latest.push_front(*record);
            self.latest.truncate(LATEST_GAMES);
        }
    }

    /// The archived record for that board, if one is still listed and it is not a special game.
    pub fn archived_game(&self, fingerprint: u32) -> Option<Record> {
        let is_wanted = |record: &&Record| {
            record.archived && record.fingerprint == fingerprint && record.special.is_none()
        };
        let mut listed = self.latest.iter().chain(self.tallies.values().flat_map(|tally| &tally.archived));
        self.has_played(fingerprint).then(|| listed.find(is_wanted).copied())?
    }

    pub fn has_played(&self, fingerprint: u32) -> bool {
        self.fingerprints.contains(&fingerprint)
    }

    pub fn tally(&self, board: BoardSize, deal: Deal) -> Tally {
        self.tallies.get(&(board, deal)).cloned().unwrap_or_default()
    }

    /// Each board and deal that has been played.
    pub fn levels(&self) -> impl Iterator<Item = (BoardSize, Deal)> {
        self.tallies.keys().copied()
    }

    /// The last finished or archived games of any board, newest first.
    pub fn latest(&self) -> impl Iterator<Item = &Record> {
        self.latest.iter()
    }

    pub(super) fn tally_of(&self, record: &Record) -> Option<&Tally> {
        self.tallies.get(&(record.board(), record.deal))
    }
}
