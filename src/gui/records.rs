//! The record of a game that has just ended, and how it stands among the rest.

use std::cell::{Cell, RefCell};
use std::time::SystemTime;

use slint::ComponentHandle;

use super::App;
use super::markup::Records;
use crate::mines::{Layout, Status};
use crate::replay::Replay;
use crate::store::{Record, Request, Statistics, Tally};

#[derive(Default)]
pub struct Standings {
    pub statistics: RefCell<Option<Statistics>>,
    /// The game whose result is on show.
    ended: Cell<Option<Record>>,
}

pub fn seconds_since_1970() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

pub fn seconds(milliseconds: u64) -> f32 {
    milliseconds as f32 / 1000.0
}

impl App {
    pub(super) fn records(&self) -> Records<'_> {
        self.window.global()
    }

    pub(super) fn read_records(&self) {
        self.ask_store(Request { wants_statistics: true, ..Request::default() });
    }

    pub(super) fn take_statistics(&self, statistics: Statistics) {
        self.standings.statistics.replace(Some(statistics));
        self.refresh_tally();
        self.judge_time();
    }

    pub(super) fn record_game(&self) {
        let connector = self.connector.borrow();
        let (game, (rows, cols)) = (connector.game(), connector.shape());
        let record = Record {
            ended: seconds_since_1970(),
            rows,
            cols,
            bombs: game.setup().bombs(),
            deal: game.setup().deal(),
            won: game.status() == Status::Won,
            assisted: connector.assisted(),
            milliseconds: connector.elapsed().as_millis() as u64,
            three_bv: game.layout().map_or(0, Layout::three_bv),
            clicks: connector.clicks(),
        };
        self.standings.ended.set(Some(record));
        self.keep_record(record, Replay::of(&connector));
        self.judge_time();
    }

    /// Holds whether or not the statistics have the ended game in them yet.
    fn judge_time(&self) {
        let statistics = self.standings.statistics.borrow();
        let judged = self.standings.ended.get().zip(statistics.as_ref());
        let tally = judged.map(|(record, all)| (record, all.tally(record.board(), record.deal)));
        let new_best = |(record, tally): &(Record, Tally)| {
            tally.is_beaten_by(record) || tally.best.first() == Some(record)
        };
        self.records().set_new_best(tally.as_ref().is_some_and(new_best));
        self.records().set_best_seconds(
            tally
                .and_then(|(_, tally)| tally.best.first().map(|best| seconds(best.milliseconds)))
                .unwrap_or(-1.0),
        );
    }
}
