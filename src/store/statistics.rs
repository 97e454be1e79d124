use std::collections::{BTreeMap, VecDeque};

use super::Record;
use crate::mines::{Deal, Grid, Setup};

const BEST_TIMES: usize = 5;
const RECENT_TIMES: usize = 30;
/// How many of the latest games are listed, whatever their board and result.
const LATEST_GAMES: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BoardSize {
    pub rows: usize,
    pub cols: usize,
    pub bombs: usize,
}

impl BoardSize {
    /// As a classic deal, which has the most room for bombs. `None` if no deal has enough.
    pub fn setup(self) -> Option<Setup> {
        Setup::new(Grid::new(self.rows, self.cols).ok()?, self.bombs, Deal::Classic).ok()
    }
}

impl From<Setup> for BoardSize {
    fn from(setup: Setup) -> Self {
        Self { rows: setup.grid().rows(), cols: setup.grid().cols(), bombs: setup.bombs() }
    }
}

/// The games of one board and deal, summed up. Assisted games count only in `assisted`, and in ending a streak.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub played: usize,
    pub won: usize,
    pub assisted: usize,
    pub streak: usize,
    pub best_streak: usize,
    /// The fastest wins, fastest first.
    pub best: Vec<Record>,
    /// The latest winning times in milliseconds, oldest first.
    pub recent: VecDeque<u64>,
}

impl Tally {
    pub fn is_beaten_by(&self, record: &Record) -> bool {
        record.won
            && !record.assisted
            && self.best.first().is_none_or(|best| record.milliseconds < best.milliseconds)
    }

    fn add(&mut self, record: &Record) {
        if !record.won {
            self.streak = 0;
        }
        if record.assisted {
            self.assisted += 1;
            return;
        }
        self.played += 1;
        if record.won {
            self.won += 1;
            self.streak += 1;
            self.best_streak = self.best_streak.max(self.streak);
            self.best
                .insert(self.best.partition_point(|best| best.milliseconds <= record.milliseconds), *record);
            self.best.truncate(BEST_TIMES);
            if self.recent.len() == RECENT_TIMES {
                self.recent.pop_front();
            }
            self.recent.push_back(record.milliseconds);
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Statistics {
    tallies: BTreeMap<(BoardSize, Deal), Tally>,
    latest: VecDeque<Record>,
}

impl Statistics {
    pub(super) fn add(&mut self, record: &Record) {
        self.tallies.entry((record.board(), record.deal)).or_default().add(record);
        self.latest.push_front(*record);
        self.latest.truncate(LATEST_GAMES);
    }

    pub fn tally(&self, board: BoardSize, deal: Deal) -> Tally {
        self.tallies.get(&(board, deal)).cloned().unwrap_or_default()
    }

    /// Each board that has been played, once for each of its deals.
    pub fn boards(&self) -> impl Iterator<Item = BoardSize> {
        self.tallies.keys().map(|&(board, _)| board)
    }

    /// The last games of any board, newest first.
    pub fn latest(&self) -> impl Iterator<Item = &Record> {
        self.latest.iter()
    }

    pub(super) fn best_and_latest(&self) -> impl Iterator<Item = &Record> {
        self.tallies.values().flat_map(|tally| &tally.best).chain(&self.latest)
    }

    /// When that game ended, or `None` while every game is among the latest.
    pub(super) fn oldest_of_the_latest(&self) -> Option<u64> {
        self.latest.get(LATEST_GAMES - 1).map(|record| record.ended)
    }
}
