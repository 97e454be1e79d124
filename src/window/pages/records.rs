//! The markup's `Records`: the statistics pages, and how the last game stands.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use mines::Deal;
use slint::{ComponentHandle, VecModel};

use crate::controller::{Change, Controller};
use crate::store::{BoardSize, Record, Statistics, Tally};
use crate::window::convert::{list, refill, seconds};
use crate::window::markup::{AppWindow, GameSetup, Page, PastGame, Records, Screen, TallyData};
use crate::window::presenter::{Link, Presenter};

pub struct RecordsPresenter(Rc<Pages>);

#[derive(Default)]
struct Pages {
    overview: Rc<VecModel<TallyData>>,
    chosen: Cell<Option<(BoardSize, Deal)>>,
    needs_drawing: Cell<bool>,
    /// The games on the page, which the markup names by their index here.
    listed: RefCell<Vec<Record>>,
}

impl RecordsPresenter {
    pub fn bind(window: &AppWindow, link: &Link) -> Self {
        let (records, pages) = (window.global::<Records>(), Rc::new(Pages::default()));
        let [opened, choosing, watched] = std::array::from_fn(|_| pages.clone());
        records.set_levels(pages.overview.clone().into());
        records.on_open(link.action(move |controller| {
            opened.needs_drawing.set(true);
            controller.read_records();
        }));
        records.on_choose(link.handler(move |controller, level: i32| {
            choosing.chosen.set(controller.levels_with_records().get(level as usize).copied());
            choosing.needs_drawing.set(true);
        }));
        records.on_watch(link.handler(move |controller, index: i32| {
            let listed = watched.listed.borrow().get(index as usize).copied();
            if let Some(path) = listed.and_then(|record| controller.replay_of(&record)) {
                controller.open_file(path);
            }
        }));
        Self(pages)
    }
}

impl Presenter for RecordsPresenter {
    fn show(&self, window: &AppWindow, controller: &Controller, changes: &[Change]) {
        let (records, pages) = (window.global::<Records>(), &self.0);
        if changes.contains(&Change::Statistics) {
            records.set_new_best(controller.is_new_best());
            records.set_best_seconds(controller.best_other_milliseconds().map_or(-1.0, seconds));
            pages.needs_drawing.set(true);
        }
        let is_open =
            matches!(window.global::<Screen>().get_page(), Page::Statistics | Page::LevelStatistics);
        if is_open && pages.needs_drawing.take() {
            let levels = controller.levels_with_records().into_iter();
            refill(
                &pages.overview,
                levels.map(|level| summary(level, &tally_of(controller, level))).collect(),
            );
            pages.chosen.get().inspect(|&level| pages.show_level(&records, controller, level));
        }
    }
}

impl Pages {
    fn show_level(&self, records: &Records, controller: &Controller, level: (BoardSize, Deal)) {
        let tally = tally_of(controller, level);
        let latest = controller.statistics().into_iter().flat_map(Statistics::latest);
        let is_listed = |record: &&Record| {
            (record.board(), record.deal) == level && (record.special.is_none() || record.archived)
        };
        let mut latest: Vec<Record> = latest.filter(is_listed).copied().collect();
        // A long unfinished game stays within reach however many games follow it.
        latest.extend(tally.archived.iter().filter(|record| !latest.contains(record)).collect::<Vec<_>>());
        self.listed.replace([&tally.best[..], &latest].concat());
        let listed = self.listed.borrow();
        let mut games = (0..).zip(listed.iter()).map(|(index, record)| PastGame {
            replay: if controller.replay_of(record).is_some() { index } else { -1 },
            ..past_game(record, controller)
        });
        records.set_tally(summary(level, &tally));
        records.set_best(list(games.by_ref().take(tally.best.len())));
        records.set_latest(list(games));
        records.set_recent(list(tally.recent.iter().map(|win| past_game(win, controller))));
        records
            .set_slowest_recent(tally.recent.iter().map(|win| win.milliseconds).max().map_or(0.0, seconds));
    }
}

fn tally_of(controller: &Controller, (board, deal): (BoardSize, Deal)) -> Tally {
    controller.statistics().map(|all| all.tally(board, deal)).unwrap_or_default()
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

fn past_game(record: &Record, controller: &Controller) -> PastGame {
    let now = controller.calendar().now().timestamp();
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
