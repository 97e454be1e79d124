//! The lessons, the drill on show, and the drills that come from the player's own games.

use std::path::Path;

use mines::{Game, Generator};
use rand::Rng;
use review::Judge;

use super::job::{Job, Workers};
use super::on_demand::OnDemand;
use super::{Change, Outbox};
use crate::learning::{Attempt, Drill, Example, Lesson, Progress};
use crate::store::Request;

/// On a larger board the search for needless guesses would keep the processor busy for seconds after every game.
const MOST_CARDS_SEARCHED: usize = 2500;

pub struct Drills {
    progress: OnDemand<Progress>,
    lesson: Option<Lesson>,
    attempt: Option<Attempt>,
    /// It is on show in the drill's place.
    example: Option<Example>,
    /// The game that has just ended has made a drill.
    has_new_drill: bool,
    finding_drill: Job<Option<Drill>>,
    searching_game: Job<(Vec<Drill>, Vec<Lesson>)>,
    outbox: Outbox,
}

impl Drills {
    pub fn new(outbox: &Outbox, workers: &Workers) -> Self {
        Self {
            progress: OnDemand::default(),
            lesson: None,
            attempt: None,
            example: None,
            has_new_drill: false,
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
        self.example.as_ref().map(|example| &example.attempt).or(self.attempt.as_ref())
    }

    pub fn shows_example(&self) -> bool {
        self.example.is_some()
    }

    pub fn has_new_drill(&self) -> bool {
        self.has_new_drill
    }

    /// A lesson begins with its worked example, until one of its drills has been solved.
    pub fn start(&mut self, lesson: Lesson) {
        self.lesson = Some(lesson);
        self.next_drill();
        if self.progress().is_some_and(|progress| progress.solved(lesson) == 0) {
            self.show_example();
        }
    }

    pub fn show_example(&mut self) {
        self.example = self.lesson.and_then(Example::of);
        self.outbox.changed(Change::Drills);
    }

    /// Takes the example's next step, or else that of the proof on show.
    pub fn go_on(&mut self) {
        match &mut self.example {
            Some(example) => example.go_on(),
            None => self.attempt.iter_mut().for_each(Attempt::next_step),
        }
        self.outbox.changed(Change::Drills);
    }

    pub fn next_drill(&mut self) {
        let Some(lesson) = self.lesson else { return };
        let pick = |progress: &mut Progress, generator: &mut Generator| {
            (progress.own_drills().first().cloned(), generator.next_u64())
        };
        let (own, seed) = self.progress.change(pick).unwrap_or_default();
        (self.example, self.attempt) = (None, None);
        self.finding_drill
            .start(move || if lesson == Lesson::OwnGuesses { own } else { lesson.find_drill(seed) });
        self.outbox.changed(Change::Drills);
    }

    pub fn work_on_drill(&mut self, work: impl FnOnce(&mut Attempt)) {
        let (Some(lesson), Some(attempt), None) = (self.lesson, &mut self.attempt, &self.example) else {
            return;
        };
        let was_done = attempt.is_done();
        work(attempt);
        if attempt.is_done() && !was_done {
            self.progress.change(|progress, _| progress.finish(lesson, &attempt.drill, attempt.is_clean));
        }
        self.outbox.changed(Change::Drills);
    }

    /// Looks for the mistakes in a finished game.
    pub fn search(&mut self, game: Game) {
        self.has_new_drill = false;
        self.outbox.changed(Change::Drills);
        if game.grid().cards() <= MOST_CARDS_SEARCHED {
            self.searching_game.start(move || {
                let judged = Judge::all(game.restarted(), game.moves().iter().copied());
                let missed = judged
                    .iter()
                    .filter(|judged| judged.verdict.is_mistake())
                    .filter_map(|judged| judged.proof);
                (Drill::from_needless_guesses(&game, &judged), missed.map(Lesson::on).collect())
            });
        }
    }

    /// Returns the lessons that a game's mistakes call for. `folder` and `seed` are for reading the progress, if there
    /// are new drills to add to it.
    pub fn take_answers(&mut self, folder: Option<&Path>, seed: impl FnOnce() -> u64) -> Vec<Lesson> {
        if let Some(drill) = self.finding_drill.take_answer() {
            self.attempt = drill.map(Attempt::new);
            self.outbox.changed(Change::Drills);
        }
        let (drills, missed) = self.searching_game.take_answer().unwrap_or_default();
        if !drills.is_empty() {
            self.load(folder, seed);
            self.progress
                .change(|progress, _| drills.into_iter().for_each(|drill| progress.add_own_drill(drill)));
            self.has_new_drill = true;
            self.outbox.changed(Change::Drills);
        }
        missed
    }

    pub fn save_even_if_empty(&mut self) {
        self.progress.mark_changed();
    }

    pub fn take_unsaved(&mut self, request: &mut Request) {
        request.learning = self.progress.take_if_changed();
    }
}
