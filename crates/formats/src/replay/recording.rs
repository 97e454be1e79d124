//! Makes a replay from a game played in Flipmine, and converts any replay to the classic rules.

use mines::{Flood, Mark, Move, Snapshot};

use super::synthesizer::synthesize_inputs;
use super::{Mode, MouseLog, Notes, Outcome, Replay, StatedResult, Step};

impl Replay {
    /// `None` until the bombs are placed. Moves that were undone are not in it.
    pub fn of(played: &Snapshot, mouse_log: &MouseLog) -> Option<Self> {
        let (layout, moves) = (played.game.layout()?.clone(), played.game.moves());
        let question_marks = moves.iter().any(|play| matches!(play, Move::SetMark(_, Mark::Question)));
        let moves: Vec<_> = moves.iter().copied().zip(played.move_times.iter().copied()).collect();
        let inputs = synthesize_inputs(played.game.restarted(), question_marks, &moves, mouse_log.steps());
        let mut notes = Notes::default();
        notes.add(Notes::PROGRAM, Notes::OUR_PROGRAM);
        notes.add("Version", env!("CARGO_PKG_VERSION").as_bytes());
        notes.set_mode(Mode::of(played));
        let (flood, claim) = (Flood::StopsAtFlags, StatedResult::default());
        Some(Self { layout, question_marks, click_chords: false, flood, inputs, notes, claim })
    }

    /// The same game with floods that stop at flags, no chord from a plain click, and no inputs after its end.
    pub fn by_the_classic_rules(&self, question_marks: bool) -> Self {
        let outcome = Outcome::of(self);
        let plain = |play| match play {
            Move::SetMark(card, Mark::Question) if !question_marks => Move::SetMark(card, Mark::None),
            other => other,
        };
        let moves: Vec<_> = outcome.moves.iter().map(|made| (plain(made.play), made.milliseconds)).collect();
        let steps: Vec<Step> = (0..outcome.inputs)
            .map(|index| Step {
                input: self.inputs[index],
                made: outcome.moves_within(index)..outcome.moves_within(index + 1),
            })
            .collect();
        let inputs = synthesize_inputs(self.start(), question_marks, &moves, &steps);
        Self { question_marks, click_chords: false, flood: Flood::StopsAtFlags, inputs, ..self.clone() }
    }
}
