//! The markup's `Advisor`: hints, the odds and the look back at a loss.

use mines::solver::Hint;
use mines::{Game, Mark};
use slint::ComponentHandle;

use super::hint_data::{self, Marks};
use crate::controller::{self, Controller, Minesweeper, TableState};
use crate::learning::guide::{Guidance, Step};
use crate::window::Link;
use crate::window::markup::{Advisor, AppWindow, HintRole, Verdict};

pub fn bind(window: &AppWindow, link: &Link) {
    let advisor = window.global::<Advisor>();
    advisor
        .on_ask(link.action(|Controller { mines, settings, .. }| mines.ask_for_hint(settings.preferences())));
    advisor.on_dismiss(link.action(|controller| controller.mines.advisor.dismiss()));
    advisor.on_review(link.action(|controller| controller.mines.advisor.review()));
    advisor
        .on_set_odds_shown(link.handler(|controller, shown| controller.mines.advisor.set_wants_odds(shown)));
}

pub fn show_hint(window: &AppWindow, mines: &Minesweeper) {
    let (global, advisor, game) =
        (window.global::<Advisor>(), &mines.advisor, mines.shown_connector().game());
    global.set_thinking(advisor.is_thinking());
    global.set_reviewing(advisor.reviewed_game().is_some());
    global.set_review_has_more(advisor.review_has_more());
    global.set_verdict(match advisor.verdict() {
        None => Verdict::None,
        Some(controller::Verdict::Provable) => Verdict::Provable,
        Some(controller::Verdict::Forced) => Verdict::Forced,
        Some(controller::Verdict::Unknown) => Verdict::Unknown,
    });
    let value_of = |card: usize| game.cards()[card].value.map_or(0, i32::from);
    global.set_hint(
        advisor.hint().map(|hint| hint_data::data(hint, game.grid(), value_of)).unwrap_or_default(),
    );
    let marks =
        advisor.hint().map(|hint| marks(hint, game)).or_else(|| guide_marks(mines.guide.guidance()?, game));
    global.set_marks(marks.unwrap_or_default().into_model(game.grid()));
}

pub fn show_odds(window: &AppWindow, advisor: &controller::Advisor) {
    let global = window.global::<Advisor>();
    global.set_odds_shown(advisor.wants_odds());
    global.set_odds_exact(advisor.odds().is_none_or(|odds| odds.exact));
}

pub fn show_withheld(window: &AppWindow, state: TableState) {
    window.global::<Advisor>().set_withheld(state.withholds_help);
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
