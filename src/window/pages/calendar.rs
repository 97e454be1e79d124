//! The markup's `Daily`: the calendar of daily boards.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use chrono::{Datelike, Months, NaiveDate};
use mines::solver::daily_logic;
use mines::{Deal, Level};
use slint::{ComponentHandle, Timer, TimerMode, VecModel};

use super::special_game::first_try;
use crate::controller::Games;
use crate::store::BoardSize;
use crate::window::convert::{list, refill};
use crate::window::markup::{AppWindow, Daily, Day, FirstTry, TryResult};
use crate::window::{App, Link};

/// A computer can sleep through midnight, so the open page looks at the date this often too.
const LONGEST_WAIT_FOR_THE_DATE: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Calendar {
    /// `None` stands for today, and moves on at midnight.
    chosen: Cell<Option<NaiveDate>>,
    is_open: Cell<bool>,
    month: Rc<VecModel<Day>>,
    midnight: Timer,
}

impl Calendar {
    pub fn bind(&self, window: &AppWindow, link: &Link) {
        let daily = window.global::<Daily>();
        daily.set_month(self.month.clone().into());
        let moving = |to: fn(NaiveDate, i32) -> Option<NaiveDate>| {
            let link = link.clone();
            move |by| link.with_app(|app| app.presenters.calendar.move_to(app, |date| to(date, by)))
        };
        daily.on_choose(moving(|date, day| date.with_day(day.try_into().ok()?)));
        daily.on_step_month(moving(|date, step| {
            if step < 0 {
                date.checked_sub_months(Months::new(1))
            } else {
                date.checked_add_months(Months::new(1))
            }
        }));
    }

    /// The page opens at today.
    pub fn set_open(&self, app: &App, is_open: bool) {
        self.is_open.set(is_open);
        self.midnight.stop();
        if is_open {
            self.chosen.set(None);
            self.show_until_midnight(app);
        }
    }

    pub fn show(&self, window: &AppWindow, games: &Games) {
        let (daily, today) = (window.global::<Daily>(), games.calendar().today());
        let tries = games.records.first_tries().filter(|tries| !tries.is_empty());
        daily.set_streak(tries.map_or(0, |tries| tries.streak(today)) as i32);
        if self.is_open.get() {
            let chosen = self.chosen.get().unwrap_or(today);
            refill(
                &self.month,
                (1..).map_while(|number| Some(day(games, chosen.with_day(number)?, today))).collect(),
            );
            daily.set_chosen(day(games, chosen, today));
        }
    }

    fn move_to(&self, app: &App, to: impl FnOnce(NaiveDate) -> Option<NaiveDate>) {
        let games = &app.controller().mines.games;
        let today = games.calendar().today();
        self.chosen.update(|date| to(date.unwrap_or(today)).or(date).filter(|&date| date < today));
        self.show(app.window(), games);
    }

    fn show_until_midnight(&self, app: &App) {
        let (games, link) = (&app.controller().mines.games, app.link().clone());
        self.show(app.window(), games);
        let wait = games.calendar().until_midnight().min(LONGEST_WAIT_FOR_THE_DATE);
        self.midnight.start(TimerMode::SingleShot, wait, move || {
            link.with_app(|app| app.presenters.calendar.show_until_midnight(app));
        });
    }
}

fn day(games: &Games, date: NaiveDate, today: NaiveDate) -> Day {
    let try_at = |level: Level| {
        let board = BoardSize::from(level.setup(Deal::default()));
        let tried =
            games.records.first_tries().and_then(|tries| tries.on(date).find(|tried| tried.board() == board));
        if tried.is_none_or(|tried| tried.abandoned) && games.has_daily_under_way(date, level) {
            return FirstTry { result: TryResult::UnderWay, seconds: 0.0 };
        }
        first_try(tried)
    };
    Day {
        year: date.year(),
        month: date.month() as i32,
        day: date.day() as i32,
        weekday: date.weekday().num_days_from_monday() as i32,
        is_today: date == today,
        is_to_come: date > today,
        deal: Deal::from(daily_logic(date)).into(),
        tries: list(Level::ALL.map(try_at)),
    }
}
