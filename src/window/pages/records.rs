//! The markup's `Records`: the statistics pages, and how the last game stands.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use mines::Deal;
use slint::{ComponentHandle, VecModel};

use crate::controller::Games;
use crate::store::{BoardSize, Record, Statistics, Tally};
use crate::window::convert::{list, refill, seconds};
use crate::window::markup::{AppWindow, GameSetup, PastGame, Records, TallyData};
use crate::window::{App, Link};

#[derive(Default)]
pub struct RecordsPages {
    overview: Rc<VecModel<TallyData>>,
    is_open: Cell<bool>,
    chosen: Cell<Option<(BoardSize, Deal)>>,
    /// The games on the page, which the markup names by their index here.
    listed: RefCell<Vec<Record>>,
}

impl RecordsPages {
    pub fn bind(&self, window: &AppWindow, link: &Link) {
        let (records, choosing, watching) = (window.global::<Records>(), link.clone(), link.clone());
        records.set_levels(self.overview.clone().into());
        records.on_choose(move |level| {
            choosing.with_app(|app| app.presenters.records.choose(app, level as usize))
        });
        records
            .on_watch(move |game| watching.with_app(|app| app.presenters.records.watch(app, game as usize)));
    }

    pub fn set_open(&self, app: &App, is_open: bool) {
        if !self.is_open.replace(is_open) && is_open {
            self.show(app.window(), &app.controller().mines.games);
        }
    }

    pub fn show(&self, window: &AppWindow, games: &Games) {
        let records = window.global::<Records>();
        records.set_new_best(games.records.is_new_best());
        records.set_best_seconds(games.records.best_other_milliseconds().map_or(-1.0, seconds));
        if self.is_open.get() {
            refill(
                &self.overview,
                levels(games).into_iter().map(|level| summary(level, &tally_of(games, level))).collect(),
            );
            self.chosen.get().inspect(|&level| self.show_level(&records, games, level));
        }
    }

    fn choose(&self, app: &App, level: usize) {
        let games = &app.controller().mines.games;
        self.chosen.set(levels(games).get(level).copied());
        self.show(app.window(), games);
    }

    fn watch(&self, app: &App, game: usize) {
        let listed = self.listed.borrow().get(game).copied();
        app.act(|controller| {
            if let Some(path) = listed.and_then(|record| controller.mines.games.records.replay_of(&record)) {
                controller.sharing.open_file(path);
            }
        });
    }

    fn show_level(&self, records: &Records, games: &Games, level: (BoardSize, Deal)) {
        let tally = tally_of(games, level);
        let latest = games.records.statistics().into_iter().flat_map(Statistics::latest);
        let is_listed = |record: &&Record| {
            (record.board(), record.deal) == level && (record.special.is_none() || record.archived)
        };
        let mut latest: Vec<Record> = latest.filter(is_listed).copied().collect();
        // A long unfinished game stays within reach however many games follow it.
        latest.extend(tally.archived.iter().filter(|record| !latest.contains(record)).collect::<Vec<_>>());
        self.listed.replace([&tally.best[..], &latest].concat());
        let listed = self.listed.borrow();
        let mut rows = (0..).zip(listed.iter()).map(|(index, record)| PastGame {
            replay: if games.records.replay_of(record).is_some() { index } else { -1 },
            ..past_game(record, games)
        });
        records.set_tally(summary(level, &tally));
        records.set_best(list(rows.by_ref().take(tally.best.len())));
        records.set_latest(list(rows));
        records.set_recent(list(tally.recent.iter().map(|win| past_game(win, games))));
        records
            .set_slowest_recent(tally.recent.iter().map(|win| win.milliseconds).max().map_or(0.0, seconds));
    }
}

fn levels(games: &Games) -> Vec<(BoardSize, Deal)> {
    games.records.levels(games.play.properties().deal)
}

fn tally_of(games: &Games, (board, deal): (BoardSize, Deal)) -> Tally {
    games.records.statistics().map(|all| all.tally(board, deal)).unwrap_or_default()
}

fn summary((board, deal): (BoardSize, Deal), tally: &Tally) -> TallyData {
    TallyData {
        setup: GameSetup { deal: deal.into(), ..board.setup().map(Into::into).unwrap_or_default() },
        played: tally.played as i32,
        won: tally.won as i32,
        assisted: tally.assisted as i32,
        abandoned: tally.abandoned as i32,
        streak: tally.streak as i32,
        best_streak: tally.best_streak as i32,
        best_seconds: tally.best.first().map_or(0.0, |best| seconds(best.milliseconds)),
        average_seconds: tally.average_milliseconds().map_or(0.0, seconds),
        best_three_bv_per_second: tally.best_three_bv_per_second,
        efficiency: tally.efficiency(),
    }
}

fn past_game(record: &Record, games: &Games) -> PastGame {
    let now = games.calendar().now().timestamp();
    PastGame {
        seconds: seconds(record.milliseconds),
        three_bv: record.three_bv as i32,
        minutes_ago: (now.saturating_sub_unsigned(record.ended).max(0) / 60) as i32,
        won: record.won,
        abandoned: record.abandoned,
        assisted: record.assisted,
        replay: -1,
    }
}
