//! The markup's `History`: the list of every game.

use std::rc::Rc;

use review::{Cost, Habit, Proof};
use slint::{ComponentHandle, VecModel};

use super::records::minutes_ago;
use super::special_game;
use crate::controller::{Controller, Filter};
use crate::learning::Lesson;
use crate::store::Record;
use crate::window::Link;
use crate::window::convert::{loss_kind, refill, seconds};
use crate::window::markup::{self, AppWindow, HabitKind, History, HistoryFilter, HistoryGame};

#[derive(Default)]
pub struct HistoryRows(Rc<VecModel<HistoryGame>>);

impl HistoryRows {
    pub fn bind(&self, window: &AppWindow, link: &Link) {
        let history = window.global::<History>();
        history.set_rows(self.0.clone().into());
        history.on_set_filter(link.handler(|controller, HistoryFilter { games, levels, order }| {
            controller.history.set_filter(Filter {
                games: games.into(),
                levels: levels.into(),
                order: order.into(),
            });
        }));
        history
            .on_turn_page(link.handler(|controller, step: i32| controller.history.turn_page(step as isize)));
        history.on_review(link.handler(|Controller { history, mines, sharing, .. }, row: i32| {
            if let Some(path) =
                history.rows().get(row as usize).and_then(|game| mines.games.records.replay_of(game))
            {
                sharing.open_file(path);
            }
        }));
        history.on_toggle_pin(link.handler(|controller, row: i32| {
            controller.read_history(controller.history.pinning(row as usize))
        }));
        history.on_delete(link.handler(|controller, row: i32| {
            controller.read_history(controller.history.deleting(row as usize))
        }));
        history
            .on_clear(link.action(|controller| controller.read_history(Some(controller.history.clearing()))));
    }

    pub fn show(&self, window: &AppWindow, controller: &Controller) {
        let (global, history) = (window.global::<History>(), &controller.history);
        let (page, pages) = history.pages();
        global.set_has_games(history.has_games());
        global.set_page(page as i32 + 1);
        global.set_pages(pages as i32);
        global.set_habit(history.greatest_cost().map(|(cost, games)| habit(cost, games)).unwrap_or_default());
        refill(&self.0, history.rows().iter().map(|game| row(game, controller)).collect());
    }
}

fn row(game: &Record, Controller { history, mines, .. }: &Controller) -> HistoryGame {
    HistoryGame {
        setup: game.board().setup().map(Into::into).unwrap_or_default(),
        special: special_game::kind(game.special),
        seconds: seconds(game.milliseconds),
        minutes_ago: minutes_ago(game, &mines.games),
        won: game.won,
        abandoned: game.abandoned,
        is_under_way: mines.games.is_under_way(game),
        assisted: game.assisted,
        progress: game.progress().map_or(-1, i32::from),
        loss: loss_kind(history.loss_of(game)),
        pinned: game.pinned,
        has_replay: game.has_replay() && mines.games.records.replay_of(game).is_some(),
    }
}

fn habit(cost: Cost, games: usize) -> markup::Habit {
    let (kind, pattern) = match cost.habit {
        Habit::BadLuck => (HabitKind::BadLuck, ""),
        Habit::PoorGuesses => (HabitKind::PoorGuesses, ""),
        Habit::NeedlessGuesses => (HabitKind::NeedlessGuesses, ""),
        Habit::Misreads => (HabitKind::Misreads, ""),
        Habit::Hesitating(pattern) => (HabitKind::Hesitating, pattern.name()),
    };
    markup::Habit {
        kind,
        games: games as i32,
        times: cost.times as i32,
        seconds: seconds(cost.milliseconds),
        pattern: pattern.into(),
        lesson: Lesson::on(cost.proof.unwrap_or(Proof::OneNumber)).into(),
    }
}
