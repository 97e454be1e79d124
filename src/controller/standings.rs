//! The record of a game that has just ended, and how it stands among the rest.

use std::collections::BTreeSet;
use std::path::PathBuf;

use formats::replay::Replay;
use mines::{Deal, Level, Snapshot, SpecialGame};

use super::{Change, Controller};
use crate::store::{BoardSize, Record, Statistics, Tally};

#[derive(Default)]
pub struct Standings {
    /// `None` until the records have been read.
    statistics: Option<Statistics>,
    last_game: Option<Record>,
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

    /// The standard levels as they are dealt now, and every other board and deal that has been played.
    pub fn levels_with_records(&self) -> Vec<(BoardSize, Deal)> {
        let standard = Level::ALL.map(|level| BoardSize::from(level.setup(Deal::default())));
        let mut levels: BTreeSet<_> = self.statistics().into_iter().flat_map(Statistics::levels).collect();
        levels.extend(standard.map(|board| (board, self.connector.deal())));
        let mut levels = Vec::from_iter(levels);
        levels.sort_by_key(|(board, _)| !standard.contains(board));
        levels
    }

    /// The game's replay, if it is kept.
    pub fn replay_of(&self, record: &Record) -> Option<PathBuf> {
        Some(record.replay_in(self.data_folder()?)).filter(|path| path.exists())
    }

    pub(super) fn take_statistics(&mut self, statistics: Statistics) {
        self.standings.statistics = Some(statistics);
        if !self.connector.game().started() {
            self.consult_ledger();
        }
        self.report(Change::Statistics);
    }

    pub(super) fn record_finished_game(&mut self) {
        self.consult_ledger();
        let played = self.connector.to_snapshot();
        self.standings.last_game = self.record(&played, self.own_replay());
        self.collect_needless_guesses(played.game);
    }

    /// A game that is still in progress is recorded as abandoned, and with a replay as archived too.
    pub(super) fn record(&mut self, played: &Snapshot, replay: Option<Replay>) -> Option<Record> {
        self.report(Change::Statistics);
        let began_on = played.game.fingerprint().and_then(|board| self.assistance.ledger().began_on(board));
        let mut record = Record::of(played, began_on, self.calendar.now());
        record.later_try = self.assistance.ledger().has_earlier_try(record.fingerprint, played.try_id);
        record.archived = record.abandoned && replay.is_some();
        if record.special == Some(SpecialGame::Guide) {
            return None;
        }
        if let Some(saving) = &mut self.saving {
            saving.finished.push((record, replay));
        }
        // The next try may begin before the store has answered.
        if let Some(statistics) = &mut self.standings.statistics {
            statistics.first_tries.add(&record);
        }
        Some(record)
    }

    fn last_game_and_tally(&self) -> Option<(Record, Tally)> {
        let game = self.standings.last_game.filter(|game| game.special.is_none())?;
        Some((game, self.statistics()?.tally(game.board(), game.deal)))
    }
}
