//! The statistics page.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use slint::{ModelRc, VecModel};

use super::App;
use super::markup::{DealKind, GameSetup, PastGame, TallyData};
use super::records::{seconds, seconds_since_1970};
use crate::mines::{Deal, Grid, Level, Setup};
use crate::store::{Board, Record, Statistics};

#[derive(Default)]
pub struct StatisticsPage {
    /// The games on the page, which the markup names by their place here.
    listed: RefCell<Vec<Record>>,
    shown: Cell<Option<(Board, Deal)>>,
}

fn board_of(setup: Setup) -> Board {
    (setup.grid().rows(), setup.grid().cols(), setup.bombs())
}

impl App {
    pub(super) fn bind_statistics(&self) {
        self.records().on_open(self.action(|app| {
            let setup = app.connector.borrow().game().setup();
            app.show_tally(board_of(setup), setup.deal());
            app.save();
            app.read_records();
        }));
        self.records().on_choose_deal(self.handler(|app, deal: DealKind| {
            app.statistics_page.shown.get().inspect(|&(board, _)| app.show_tally(board, deal.into()));
        }));
        self.records().on_watch(self.handler(|app, place: i32| {
            let record = app.statistics_page.listed.borrow().get(place as usize).copied();
            record.and_then(|record| app.replay_of(&record)).into_iter().for_each(|path| app.open_file(path));
        }));
        self.records().on_step_board(self.handler(Self::step_board));
    }

    /// Shows the page's figures afresh, if it has been opened.
    pub(super) fn refresh_tally(&self) {
        self.statistics_page.shown.get().inspect(|&(board, deal)| self.show_tally(board, deal));
    }

    /// Goes round the standard levels, then every other board that has been played.
    fn step_board(&self, step: i32) {
        let Some((board, deal)) = self.statistics_page.shown.get() else { return };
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
        self.statistics_page.shown.set(Some((board, deal)));
        let statistics = self.standings.statistics.borrow();
        let tally = statistics.as_ref().map(|all| all.tally(board, deal)).unwrap_or_default();
        let latest = statistics
            .iter()
            .flat_map(Statistics::latest)
            .filter(|record| (record.board(), record.deal) == (board, deal));
        self.statistics_page.listed.replace(tally.best.iter().chain(latest).copied().collect());
        let listed = self.statistics_page.listed.borrow();
        let mut games = (0..).zip(listed.iter()).map(|(place, record)| PastGame {
            seconds: seconds(record.milliseconds),
            three_bv: record.three_bv as i32,
            minutes_ago: (seconds_since_1970().saturating_sub(record.ended) / 60) as i32,
            won: record.won,
            assisted: record.assisted,
            replay: if self.replay_of(record).is_some() { place } else { -1 },
        });
        self.records().set_tally(TallyData {
            setup: GameSetup { deal: deal.into(), ..shape.into() },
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
