//! The player's rating, and the choice of the next puzzle.

use std::collections::BTreeMap;

use mines::Generator;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::{Puzzle, PuzzleRequest};
use crate::learning::Lesson;

const FIRST_RATING: i32 = 800;
const RATINGS: std::ops::RangeInclusive<i32> = 100..=3000;
/// As in chess, a lead of this many points makes the odds ten to one.
const TEN_TO_ONE: f64 = 400.0;
/// The odds of solving a puzzle that is chosen for the player.
const WISHED_ODDS: f64 = 3.0;
/// The most that one answer can move a new rating, and a settled one.
const FIRST_STEP: f64 = 480.0;
const LEAST_STEP: f64 = 40.0;
/// A streak begins at this difficulty, and each puzzle is so much harder than the last.
const STREAK_START: f64 = 450.0;
const STREAK_RISE: f64 = 70.0;
/// A miss makes a lesson due for this many solved puzzles, up to a limit.
const DUE_AFTER_A_MISS: u8 = 2;
const MOST_DUE: u8 = 6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct PuzzleProgress {
    pub rating: i32,
    pub best_streak: u32,
    /// How often a right answer has followed a wrong one, or a wrong one a right. Until they begin to alternate, the
    /// rating is far from the truth and has to move fast.
    turns: u32,
    last_was_wrong: bool,
    due: BTreeMap<Lesson, u8>,
}

impl Default for PuzzleProgress {
    fn default() -> Self {
        Self { rating: FIRST_RATING, best_streak: 0, turns: 0, last_was_wrong: false, due: BTreeMap::new() }
    }
}

impl PuzzleProgress {
    /// Every other puzzle is about a lesson that is due, while there is one.
    pub fn request(&self, generator: &mut Generator) -> PuzzleRequest {
        let due = Vec::from_iter(self.due.iter().flat_map(|(&lesson, &times)| vec![lesson; times.into()]));
        let lesson = due.choose(generator).copied().filter(|_| generator.random());
        PuzzleRequest {
            difficulty: f64::from(self.rating) - TEN_TO_ONE * WISHED_ODDS.log10(),
            lesson,
            seed: generator.next_u64(),
        }
    }

    pub fn request_in_a_streak(solved: u32, generator: &mut Generator) -> PuzzleRequest {
        PuzzleRequest {
            difficulty: STREAK_START + STREAK_RISE * f64::from(solved),
            lesson: None,
            seed: generator.next_u64(),
        }
    }

    pub fn rate(&mut self, puzzle: &Puzzle, is_right: bool) {
        self.turns = self
            .turns
            .saturating_add((std::mem::replace(&mut self.last_was_wrong, !is_right) == is_right).into());
        let expected = 1.0 / (1.0 + 10_f64.powf((puzzle.difficulty - f64::from(self.rating)) / TEN_TO_ONE));
        let step = LEAST_STEP.max(FIRST_STEP / (1.0 + 0.6 * f64::from(self.turns)));
        self.set_rating(self.rating + (step * (f64::from(is_right) - expected)).round() as i32);
    }

    pub fn note_miss(&mut self, lesson: Lesson) {
        let due = self.due.entry(lesson).or_default();
        *due = due.saturating_add(DUE_AFTER_A_MISS).min(MOST_DUE);
    }

    pub fn note_success(&mut self, lesson: Lesson) {
        self.due.entry(lesson).and_modify(|due| *due = due.saturating_sub(1));
        self.due.retain(|_, due| *due > 0);
    }

    pub fn is_possible(&self) -> bool {
        RATINGS.contains(&self.rating)
    }

    /// Merges in what another running copy of the game did between `before` and `now`.
    pub fn with_changes(&self, before: &Self, now: &Self) -> Self {
        let mut merged = Self { best_streak: self.best_streak.max(now.best_streak), ..now.clone() };
        merged.set_rating(self.rating + now.rating - before.rating);
        merged
    }

    fn set_rating(&mut self, rating: i32) {
        self.rating = rating.clamp(*RATINGS.start(), *RATINGS.end());
    }
}
