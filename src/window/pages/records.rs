//! The markup's `Records`: the statistics pages, and how the last game stands.

use std::cell::Cell;
use std::rc::Rc;

use mines::Deal;
use slint::{ComponentHandle, VecModel};

use crate::controller::Games;
use crate::store::{BoardSize, Record, Tally};
use crate::window::convert::{list, refill, seconds};
use crate::window::markup::{AppWindow, GameSetup, PastGame, Records, TallyData};
use crate::window::{App, Link};

#[derive(Default)]
pub struct RecordsPages {
    overview: Rc<VecModel<TallyData>>,
    is_open: Cell<bool>,
    chosen: Cell<Option<(BoardSize, Deal)>>,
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
        let listed = self
            .chosen
            .get()
            .and_then(|level| tally_of(&app.controller().mines.games, level).best.get(game).copied());
        app.act(|controller| {
            if let Some(path) = listed.and_then(|record| controller.mines.games.records.replay_of(&record)) {
                controller.sharing.open_file(path);
            }
        });
    }

    fn show_level(&self, records: &Records, games: &Games, level: (BoardSize, Deal)) {
        let tally = tally_of(games, level);
        let best = (0..).zip(&tally.best).map(|(index, record)| PastGame {
            replay: if games.records.replay_of(record).is_some() { index } else { -1 },
            ..past_game(record, games)
        });
        records.set_tally(summary(level, &tally));
        records.set_best(list(best));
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

pub fn minutes_ago(record: &Record, games: &Games) -> i32 {
    (games.calendar().now().timestamp().saturating_sub_unsigned(record.ended).max(0) / 60) as i32
}

fn past_game(record: &Record, games: &Games) -> PastGame {
    PastGame {
        seconds: seconds(record.milliseconds),
        three_bv: record.three_bv as i32,
        minutes_ago: minutes_ago(record, games),
        assisted: record.assisted,
        replay: -1,
    }
}
