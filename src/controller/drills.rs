//! The lessons, the drill on show, and the drills that come from the player's own games.

use std::path::Path;

use mines::{Game, Generator};
use rand::Rng;

use super::job::{Job, Workers};
use super::on_demand::OnDemand;
use super::{Change, Outbox};
use crate::learning::{Attempt, Drill, Lesson, Progress};
use crate::store::Request;

/// On a larger board the search for needless guesses would keep the processor busy for seconds after every game.
const MOST_CARDS_SEARCHED: usize = 2500;

pub struct Drills {
    progress: OnDemand<Progress>,
    lesson: Option<Lesson>,
    attempt: Option<Attempt>,
    finding_drill: Job<Option<Drill>>,
    searching_game: Job<Vec<Drill>>,
    outbox: Outbox,
}

impl Drills {
    pub fn new(outbox: &Outbox, workers: &Workers) -> Self {
        Self {
            progress: OnDemand::default(),
            lesson: None,
            attempt: None,
            finding_drill: workers.job(),
            searching_game: workers.job(),
            outbox: outbox.clone(),
        }
    }

    /// Reads the progress, unless it has been read already. Nothing else here has any effect before that.
    pub fn load(&mut self, folder: Option<&Path>, seed: impl FnOnce() -> u64) {
        if self.progress().is_none() {
            self.progress = OnDemand::load(folder, seed(), &self.outbox, |_| Progress::default());
            self.outbox.changed(Change::Drills);
        }
    }

    pub fn progress(&self) -> Option<&Progress> {
        self.progress.get()
    }

    pub fn lesson(&self) -> Option<Lesson> {
        self.lesson
    }

    /// `None` while a drill is being looked for.
    pub fn attempt(&self) -> Option<&Attempt> {
        self.attempt.as_ref()
    }

    pub fn start(&mut self, lesson: Lesson) {
        let pick = |progress: &mut Progress, generator: &mut Generator| {
            (progress.own_drills().first().cloned(), generator.next_u64())
        };
        let (own, seed) = self.progress.change(pick).unwrap_or_default();
        (self.lesson, self.attempt) = (Some(lesson), None);
        self.finding_drill
            .start(move || if lesson == Lesson::OwnGuesses { own } else { lesson.find_drill(seed) });
        self.outbox.changed(Change::Drills);
    }

    pub fn work_on_drill(&mut self, work: impl FnOnce(&mut Attempt)) {
        let (Some(lesson), Some(attempt)) = (self.lesson, &mut self.attempt) else { return };
        let was_done = attempt.is_done();
        work(attempt);
        if attempt.is_done() && !was_done {
            self.progress.change(|progress, _| progress.finish(lesson, &attempt.drill, attempt.is_clean));
        }
        self.outbox.changed(Change::Drills);
    }

    /// Looks for the positions of a finished game in which the player guessed needlessly.
    pub fn search(&mut self, game: Game) {
        if game.grid().cards() <= MOST_CARDS_SEARCHED {
            self.searching_game.start(move || Drill::from_needless_guesses(&game));
        }
    }

    /// `folder` and `seed` are for reading the progress, if there are new drills to add to it.
    pub fn take_answers(&mut self, folder: Option<&Path>, seed: impl FnOnce() -> u64) {
        if let Some(drill) = self.finding_drill.take_answer() {
            self.attempt = drill.map(Attempt::new);
            self.outbox.changed(Change::Drills);
        }
        if let Some(drills) = self.searching_game.take_answer().filter(|drills| !drills.is_empty()) {
            self.load(folder, seed);
            self.progress
                .change(|progress, _| drills.into_iter().for_each(|drill| progress.add_own_drill(drill)));
            self.outbox.changed(Change::Drills);
        }
    }

    pub fn save_even_if_empty(&mut self) {
        self.progress.mark_changed();
    }

    pub fn take_unsaved(&mut self, request: &mut Request) {
        request.learning = self.progress.take_if_changed();
    }
}
