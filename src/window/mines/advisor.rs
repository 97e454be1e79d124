//! The markup's `Advisor`: hints, the odds and the look back at a loss.

use mines::solver::Hint;
use mines::{Game, Mark};
use slint::ComponentHandle;

use super::hint_data::{self, Marks};
use crate::controller::{self, Change, Controller, Job};
use crate::learning::guide::{Guidance, Step};
use crate::window::markup::{Advisor, AppWindow, HintRole, Verdict};
use crate::window::presenter::{Link, Presenter};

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
        advisor.set_review_has_more(controller.review_has_more());
        advisor.set_withheld(controller.withholds_help());
        advisor.set_odds_shown(controller.wants_odds());
        advisor.set_odds_exact(controller.odds().is_none_or(|odds| odds.exact));
        advisor.set_verdict(match controller.verdict() {
            None => Verdict::None,
            Some(controller::Verdict::Provable) => Verdict::Provable,
            Some(controller::Verdict::Forced) => Verdict::Forced,
            Some(controller::Verdict::Unknown) => Verdict::Unknown,
        });
        if changes.contains(&Change::Hint) {
            let game = controller.shown_connector().game();
            let hint = controller.shown_hint();
            let value_of = |card: usize| game.cards()[card].value.map_or(0, i32::from);
            advisor
                .set_hint(hint.map(|hint| hint_data::data(hint, game.grid(), value_of)).unwrap_or_default());
            let marks =
                hint.map(|hint| marks(hint, game)).or_else(|| guide_marks(controller.guidance()?, game));
            advisor.set_marks(marks.unwrap_or_default().into_model(game.grid()));
        }
    }
}

fn marks(hint: &Hint, game: &Game) -> Marks {
    let cards = game.cards();
    let mut marks = Marks::of(hint, |card| cards[card].mark == Mark::Flag);
    marks.stamp((0..cards.len()).filter(|&card| cards[card].fatal), HintRole::Fatal);
    marks
}

fn guide_marks(guidance: &Guidance, game: &Game) -> Option<Marks> {
    let (hint, mut ringed) = (guidance.hint.as_ref()?, Marks::default());
    match guidance.step {
        Step::Begin => ringed.ring(hint.cards.iter().copied()),
        Step::Read => {
            ringed.ring(game.grid().neighbours(*hint.numbers.first()?));
            ringed.ring_as_second(hint.numbers.iter().copied());
        }
        _ => return Some(marks(hint, game)),
    }
    Some(ringed)
}
