//! The statistics page, and the record of a game that has just ended.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::time::SystemTime;

use slint::{ComponentHandle, ModelRc, VecModel};

use super::App;
use super::markup::{DealKind, PastGame, Records, TallyData};
use crate::mines::{Deal, Grid, Layout, Level, Setup, Status};
use crate::replay::Replay;
use crate::store::{Board, Record, Request, Statistics};

const SECONDS_A_DAY: u64 = 86_400;

#[derive(Default)]
pub struct Standings {
    statistics: RefCell<Option<Statistics>>,
    /// The game whose result is on show.
    ended: Cell<Option<Record>>,
    /// The games on the page, which the markup names by their place here.
    listed: RefCell<Vec<Record>>,
    shown: Cell<Option<(Board, Deal)>>,
}

fn board_of(setup: Setup) -> Board {
    (setup.grid().rows(), setup.grid().cols(), setup.bombs())
}

fn seconds_since_1970() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

fn seconds(milliseconds: u64) -> f32 {
    milliseconds as f32 / 1000.0
}

impl App {
    fn records(&self) -> Records<'_> {
        self.window.global()
    }

    pub(super) fn bind_records(&self) {
        self.records().on_open(self.action(|app| {
            let setup = app.connector.borrow().game().setup();
            app.show_tally(board_of(setup), setup.deal());
            app.save();
            app.read_records();
        }));
        self.records().on_choose_deal(self.handler(|app, deal: DealKind| {
            app.standings.shown.get().inspect(|&(board, _)| app.show_tally(board, deal.into()));
        }));
        self.records().on_watch(self.handler(|app, place: i32| {
            let record = app.standings.listed.borrow().get(place as usize).copied();
            record.and_then(|record| app.replay_of(&record)).into_iter().for_each(|path| app.open_file(path));
        }));
        self.records().on_step_board(self.handler(Self::step_board));
    }

    pub(super) fn read_records(&self) {
        self.ask_store(Request { wants_statistics: true, ..Request::default() });
    }

    pub(super) fn take_statistics(&self, statistics: Statistics) {
        self.standings.statistics.replace(Some(statistics));
        self.standings.shown.get().inspect(|&(board, deal)| self.show_tally(board, deal));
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
        let new_best = |(record, tally): &(Record, crate::store::Tally)| {
            tally.is_beaten_by(record) || tally.best.first() == Some(record)
        };
        self.records().set_new_best(tally.as_ref().is_some_and(new_best));
        self.records().set_best_seconds(
            tally
                .and_then(|(_, tally)| tally.best.first().map(|best| seconds(best.milliseconds)))
                .unwrap_or(-1.0),
        );
    }

    /// Goes round the standard levels, then every other board that has been played.
    fn step_board(&self, step: i32) {
        let Some((board, deal)) = self.standings.shown.get() else { return };
        let mut boards: Vec<Board> = Level::ALL.map(|level| board_of(level.setup(deal))).into();
        let mut others: BTreeSet<Board> =
            self.standings.statistics.borrow().iter().flat_map(Statistics::boards).collect();
        others.insert(board_of(self.connector.borrow().game().setup()));
        others.retain(|other| !boards.contains(other));
        boards.extend(others);
        let at = boards.iter().position(|&other| other == board).unwrap_or(0) as i32;
        self.show_tally(boards[at.saturating_add(step).rem_euclid(boards.len() as i32) as usize], deal);
    }

    fn show_tally(&self, board: Board, deal: Deal) {
        let Ok(shape) = Grid::new(board.0, board.1).and_then(|grid| Setup::new(grid, board.2, Deal::Classic))
        else {
            return;
        };
        self.standings.shown.set(Some((board, deal)));
        let statistics = self.standings.statistics.borrow();
        let tally = statistics.as_ref().map(|all| all.tally(board, deal)).unwrap_or_default();
        let latest = statistics
            .iter()
            .flat_map(Statistics::latest)
            .filter(|record| (record.board(), record.deal) == (board, deal));
        self.standings.listed.replace(tally.best.iter().chain(latest).copied().collect());
        let listed = self.standings.listed.borrow();
        let mut games = (0..).zip(listed.iter()).map(|(place, record)| PastGame {
            seconds: seconds(record.milliseconds),
            three_bv: record.three_bv as i32,
            days_ago: (seconds_since_1970().saturating_sub(record.ended) / SECONDS_A_DAY) as i32,
            won: record.won,
            assisted: record.assisted,
            replay: if self.replay_of(record).is_some() { place } else { -1 },
        });
        self.records().set_tally(TallyData {
            setup: super::markup::GameSetup { deal: deal.into(), ..shape.into() },
            played: tally.played as i32,
            won: tally.won as i32,
            assisted: tally.assisted as i32,
            streak: tally.streak as i32,
            best_streak: tally.best_streak as i32,
            best: ModelRc::new(games.by_ref().take(tally.best.len()).collect::<VecModel<_>>()),
            latest: ModelRc::new(games.collect::<VecModel<_>>()),
            recent: ModelRc::new(tally.recent.iter().copied().map(seconds).collect::<VecModel<_>>()),
            slowest_recent: tally.recent.iter().copied().max().map_or(0.0, seconds),
            fastest_recent: tally.recent.iter().copied().min().map_or(0.0, seconds),
        });
    }
}
