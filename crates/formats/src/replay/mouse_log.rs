//! What the real mouse did in a game, and which of the game's moves came of it.

use std::ops::Range;

use super::{Action, Input};

/// The path is sampled this often. Playback glides between the samples.
const SAMPLE_MS: u32 = 40;
/// About a quarter of an hour of steady movement. A longer game goes on with its moves alone.
const MOST_STEPS: usize = 20_000;

#[derive(Clone, Debug)]
pub struct Step {
    pub input: Input,
    /// The moves that it made, as indices into the game's.
    pub made: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct MouseLog(Vec<Step>);

impl MouseLog {
    pub fn add(&mut self, step: Step) {
        let Input { milliseconds, action, x, y } = step.input;
        let adds_to_the_path = self.0.last().map_or(milliseconds > 0, |Step { input: last, .. }| {
            milliseconds.saturating_sub(last.milliseconds) >= SAMPLE_MS && (last.x, last.y) != (x, y)
        });
        if self.0.len() < MOST_STEPS && (action != Action::Move || adds_to_the_path) {
            self.0.push(step);
        }
    }

    /// Forgets everything from the step that made a move beyond the first `moves`.
    pub fn cut_back_to(&mut self, moves: usize) {
        self.0.truncate(self.0.iter().take_while(|step| step.made.end <= moves).count());
    }

    pub(super) fn steps(&self) -> &[Step] {
        &self.0
    }
}
