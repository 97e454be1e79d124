//! The offer of a guided game, that game, and the drills.

use mines::{Game, Generator, SpecialGame, Status};
use rand::Rng;

use super::on_demand::OnDemand;
use super::{Change, Controller, Job};
use crate::learning::guide::{self, Guidance};
use crate::learning::{Attempt, Drill, Lesson, Progress};

/// On a larger board the search for needless guesses would keep the processor busy for seconds after every game.
const MOST_CARDS_SEARCHED: usize = 2500;

#[derive(Default)]
pub struct Learning {
    pub offers_guide: bool,
    has_read_a_number: bool,
    guidance: Option<Guidance>,
    pub progress: OnDemand<Progress>,
    lesson: Option<Lesson>,
    attempt: Option<Attempt>,
}

impl Controller {
    pub fn offers_guide(&self) -> bool {
        self.learning.offers_guide
    }

    /// Saves the progress though it is empty, because the guide is offered only while nothing has been saved.
    pub fn decline_guide(&mut self) {
        self.learning.offers_guide = false;
        self.read_progress();
        self.learning.progress.has_changed = true;
    }

    pub fn start_guide(&mut self) {
        self.learning.has_read_a_number = false;
        self.stop_watching();
        if let Some(game) = guide::game() {
            self.connector.begin(game);
            self.connector.mark_assisted();
        }
    }

    /// Goes on from the step that only explains.
    pub fn go_on_with_guide(&mut self) {
        self.learning.has_read_a_number = true;
        self.refresh_guidance();
    }

    pub fn guidance(&self) -> Option<&Guidance> {
        self.learning.guidance.as_ref().filter(|_| !self.connector.paused())
    }

    pub(super) fn refresh_guidance(&mut self) {
        let game = self.connector.game();
        let is_guided = game.special() == Some(SpecialGame::Guide)
            && game.status() == Status::Playing
            && self.shows_own_game();
        self.learning.offers_guide &= game.moves().is_empty() && game.special().is_none();
        self.learning.guidance = is_guided.then(|| guide::guidance(game, self.learning.has_read_a_number));
        self.report(Change::Hint);
    }

    /// `None` until [`Self::read_progress`].
    pub fn progress(&self) -> Option<&Progress> {
        self.learning.progress.get()
    }

    pub fn read_progress(&mut self) {
        self.change_progress(|_, _| ());
    }

    pub fn lesson(&self) -> Option<Lesson> {
        self.learning.lesson
    }

    /// `None` while a drill is being looked for.
    pub fn attempt(&self) -> Option<&Attempt> {
        self.learning.attempt.as_ref()
    }

    pub fn start_drill(&mut self, lesson: Lesson) {
        let (own, seed) = self
            .change_progress(|progress, generator| {
                (progress.own_drills().first().cloned(), generator.next_u64())
            })
            .unwrap_or_default();
        (self.learning.lesson, self.learning.attempt) = (Some(lesson), None);
        let find = move || if lesson == Lesson::OwnGuesses { own } else { lesson.find_drill(seed) };
        self.jobs.start(Job::Drill, find, |this, drill| {
            this.learning.attempt = drill.map(Attempt::new);
            this.report(Change::Learning);
        });
    }

    pub fn work_on_drill(&mut self, work: impl FnOnce(&mut Attempt)) {
        let (Some(lesson), Some(attempt)) = (self.learning.lesson, &mut self.learning.attempt) else {
            return;
        };
        let was_done = attempt.is_done();
        work(attempt);
        if attempt.is_done() && !was_done {
            self.learning
                .progress
                .change(|progress, _| progress.finish(lesson, &attempt.drill, attempt.is_clean));
        }
        self.report(Change::Learning);
    }

    /// Keeps the positions of a finished game in which the player guessed needlessly.
    pub(super) fn collect_needless_guesses(&mut self, game: Game) {
        // A demonstration is not saved, and a visitor's slips are no lesson for the next visitor.
        if self.saving.is_none()
            || self.kiosk_rules().idle_reset.is_some()
            || game.grid().cards() > MOST_CARDS_SEARCHED
        {
            return;
        }
        let search = move || Drill::from_needless_guesses(game.restarted(), game.moves());
        self.jobs.start(Job::OwnDrills, search, |this, drills| {
            for drill in drills {
                this.change_progress(|progress, _| progress.add_own_drill(drill));
            }
        });
    }

    fn change_progress<R>(&mut self, change: impl FnOnce(&mut Progress, &mut Generator) -> R) -> Option<R> {
        if self.progress().is_none() {
            self.learning.progress = self.load_or(|_| Progress::default());
        }
        self.report(Change::Learning);
        self.learning.progress.change(change)
    }
}
