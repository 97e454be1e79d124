//! The markup's `Records`: the statistics page, and how the last game stands.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use slint::ComponentHandle;

use crate::controller::{Change, Controller, seconds_since_1970};
use crate::gui::convert::{list, seconds};
use crate::gui::markup::{AppWindow, DealKind, GameSetup, PastGame, Records, TallyData};
use crate::gui::presenter::{Link, Presenter};
use crate::mines::Deal;
use crate::store::{BoardSize, Record, Statistics};

pub struct RecordsPresenter(Rc<Page>);

#[derive(Default)]
struct Page {
    /// `None` until the page is first opened.
    chosen: Cell<Option<(BoardSize, Deal)>>,
    drawn: Cell<Option<(BoardSize, Deal)>>,
    /// The games on the page, which the markup names by their index here.
    listed: RefCell<Vec<Record>>,
}

impl RecordsPresenter {
    pub fn bind(window: &AppWindow, link: &Link) -> Self {
        let (records, page) = (window.global::<Records>(), Rc::new(Page::default()));
        let [opened, stepped, dealt, watched] = std::array::from_fn(|_| page.clone());
        records.on_open(link.action(move |controller| opened.open(controller)));
        records.on_step_board(link.handler(move |controller, step| stepped.step_board(controller, step)));
        records.on_choose_deal(link.handler(move |_, deal: DealKind| {
            dealt.chosen.update(|chosen| chosen.map(|(board, _)| (board, deal.into())));
        }));
        records.on_watch(link.handler(move |controller, index: i32| {
            let listed = watched.listed.borrow().get(index as usize).copied();
            if let Some(path) = listed.and_then(|record| controller.replay_of(&record)) {
                controller.open_file(path);
            }
        }));
        Self(page)
    }
}

impl Presenter for RecordsPresenter {
    fn show(&self, window: &AppWindow, controller: &Controller, changes: &[Change]) {
        let (records, page) = (window.global::<Records>(), &self.0);
        if changes.contains(&Change::Statistics) {
            records.set_new_best(controller.is_new_best());
            records.set_best_seconds(controller.best_other_milliseconds().map_or(-1.0, seconds));
            page.drawn.take();
        }
        let chosen = page.chosen.get();
        if page.drawn.replace(chosen) != chosen
            && let Some((board, deal)) = chosen
        {
            records.set_tally(page.tally(controller, board, deal));
        }
    }
}

impl Page {
    fn open(&self, controller: &mut Controller) {
        let setup = controller.connector().game().setup();
        self.chosen.set(Some((setup.into(), setup.deal())));
        controller.read_records();
    }

    fn step_board(&self, controller: &Controller, step: i32) {
        let (Some((board, deal)), boards) = (self.chosen.get(), controller.boards_with_records()) else {
            return;
        };
        let at = boards.iter().position(|&other| other == board).unwrap_or(0) as i32;
        self.chosen
            .set(Some((boards[at.saturating_add(step).rem_euclid(boards.len() as i32) as usize], deal)));
    }

    fn tally(&self, controller: &Controller, board: BoardSize, deal: Deal) -> TallyData {
        let tally = controller.statistics().map(|all| all.tally(board, deal)).unwrap_or_default();
        let latest = controller.statistics().into_iter().flat_map(Statistics::latest);
        let latest = latest.filter(|record| (record.board(), record.deal) == (board, deal));
        self.listed.replace(tally.best.iter().chain(latest).copied().collect());
        let listed = self.listed.borrow();
        let mut games = (0..).zip(listed.iter()).map(|(index, record)| PastGame {
            seconds: seconds(record.milliseconds),
            three_bv: record.three_bv as i32,
            minutes_ago: (seconds_since_1970().saturating_sub(record.ended) / 60) as i32,
            won: record.won,
            assisted: record.assisted,
            replay: if controller.replay_of(record).is_some() { index } else { -1 },
        });
        TallyData {
            setup: GameSetup { deal: deal.into(), ..board.setup().map(Into::into).unwrap_or_default() },
            played: tally.played as i32,
            won: tally.won as i32,
            assisted: tally.assisted as i32,
            streak: tally.streak as i32,
            best_streak: tally.best_streak as i32,
            best: list(games.by_ref().take(tally.best.len())),
            latest: list(games),
            recent: list(tally.recent.iter().copied().map(seconds)),
            slowest_recent: tally.recent.iter().copied().max().map_or(0.0, seconds),
            fastest_recent: tally.recent.iter().copied().min().map_or(0.0, seconds),
        }
    }
}
