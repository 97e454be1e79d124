//! Reviews a game of Minesweeper: a verdict for each move, the moments worth a second look, and the figures that
//! players compare. docs/review.md defines them all.

mod figures;
mod habits;
mod judge;
mod moments;
mod remarks;
#[cfg(test)]
mod tests;

pub use figures::{Clicks, Figures, zini_clicks};
use formats::replay::{Outcome, Replay};
pub use habits::{Cost, Habit, Takeaways};
pub use judge::{Judge, Judgement, Loss, Proof, Verdict};
use mines::Status;
pub use moments::{Moment, MomentKind, Pause};
pub use remarks::{Remark, RemarkKind};

#[derive(Clone, Debug)]
pub struct Review {
    /// Each click or chord that turned cards over, after the first.
    pub moves: Vec<Judgement>,
    /// In the order of the game.
    pub moments: Vec<Moment>,
    /// The longest gap between two moves, and the move that ended it.
    pub longest_pause: Option<(Pause, Judgement)>,
    pub loss: Option<Loss>,
    pub figures: Figures,
}

impl Review {
    /// `go_on` is asked before each move, and ends the judging by returning false.
    pub fn of(replay: &Replay, outcome: &Outcome, go_on: impl Fn() -> bool) -> Self {
        let plays = outcome.moves.iter().map(|made| made.play).take_while(|_| go_on());
        let moves = Judge::all(replay.start(), plays);
        let pauses = moments::pauses(replay, outcome, &moves);
        let is_lost = outcome.status == Status::Lost;
        Self {
            moments: moments::notable(&moves, &pauses, is_lost),
            longest_pause: pauses
                .into_iter()
                .zip(moves.iter().copied())
                .max_by_key(|(pause, _)| pause.milliseconds),
            loss: is_lost.then(|| Loss::by(moves.last())),
            figures: Figures::of(replay, outcome),
            moves,
        }
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.moves.iter().filter(|judged| judged.verdict == verdict).count()
    }

    /// The moves that could have gone either way.
    pub fn guesses(&self) -> usize {
        [Verdict::Forced, Verdict::Risky, Verdict::Needless].map(|verdict| self.count(verdict)).iter().sum()
    }

    pub fn judged_moves(&self) -> usize {
        self.moves.len() - self.count(Verdict::Unknown)
    }

    pub fn mistakes(&self) -> usize {
        self.moves.iter().filter(|judged| judged.verdict.is_mistake()).count()
    }

    /// The share of the judged moves that were safe or forced. `None` if no move was judged.
    pub fn accuracy(&self) -> Option<f64> {
        let judged = self.judged_moves();
        (judged > 0).then(|| (judged - self.mistakes()) as f64 / judged as f64)
    }

    /// How often the game, played this way, gets this far. `None` if any move's risk is unknown.
    pub fn survival(&self) -> Option<f64> {
        self.moves.iter().map(|judged| Some(1.0 - judged.risk?)).product()
    }
}
