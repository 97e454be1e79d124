//! What the real mouse did in a game, and which of the game's moves came of it.

use std::ops::Range;

use mines::{Grid, Move, Snapshot};

use super::synthesizer::{CHORD, TURN, middle_of};
use super::{Action, Input};

/// The path is sampled this often. Playback glides between the samples.
const SAMPLE_MS: u32 = 40;
/// About a quarter of an hour of steady movement. A longer game goes on with its clicks, and at last with its moves alone.
const LONGEST_PATH: usize = 20_000;
const MOST_STEPS: usize = 60_000;

#[derive(Clone, Debug)]
pub struct Step {
    pub input: Input,
    /// The moves that it made, as indices into the game's.
    pub made: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct MouseLog {
    steps: Vec<Step>,
    /// The last step asked for a move, which has not been made yet.
    awaits_move: bool,
}

impl MouseLog {
    /// A saved game has lost the pointer's path, but knows its wasted clicks.
    pub fn of_saved(saved: &Snapshot) -> Self {
        let mut log = Self::default();
        for click in &saved.wasted {
            log.add_wasted(click.play, saved.game.grid(), click.moves, click.milliseconds);
        }
        log
    }

    /// `moves` is how many the game has had so far.
    pub fn add(&mut self, input: Input, moves: usize, asks_for_move: bool) {
        let Input { milliseconds, action, x, y } = input;
        let adds_to_the_path = self.steps.last().map_or(milliseconds > 0, |Step { input: last, .. }| {
            milliseconds.saturating_sub(last.milliseconds) >= SAMPLE_MS && (last.x, last.y) != (x, y)
        });
        let is_kept = match action {
            Action::Move => adds_to_the_path && self.steps.len() < LONGEST_PATH,
            _ => self.steps.len() < MOST_STEPS,
        };
        self.steps.extend(is_kept.then_some(Step { input, made: moves..moves }));
        self.awaits_move = is_kept && asks_for_move;
    }

    /// Notes a turn or a chord that changed nothing. One from a key or a finger is written as the click it stands for.
    pub fn add_wasted(&mut self, play: Move, grid: Grid, moves: usize, milliseconds: u32) {
        if !self.awaits_move {
            let [x, y] = middle_of(play.index(), grid);
            for &action in if matches!(play, Move::Chord(_)) { &CHORD[..] } else { &TURN } {
                self.add(Input { milliseconds, action, x, y }, moves, false);
            }
        }
    }

    /// Call it after every move, with the game's new count of moves and its clock. If the last step asked for a move,
    /// it has made this one.
    pub fn credit(&mut self, moves: usize, milliseconds: u32) {
        if let Some(last) = self.steps.last_mut().filter(|_| std::mem::take(&mut self.awaits_move)) {
            (last.made.end, last.input.milliseconds) = (moves, milliseconds);
        }
    }

    /// Forgets everything from the step that made a move beyond the first `moves`.
    pub fn cut_back_to(&mut self, moves: usize) {
        self.steps.truncate(self.steps.iter().take_while(|step| step.made.end <= moves).count());
    }

    pub(super) fn steps(&self) -> &[Step] {
        &self.steps
    }
}
