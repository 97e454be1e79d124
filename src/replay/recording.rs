//! Writes moves, from whatever device, as the classic mouse would make them.

use super::{Action, Input, Replay, SQUARE};
use crate::OperateConnector;
use crate::mines::Button::{Left, Right};
use crate::mines::{Game, Mark, Move};

const TURN: [Action; 2] = [Action::Press(Left), Action::Release(Left)];
const MARK: [Action; 2] = [Action::Press(Right), Action::Release(Right)];
/// The left button goes down first, so that the right one marks nothing.
const CHORD: [Action; 4] =
    [Action::Press(Left), Action::Press(Right), Action::Release(Right), Action::Release(Left)];

impl Replay {
    /// `None` until the bombs are placed. Moves that were undone are not in it.
    pub fn of(connector: &OperateConnector) -> Option<Self> {
        let (layout, moves) = (connector.game().layout()?.clone(), connector.game().moves());
        let question_marks = moves.iter().any(|play| matches!(play, Move::SetMark(_, Mark::Question)));
        let (mut game, mut inputs) = (Game::loaded(layout.clone()), Vec::new());
        for (&play, &milliseconds) in moves.iter().zip(connector.move_times()) {
            let actions = match play {
                Move::Turn(_) => TURN.to_vec(),
                Move::Chord(_) => CHORD.to_vec(),
                Move::Mark(_) => MARK.to_vec(),
                Move::SetMark(card, wanted) => {
                    let marks = std::iter::successors(Some(game.cards()[card].mark), |mark| {
                        Some(mark.next(question_marks))
                    });
                    MARK.repeat(marks.take(3).position(|mark| mark == wanted)?)
                }
            };
            let (row, col) = layout.grid().row_col(play.index());
            let [x, y] = [col, row].map(|at| at as i16 * SQUARE + SQUARE / 2);
            inputs.extend(actions.into_iter().map(|action| Input { milliseconds, action, x, y }));
            game.apply(play, question_marks).ok()?;
        }
        let notes = ["Program: Flipmine", concat!("Version: ", env!("CARGO_PKG_VERSION")), "Mode: Classic"];
        Some(Self { layout, question_marks, inputs, notes: notes.map(String::from).into() })
    }
}
