//! The guided game. Each step is derived from the moves so far, so the player is free to ignore the advice.

use mines::solver::{Advice, Hint, HintRequest, Reason};
use mines::{BOMB, Deal, Game, Layout, Mark, Move, Setup, SpecialGame};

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
    /// The player has tried to turn a bomb over.
    Caught,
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

/// What to say instead of making a move that would lose the game. `None` for any other move.
pub fn catch(game: &Game, play: Move) -> Option<Guidance> {
    let (values, turns) = (game.layout()?.values(), matches!(play, Move::Turn(_) | Move::Chord(_)));
    let bomb = game.targets(play).ok()?.into_iter().find(|&card| turns && values[card] == BOMB)?;
    let is_wrong_flag = |&card: &usize| game.cards()[card].mark == Mark::Flag && values[card] != BOMB;
    let (step, advice, card) = match play {
        Move::Chord(number) => {
            (Step::Unflag, Advice::WrongFlag, game.grid().neighbours(number).find(is_wrong_flag)?)
        }
        _ => (Step::Caught, Advice::Bombs, bomb),
    };
    Some(Guidance { step, hint: Some(Hint::bare(advice, Reason::OneNumber, card)) })
}
