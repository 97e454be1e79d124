//! Turns a game's moves into classic mouse inputs, whatever device and rules the game was played with.
//! It simulates the game as it goes, and keeps each real input that has the same effect under the classic rules.

use std::collections::BTreeSet;

use mines::Button::{Left, Middle, Right};
use mines::{Flood, Game, Grid, Mark, Mouse, Move, Status};

use super::mouse_log::Step;
use super::{Action, Input, SQUARE};

pub(super) const TURN: [Action; 2] = [Action::Press(Left), Action::Release(Left)];
const MARK: [Action; 2] = [Action::Press(Right), Action::Release(Right)];
/// The left button goes down first, so that the right one marks nothing.
pub(super) const CHORD: [Action; 4] =
    [Action::Press(Left), Action::Press(Right), Action::Release(Right), Action::Release(Left)];

pub(super) fn middle_of(card: usize, grid: Grid) -> [i16; 2] {
    let (row, col) = grid.row_col(card);
    [col, row].map(|at| at as i16 * SQUARE + SQUARE / 2)
}

struct InputSynthesizer {
    game: Game,
    question_marks: bool,
    mouse: Mouse,
    inputs: Vec<Input>,
}

/// Inputs that make `moves` from `start` at the given times. The real inputs in `steps` are kept where possible.
pub fn synthesize_inputs(
    start: Game,
    question_marks: bool,
    moves: &[(Move, u32)],
    steps: &[Step],
) -> Vec<Input> {
    let groups = with_flags_taken_off(start.clone(), moves);
    let game = start.with_flood(Flood::StopsAtFlags);
    let mut synthesizer =
        InputSynthesizer { game, question_marks, mouse: Mouse::default(), inputs: Vec::new() };
    let mut written = 0;
    for Step { input, made } in steps {
        let [start, end] = [made.start, made.end].map(|index| index.clamp(written, moves.len()));
        synthesizer.invent(&groups[written..start].concat());
        synthesizer.follow(*input, &groups[start..end].concat());
        written = end;
    }
    synthesizer.invent(&groups[written..].concat());
    synthesizer.inputs
}

/// For each move, a group that first removes any flags that its flood went through, since a classic flood stops there.
fn with_flags_taken_off(mut game: Game, moves: &[(Move, u32)]) -> Vec<Vec<(Move, u32)>> {
    let mut flagged = BTreeSet::new();
    let group = |&(play, milliseconds): &(Move, u32)| {
        let changes = game.apply(play, false).unwrap_or_default();
        // A losing chord needs its wrong flags, and loses by either rule.
        let flooded =
            changes.turned.iter().filter(|card| flagged.contains(*card) && game.status() != Status::Lost);
        let taken_off = flooded.map(|&card| Move::SetMark(card, Mark::None));
        let group = taken_off.chain([play]).map(|play| (play, milliseconds)).collect();
        for card in changes.marked {
            if game.cards()[card].mark == Mark::Flag {
                flagged.insert(card)
            } else {
                flagged.remove(&card)
            };
        }
        group
    };
    moves.iter().map(group).collect()
}

impl InputSynthesizer {
    fn follow(&mut self, input: Input, made: &[(Move, u32)]) {
        let is_possible = match input.action {
            Action::Press(button) => !self.mouse.is_down(button),
            Action::Release(button) => self.mouse.is_down(button),
            Action::Move => true,
            Action::ToggleQuestionMarks => false,
        };
        let is_just = |play: Option<Move>| made.iter().map(|&(play, _)| play).eq(play);
        let chord = input.card(self.game.grid()).map(Move::Chord);
        if is_possible && is_just(self.effect_of(input)) {
            self.write(input);
        } else if is_possible && input.action == Action::Release(Left) && chord.is_some() && is_just(chord) {
            // A plain left click made a chord. The classic rules need the right button for that, so it is added.
            CHORD[1..].iter().for_each(|&action| self.write(Input { action, ..input }));
        } else {
            if is_possible && input.action == Action::Release(Left) && !made.is_empty() {
                self.take_back_left_press();
            }
            if is_possible {
                self.let_go(input.milliseconds);
            }
            self.invent(made);
            // An unfinished game lasts until its last input, so a dropped input is replaced by a pointer move.
            if self.inputs.last().is_none_or(|last| last.milliseconds < input.milliseconds) {
                self.write(Input { action: Action::Move, ..input });
            }
        }
    }

    /// The move that the input would add to the game.
    fn effect_of(&self, input: Input) -> Option<Move> {
        let play = input.action.on(&mut self.mouse.clone(), input.card(self.game.grid()))?;
        self.game.targets(play).ok()?;
        Some(match play {
            Move::Mark(card) => Move::SetMark(card, self.game.cards()[card].mark.next(self.question_marks)),
            other => other,
        })
    }

    /// Makes up inputs for the moves, as clicks in the middle of each card.
    fn invent(&mut self, moves: &[(Move, u32)]) {
        for &(play, milliseconds) in moves {
            let actions = match play {
                Move::Turn(_) => TURN.to_vec(),
                Move::Chord(_) => CHORD.to_vec(),
                Move::Mark(_) => MARK.to_vec(),
                Move::SetMark(card, wanted) => {
                    let present = Some(self.game.cards()[card].mark);
                    let marks = std::iter::successors(present, |mark| Some(mark.next(self.question_marks)));
                    MARK.repeat(marks.take(3).position(|mark| mark == wanted).unwrap_or(0))
                }
            };
            let [x, y] = middle_of(play.index(), self.game.grid());
            self.let_go(milliseconds);
            actions.into_iter().for_each(|action| self.write(Input { milliseconds, action, x, y }));
        }
    }

    /// For a click that is written as other clicks, such as one in flag mode, which would otherwise count twice.
    fn take_back_left_press(&mut self) {
        let last = self.inputs.iter_mut().rfind(|input| input.action != Action::Move);
        if let Some(press) = last.filter(|input| input.action == Action::Press(Left)) {
            press.action = Action::Move;
            self.mouse.release(Left, None);
        }
    }

    /// Releases the buttons off the board, where that does nothing, and puts the pointer back.
    fn let_go(&mut self, milliseconds: u32) {
        for button in [Left, Right, Middle] {
            if let Some(&last) = self.inputs.last().filter(|_| self.mouse.is_down(button)) {
                self.write(Input { milliseconds, action: Action::Release(button), x: -1, y: -1 });
                self.write(Input { milliseconds, action: Action::Move, ..last });
            }
        }
    }

    fn write(&mut self, input: Input) {
        if let Some(play) = input.action.on(&mut self.mouse, input.card(self.game.grid())) {
            _ = self.game.apply(play, self.question_marks);
        }
        let earliest = self.inputs.last().map_or(0, |last| last.milliseconds);
        self.inputs.push(Input { milliseconds: input.milliseconds.max(earliest), ..input });
    }
}
