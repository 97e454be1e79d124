//! The markup's `Occasion` and `Daily`: what sets the game on the table apart, and the calendar of daily boards.

use std::cell::Cell;
use std::rc::Rc;

use chrono::{Datelike, Months, NaiveDate};
use slint::{ComponentHandle, VecModel};

use crate::controller::{Change, Controller};
use crate::gui::convert::{list, refill, seconds};
use crate::gui::markup::{self, AppWindow, Daily, Day, FirstTry, OccasionKind, TryResult};
use crate::gui::presenter::{Link, Presenter};
use crate::mines::{Deal, Level, Occasion};
use crate::solver::daily_logic;
use crate::store::{BoardSize, Record};
use crate::system::calendar::today;

pub struct OccasionPresenter {
    /// `None` until the page is first opened.
    chosen: Rc<Cell<Option<NaiveDate>>>,
    drawn: Cell<Option<NaiveDate>>,
    month: Rc<VecModel<Day>>,
}

impl OccasionPresenter {
    pub fn bind(window: &AppWindow, link: &Link) -> Self {
        let (daily, chosen) = (window.global::<Daily>(), Rc::<Cell<Option<NaiveDate>>>::default());
        let [opened, played] = [chosen.clone(), chosen.clone()];
        daily.on_open(link.action(move |controller| {
            opened.set(Some(today()));
            controller.read_records();
        }));
        let moving = |to: fn(NaiveDate, i32) -> Option<NaiveDate>| {
            let chosen = chosen.clone();
            link.handler(move |_, by| chosen.update(|date| Some(to(date?, by).or(date)?.min(today()))))
        };
        daily.on_choose(moving(|date, day| date.with_day(day.try_into().ok()?)));
        daily.on_step_month(moving(|date, step| {
            if step < 0 {
                date.checked_sub_months(Months::new(1))
            } else {
                date.checked_add_months(Months::new(1))
            }
        }));
        daily.on_play(link.handler(move |controller, level: i32| {
            if let Some((date, &level)) = played.get().zip(Level::ALL.get(level as usize)) {
                controller.play_daily(date, level);
            }
        }));
        let month = Rc::<VecModel<Day>>::default();
        daily.set_month(month.clone().into());
        Self { chosen, drawn: Cell::default(), month }
    }

    fn show_calendar(&self, daily: &Daily, controller: &Controller, chosen: NaiveDate) {
        let today = today();
        let days: Vec<Day> =
            (1..).map_while(|number| Some(day(controller, chosen.with_day(number)?, today))).collect();
        daily.set_chosen(day(controller, chosen, today));
        refill(&self.month, days);
    }
}

impl Presenter for OccasionPresenter {
    fn show(&self, window: &AppWindow, controller: &Controller, changes: &[Change]) {
        let (daily, has_new_records) = (window.global::<Daily>(), changes.contains(&Change::Statistics));
        if has_new_records || changes.iter().any(|change| change.replaces_cards()) {
            show_occasion(&window.global::<markup::Occasion>(), controller);
        }
        if has_new_records {
            let tries = controller.first_tries().filter(|tries| !tries.is_empty());
            daily.set_streak(tries.map_or(0, |tries| tries.streak(today())) as i32);
        }
        let chosen = self.chosen.get();
        if let Some(date) = chosen.filter(|_| self.drawn.replace(chosen) != chosen || has_new_records) {
            self.show_calendar(&daily, controller, date);
        }
    }
}

fn show_occasion(global: &markup::Occasion, controller: &Controller) {
    global.set_first_try(first_try(controller.first_try()));
    global.set_kind(match controller.shown_game().occasion() {
        None => OccasionKind::None,
        Some(Occasion::Guide) => OccasionKind::Guide,
        Some(Occasion::Daily(date)) => {
            global.set_date(date.to_string().into());
            OccasionKind::Daily
        }
        Some(Occasion::Challenge(milliseconds)) => {
            global.set_seconds_to_beat(seconds(milliseconds.into()));
            OccasionKind::Challenge
        }
    });
}

fn day(controller: &Controller, date: NaiveDate, today: NaiveDate) -> Day {
    let try_at = |level: Level| {
        let board = BoardSize::from(level.setup(Deal::default()));
        let tried =
            controller.first_tries().and_then(|tries| tries.on(date).find(|tried| tried.board() == board));
        if tried.is_none_or(|tried| tried.abandoned) && controller.has_daily_under_way(date, level) {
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

fn first_try(record: Option<&Record>) -> FirstTry {
    let Some(record) = record else { return FirstTry::default() };
    let result = match record {
        Record { abandoned: true, .. } => TryResult::Abandoned,
        Record { won: false, .. } => TryResult::Lost,
        Record { assisted: true, .. } => TryResult::Assisted,
        _ => TryResult::Won,
    };
    FirstTry { result, seconds: seconds(record.milliseconds) }
}
