//! The statistics, and how the game that has just ended stands in them.

use std::collections::BTreeSet;
use std::path::PathBuf;

use formats::replay::Replay;
use mines::{Deal, Game, Level, SpecialGame};

use crate::controller::{Change, Outbox};
use crate::store::{BoardSize, FirstTries, Record, Statistics, Tally};

pub struct Records {
    statistics: Option<Statistics>,
    last_game: Option<Record>,
    unsaved: Vec<(Record, Option<Replay>)>,
    /// The folder that holds the replays.
    folder: Option<PathBuf>,
    outbox: Outbox,
}

impl Records {
    pub fn new(folder: Option<PathBuf>, outbox: &Outbox) -> Self {
        Self { statistics: None, last_game: None, unsaved: Vec::new(), folder, outbox: outbox.clone() }
    }

    /// `None` until the records have been read.
    pub fn statistics(&self) -> Option<&Statistics> {
        self.statistics.as_ref()
    }

    pub fn first_tries(&self) -> Option<&FirstTries> {
        Some(&self.statistics()?.first_tries)
    }

    /// The first try at the game's board, if that is a daily one or a challenge.
    pub fn first_try_at(&self, game: &Game) -> Option<&Record> {
        self.first_tries()?.at(game.special()?, game.fingerprint()?)
    }

    /// Whether the last game set a record. This holds whether or not the statistics have that game in them yet.
    pub fn is_new_best(&self) -> bool {
        self.last_game_and_tally().is_some_and(|(game, tally)| {
            tally.is_beaten_by(&game) || tally.best.first().map(Record::id) == Some(game.id())
        })
    }

    /// The best time on the last game's board and deal, apart from that game. For a record, it is the one that was beaten.
    pub fn best_other_milliseconds(&self) -> Option<u64> {
        let (game, tally) = self.last_game_and_tally()?;
        tally.best.iter().find(|best| best.id() != game.id()).map(|best| best.milliseconds)
    }

    /// The standard levels with this `deal`, and every other board and deal that has been played.
    pub fn levels(&self, deal: Deal) -> Vec<(BoardSize, Deal)> {
        let standard = Level::ALL.map(|level| BoardSize::from(level.setup(Deal::default())));
        let mut levels: BTreeSet<_> = self.statistics().into_iter().flat_map(Statistics::levels).collect();
        levels.extend(standard.map(|board| (board, deal)));
        let mut levels = Vec::from_iter(levels);
        levels.sort_by_key(|(board, _)| !standard.contains(board));
        levels
    }

    /// The game's replay, if it is kept.
    pub fn replay_of(&self, record: &Record) -> Option<PathBuf> {
        Some(record.replay_in(self.folder.as_ref()?)).filter(|path| path.exists())
    }

    pub fn set_statistics(&mut self, statistics: Statistics) {
        self.statistics = Some(statistics);
        self.outbox.changed(Change::Records);
    }

    /// A game that was abandoned is recorded as archived too if it has a replay. The guided game is not recorded.
    pub fn add(&mut self, mut record: Record, replay: Option<Replay>) {
        self.outbox.changed(Change::Records);
        record.archived = record.abandoned && replay.is_some();
        if !record.abandoned {
            self.last_game = Some(record);
        }
        if record.special != Some(SpecialGame::Guide) {
            self.unsaved.push((record, replay));
            // The next try may begin before the store has answered.
            if let Some(statistics) = &mut self.statistics {
                statistics.first_tries.add(&record);
            }
        }
    }

    pub fn take_unsaved(&mut self) -> Vec<(Record, Option<Replay>)> {
        std::mem::take(&mut self.unsaved)
    }

    fn last_game_and_tally(&self) -> Option<(Record, Tally)> {
        let game = self.last_game.filter(|game| game.special.is_none())?;
        Some((game, self.statistics()?.tally(game.board(), game.deal)))
    }
}
