//! The guided game. Each step is derived from the moves so far, so the player is free to ignore the advice.

use mines::solver::{Advice, Hint, HintRequest, Reason};
use mines::{Deal, Game, Layout, Move, Setup, SpecialGame};

/// Rows and columns, chosen so that the cards are finger-sized at 480x272.
const SHAPE: (usize, usize) = (5, 8);
const BOMBS: [usize; 6] = [3, 6, 12, 23, 33, 37];
const START: usize = 17;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Begin,
    Read,
    Flag,
    Turn,
    Chord,
    Unflag,
    /// Everything has been shown, and the player clears the rest.
    Finish,
}

pub struct Guidance {
    pub step: Step,
    /// The cards that the step is about.
    pub hint: Option<Hint>,
}

pub fn game() -> Option<Game> {
    let layout = Layout::new(SHAPE.0, SHAPE.1, BOMBS).ok()?;
    let setup = Setup::new(layout.grid(), layout.bombs(), Deal::NoGuessEasy).ok()?;
    Some(Game::prepared(setup, layout, Some(START), Some(SpecialGame::Guide)))
}

/// `has_read` is whether the player has dismissed [`Step::Read`], which only explains a number.
pub fn guidance(game: &Game, has_read: bool) -> Guidance {
    let turns = game.moves().iter().filter(|play| matches!(play, Move::Turn(_))).count();
    let has_chorded = game.moves().iter().any(|play| matches!(play, Move::Chord(_)));
    let is_simple = |hint: &Hint| matches!(hint.reason, Reason::FirstCard | Reason::OneNumber);
    let hint = HintRequest::about(game).sure_step().filter(|hint| !has_chorded && is_simple(hint));
    let step = match hint.as_ref().map(|hint| hint.advice) {
        None => Step::Finish,
        _ if !game.started() => Step::Begin,
        _ if !has_read && game.moves().len() == 1 => Step::Read,
        Some(Advice::Bombs) => Step::Flag,
        Some(Advice::WrongFlag) => Step::Unflag,
        _ if turns > 1 => Step::Chord,
        _ => Step::Turn,
    };
    Guidance { step, hint }
}
