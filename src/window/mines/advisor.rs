//! The markup's `Advisor`: hints, the odds, and all that is marked on the cards.

use mines::Game;
use mines::solver::Impossible;
use slint::ComponentHandle;

use super::hint_data::{Marks, on_table};
use crate::controller::{self, Controller, Minesweeper, Study, TableState};
use crate::learning::guide::{Guidance, Step};
use crate::window::Link;
use crate::window::convert::loss_kind;
use crate::window::markup::{Advisor, AppWindow, BoardLuck, Conflict, ConflictKind};

pub fn bind(window: &AppWindow, link: &Link) {
    let advisor = window.global::<Advisor>();
    advisor
        .on_ask(link.action(|Controller { mines, settings, .. }| mines.ask_for_hint(settings.preferences())));
    advisor.on_dismiss(link.action(|controller| controller.mines.advisor.dismiss()));
    advisor.on_next_step(link.action(|controller| controller.mines.advisor.next_step()));
    advisor
        .on_set_odds_shown(link.handler(|controller, shown| controller.mines.advisor.set_wants_odds(shown)));
}

pub fn show_hint(window: &AppWindow, mines: &Minesweeper) {
    let (global, advisor, game) = (window.global::<Advisor>(), &mines.advisor, mines.shown_game());
    global.set_thinking(advisor.is_thinking());
    global.set_loss(loss_kind(advisor.loss()));
    global.set_board_luck(match advisor.needs_guess() {
        None => BoardLuck::Unknown,
        Some(true) => BoardLuck::NeedsGuess,
        Some(false) => BoardLuck::NeedsNone,
    });
    global.set_conflict(advisor.conflict().map(conflict).unwrap_or_default());
    let (hint, marks) = advisor.hint().map(|hint| on_table(hint, advisor.step(), game)).unzip();
    global.set_hint(hint.unwrap_or_default());
    let marks = marks
        .or_else(|| Some(study_marks(mines.view.study()?, advisor.conflict())))
        .or_else(|| mines.view.reviewing().map(super::review::marks))
        .or_else(|| {
            Some(on_table(mines.view.solving()?.explanation()?, mines.view.solving()?.step(), game).1)
        })
        .or_else(|| guide_marks(mines.guide.guidance()?, game));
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

fn conflict(conflict: &controller::Conflict) -> Conflict {
    let (kind, count) = match conflict.cause {
        Impossible::NumberTooLarge { .. } | Impossible::Contradiction { .. } => {
            (ConflictKind::Numbers, conflict.numbers.len())
        }
        Impossible::TooFewBombs { least, .. } => (ConflictKind::TooFewBombs, least),
        Impossible::TooManyBombs { most, .. } => (ConflictKind::TooManyBombs, most),
        Impossible::TotalDoesNotFit { .. } => (ConflictKind::Total, 0),
    };
    Conflict { kind, count: count as i32 }
}

/// The numbers that conflict, and the player's changes.
fn study_marks(study: &Study, conflict: Option<&controller::Conflict>) -> Marks {
    let mut marks = Marks::default();
    marks.ring(conflict.into_iter().flat_map(|conflict| conflict.numbers.iter().copied()));
    marks.ring_as_second(study.changed_cards());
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
        _ => return Some(on_table(hint, None, game).1),
    }
    Some(ringed)
}
