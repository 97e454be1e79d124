//! The markup's `Advisor`: hints, the odds and the look back at a loss.

use slint::ComponentHandle;

use crate::controller::{self, Change, Controller, Job};
use crate::gui::convert::{list, row_and_col};
use crate::gui::markup::{Advisor, AppWindow, HintData, HintMark, HintRole, Verdict};
use crate::gui::presenter::{Link, Presenter};
use crate::mines::{Game, Mark};
use crate::solver::{Hint, Odds};

/// A hint that rests on the bomb total involves every number. Only those nearest to its card are drawn.
const MOST_MARKS: usize = 300;

pub struct AdvisorPresenter;

impl AdvisorPresenter {
    pub fn bind(window: &AppWindow, link: &Link) -> Self {
        let advisor = window.global::<Advisor>();
        advisor.on_ask(link.action(Controller::ask_for_hint));
        advisor.on_dismiss(link.action(Controller::dismiss_advice));
        advisor.on_review(link.action(Controller::review));
        advisor.on_set_odds_shown(link.handler(Controller::set_wants_odds));
        Self
    }
}

impl Presenter for AdvisorPresenter {
    fn show(&self, window: &AppWindow, controller: &Controller, changes: &[Change]) {
        let advisor = window.global::<Advisor>();
        advisor.set_thinking(controller.is_doing(Job::Hint));
        advisor.set_reviewing(controller.is_reviewing());
        advisor.set_odds_shown(controller.wants_odds());
        advisor.set_odds_exact(controller.odds().is_none_or(|odds| odds.exact));
        advisor.set_verdict(match controller.verdict() {
            None => Verdict::None,
            Some(controller::Verdict::Provable) => Verdict::Provable,
            Some(controller::Verdict::Forced) => Verdict::Forced,
            Some(controller::Verdict::Unknown) => Verdict::Unknown,
        });
        if changes.contains(&Change::Hint) {
            let game = controller.connector().game();
            let hint = controller.shown_hint().and_then(|hint| Some((hint, *hint.cards.first()?)));
            advisor.set_hint(hint.map(|(hint, subject)| data(hint, subject, game)).unwrap_or_default());
            advisor.set_marks(list(hint.into_iter().flat_map(|(hint, subject)| marks(hint, subject, game))));
        }
    }
}

fn data(hint: &Hint, subject: usize, game: &Game) -> HintData {
    let (row, col) = row_and_col(game.grid(), subject);
    HintData {
        shown: true,
        advice: hint.advice.into(),
        reason: hint.reason.into(),
        number: hint.numbers.first().and_then(|&card| game.cards()[card].value).map_or(0, i32::from),
        numbers: hint.numbers.len() as i32,
        cards: hint.cards.len() as i32,
        risk: Odds::percent(hint.risk),
        row,
        col,
    }
}

fn marks(hint: &Hint, subject: usize, game: &Game) -> impl Iterator<Item = HintMark> {
    let (cards, grid) = (game.cards(), game.grid());
    let bomb_role =
        |card: usize| if cards[card].mark == Mark::Flag { HintRole::Flag } else { HintRole::Bomb };
    let mut marks: Vec<_> = hint.numbers.iter().map(|&card| (card, HintRole::Number)).collect();
    marks.extend(hint.bombs.iter().map(|&card| (card, bomb_role(card))));
    marks.extend(hint.cards.iter().map(|&card| (card, HintRole::Subject)));
    marks.extend((0..cards.len()).filter(|&card| cards[card].fatal).map(|card| (card, HintRole::Fatal)));
    marks.sort_by_key(|&(card, _)| grid.distance(card, subject));
    marks.into_iter().take(MOST_MARKS).map(move |(card, role)| {
        let (row, col) = row_and_col(grid, card);
        HintMark { row, col, role }
    })
}
