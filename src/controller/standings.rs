//! The record of a game that has just ended, and how it stands among the rest.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::SystemTime;

use super::{Change, Controller};
use crate::mines::{Deal, Layout, Level, Status};
use crate::replay::Replay;
use crate::store::{BoardSize, Record, Statistics, Tally};

#[derive(Default)]
pub struct Standings {
    /// `None` until the records have been read.
    statistics: Option<Statistics>,
    last_game: Option<Record>,
}

pub fn seconds_since_1970() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

impl Controller {
    pub fn statistics(&self) -> Option<&Statistics> {
        self.standings.statistics.as_ref()
    }

    /// Whether the last game set a record. This holds whether or not the statistics have that game in them yet.
    pub fn is_new_best(&self) -> bool {
        self.last_game_and_tally()
            .is_some_and(|(game, tally)| tally.is_beaten_by(&game) || tally.best.first() == Some(&game))
    }

    /// The best time on the last game's board and deal, apart from that game. For a record, it is the one that was beaten.
    pub fn best_other_milliseconds(&self) -> Option<u64> {
        let (game, tally) = self.last_game_and_tally()?;
        tally.best.iter().find(|&&best| best != game).map(|best| best.milliseconds)
    }

    /// The standard levels, and then every other board that has been played or is on the table.
    pub fn boards_with_records(&self) -> Vec<BoardSize> {
        let standard = Level::ALL.map(|level| BoardSize::from(level.setup(Deal::default())));
        let mut others: BTreeSet<BoardSize> =
            self.statistics().into_iter().flat_map(Statistics::boards).collect();
        others.insert(self.connector.game().setup().into());
        standard.into_iter().chain(others.into_iter().filter(|board| !standard.contains(board))).collect()
    }

    /// The game's replay, if it is kept.
    pub fn replay_of(&self, record: &Record) -> Option<PathBuf> {
        Some(record.replay_in(self.data_folder()?)).filter(|path| path.exists())
    }

    pub(super) fn take_statistics(&mut self, statistics: Statistics) {
        self.standings.statistics = Some(statistics);
        self.report(Change::Statistics);
    }

    pub(super) fn record_game(&mut self) {
        let (game, (rows, cols)) = (self.connector.game(), self.connector.shape());
        let record = Record {
            ended: seconds_since_1970(),
            rows,
            cols,
            bombs: game.setup().bombs(),
            deal: game.setup().deal(),
            won: game.status() == Status::Won,
            assisted: self.connector.assisted(),
            milliseconds: self.connector.elapsed().as_millis() as u64,
            three_bv: game.layout().map_or(0, Layout::three_bv),
            clicks: self.connector.clicks(),
        };
        self.standings.last_game = Some(record);
        if let Some(saving) = &mut self.saving {
            saving.finished.push((record, Replay::of(&self.connector)));
        }
        self.report(Change::Statistics);
    }

    fn last_game_and_tally(&self) -> Option<(Record, Tally)> {
        let game = self.standings.last_game?;
        Some((game, self.statistics()?.tally(game.board(), game.deal)))
    }
}
