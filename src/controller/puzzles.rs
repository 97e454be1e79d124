//! The run of puzzles: which comes next, and what an answer does to the rating or the streak.

use std::path::Path;

use super::job::{Job, Workers};
use super::on_demand::OnDemand;
use super::{Change, Outbox, Solving};
use crate::learning::Lesson;
use crate::learning::puzzles::{Puzzle, PuzzleProgress};
use crate::store::Request;

pub struct Puzzles {
    progress: OnDemand<PuzzleProgress>,
    /// How many the streak has solved. `None` while the puzzles are rated.
    streak: Option<u32>,
    /// Whether the puzzle on the table was answered rightly, once that has been counted.
    counted: Option<bool>,
    /// What that answer did to the rating.
    gain: i32,
    /// The next puzzle is made while the player reads about the last, and waits here until it is asked for.
    making: Job<Puzzle>,
    made: Option<Puzzle>,
    is_wanted: bool,
    outbox: Outbox,
}

impl Puzzles {
    pub fn new(outbox: &Outbox, workers: &Workers) -> Self {
        let progress = OnDemand::default();
        Self {
            progress,
            streak: None,
            counted: None,
            gain: 0,
            making: workers.job(),
            made: None,
            is_wanted: false,
            outbox: outbox.clone(),
        }
    }

    /// Reads the progress, unless it has been read already. Nothing else here has any effect before that.
    pub fn load(&mut self, folder: Option<&Path>, seed: impl FnOnce() -> u64) {
        if self.progress().is_none() {
            self.progress = OnDemand::load(folder, seed(), &self.outbox, |_| PuzzleProgress::default());
            self.outbox.changed(Change::Puzzles);
        }
    }

    pub fn progress(&self) -> Option<&PuzzleProgress> {
        self.progress.get()
    }

    pub fn streak(&self) -> Option<u32> {
        self.streak
    }

    pub fn gain(&self) -> i32 {
        self.gain
    }

    pub fn start(&mut self, is_streak: bool) {
        // The puzzle that is still on the table belongs to the other mode, and no longer counts.
        (self.streak, self.counted, self.is_wanted) = (is_streak.then_some(0), Some(true), true);
        self.make(self.streak);
    }

    /// After the mistake that ended a streak, it begins another. An unanswered puzzle cannot be skipped.
    pub fn ask_for_next(&mut self) {
        self.is_wanted |= self.counted.is_some();
    }

    /// The puzzle that was asked for, once it is made.
    pub fn take_puzzle(&mut self) -> Option<Puzzle> {
        self.made = self.making.take_answer().or(self.made.take());
        let puzzle = self.made.take_if(|_| self.is_wanted)?;
        self.streak = self.streak.map(|solved| if self.counted == Some(true) { solved } else { 0 });
        (self.counted, self.gain, self.is_wanted) = (None, 0, false);
        Some(puzzle)
    }

    /// Counts the answer to the puzzle on the table, once.
    pub fn follow(&mut self, solving: &Solving) {
        let Some(is_right) = solving.is_right().filter(|_| self.counted.is_none()) else { return };
        (self.counted, self.streak) =
            (Some(is_right), self.streak.map(|solved| solved + u32::from(is_right)));
        let count = |progress: &mut PuzzleProgress, _: &mut _| {
            let rating = progress.rating;
            match self.streak {
                Some(solved) => progress.best_streak = progress.best_streak.max(solved),
                None => progress.rate(solving.puzzle(), is_right),
            }
            let note = if is_right { PuzzleProgress::note_success } else { PuzzleProgress::note_miss };
            solving.puzzle().lesson.into_iter().for_each(|lesson| note(progress, lesson));
            progress.rating - rating
        };
        self.gain = self.progress.change(count).unwrap_or_default();
        self.make(self.streak.map(|solved| if is_right { solved } else { 0 }));
        self.outbox.changed(Change::Puzzles);
    }

    /// Takes the lessons of the mistakes in one of the player's games.
    pub fn note_misses(&mut self, lessons: &[Lesson]) {
        self.progress.change(|progress, _| lessons.iter().for_each(|&lesson| progress.note_miss(lesson)));
    }

    pub fn take_unsaved(&mut self, request: &mut Request) {
        request.puzzles = self.progress.take_if_changed();
    }

    fn make(&mut self, streak: Option<u32>) {
        let wanted = self.progress.change(|progress, generator| match streak {
            Some(solved) => PuzzleProgress::request_in_a_streak(solved, generator),
            None => progress.request(generator),
        });
        self.made = None;
        wanted.into_iter().for_each(|wanted| self.making.start(move || Puzzle::make(wanted)));
    }
}
