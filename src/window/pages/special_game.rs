//! The markup's `SpecialGame` and `Daily`: what sets the game on the table apart, and the calendar of daily boards.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use chrono::{Datelike, Months, NaiveDate};
use mines::solver::daily_logic;
use mines::{Deal, Level, SpecialGame};
use slint::{ComponentHandle, Timer, TimerMode, VecModel};

use crate::controller::{Change, Controller};
use crate::store::{BoardSize, Record};
use crate::window::convert::{list, refill, seconds};
use crate::window::markup::{self, AppWindow, Daily, Day, FirstTry, Page, Screen, SpecialKind, TryResult};
use crate::window::presenter::{Link, Presenter};

/// A computer can sleep through midnight, so the open page looks at the date this often too.
const LONGEST_WAIT_FOR_THE_DATE: Duration = Duration::from_secs(30);

pub struct SpecialGamePresenter {
    /// `None` stands for today, and moves on at midnight.
    chosen: Rc<Cell<Option<NaiveDate>>>,
    /// The chosen day and today, as the open page shows them.
    drawn: Cell<Option<[NaiveDate; 2]>>,
    month: Rc<VecModel<Day>>,
    midnight: Timer,
    link: Link,
}

impl SpecialGamePresenter {
    pub fn bind(window: &AppWindow, link: &Link) -> Self {
        let (daily, chosen) = (window.global::<Daily>(), Rc::<Cell<Option<NaiveDate>>>::default());
        let [opened, played] = [chosen.clone(), chosen.clone()];
        daily.on_open(link.action(move |controller| {
            opened.set(None);
            controller.read_records();
        }));
        let moving = |to: fn(NaiveDate, i32) -> Option<NaiveDate>| {
            let chosen = chosen.clone();
            link.handler(move |controller, by| {
                let today = controller.calendar().today();
                chosen.update(|date| to(date.unwrap_or(today), by).or(date).filter(|&date| date < today));
            })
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
            if let Some(&level) = Level::ALL.get(level as usize) {
                controller.play_daily(played.get().unwrap_or(controller.calendar().today()), level);
            }
        }));
        let month = Rc::<VecModel<Day>>::default();
        daily.set_month(month.clone().into());
        Self { chosen, drawn: Cell::default(), month, midnight: Timer::default(), link: link.clone() }
    }

    fn show_calendar(&self, daily: &Daily, controller: &Controller, has_new_records: bool) {
        let (today, wait) = (controller.calendar().today(), controller.calendar().until_midnight());
        let chosen = self.chosen.get().unwrap_or(today);
        self.midnight.start(
            TimerMode::SingleShot,
            wait.min(LONGEST_WAIT_FOR_THE_DATE),
            self.link.action(|_| ()),
        );
        if self.drawn.replace(Some([chosen, today])) != Some([chosen, today]) || has_new_records {
            let days = (1..).map_while(|number| Some(day(controller, chosen.with_day(number)?, today)));
            refill(&self.month, days.collect());
            daily.set_chosen(day(controller, chosen, today));
            show_streak(daily, controller);
        }
    }
}

impl Presenter for SpecialGamePresenter {
    fn show(&self, window: &AppWindow, controller: &Controller, changes: &[Change]) {
        let (daily, has_new_records) = (window.global::<Daily>(), changes.contains(&Change::Statistics));
        if has_new_records || changes.iter().any(|change| change.replaces_cards()) {
            show_special_game(&window.global::<markup::SpecialGame>(), controller);
        }
        if has_new_records {
            show_streak(&daily, controller);
        }
        if window.global::<Screen>().get_page() == Page::Daily {
            self.show_calendar(&daily, controller, has_new_records);
        } else {
            self.drawn.set(None);
        }
    }
}

fn show_streak(daily: &Daily, controller: &Controller) {
    let tries = controller.first_tries().filter(|tries| !tries.is_empty());
    daily.set_streak(tries.map_or(0, |tries| tries.streak(controller.calendar().today())) as i32);
}

fn show_special_game(global: &markup::SpecialGame, controller: &Controller) {
    global.set_first_try(first_try(controller.first_try()));
    global.set_kind(match controller.shown_game().special() {
        None => SpecialKind::None,
        Some(SpecialGame::Guide) => SpecialKind::Guide,
        Some(SpecialGame::Daily(date)) => {
            global.set_date(date.to_string().into());
            SpecialKind::Daily
        }
        Some(SpecialGame::Challenge(milliseconds)) => {
            global.set_seconds_to_beat(seconds(milliseconds.into()));
            SpecialKind::Challenge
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
