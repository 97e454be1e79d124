//! A game under review. It leads the replay to each notable move, and has the solver explain it.

use std::sync::Arc;
use std::time::Duration;

use formats::replay::Replay;
use mines::{Move, Status};
use review::{Moment, Remark, Review, Verdict};

use super::{Commentary, Watching};
use crate::controller::job::{Job, Workers};
use crate::controller::{Change, Outbox};

pub struct Reviewing {
    watching: Watching,
    review: Option<Review>,
    /// A place in the review's moments. Its commentary may still be on the way.
    chosen: Option<usize>,
    commentary: Option<Commentary>,
    /// The player is looking for a better move than the chosen one.
    is_retrying: bool,
    judging: Job<Review>,
    /// The judging goes on only while this lives.
    _cancel_on_drop: Arc<()>,
    explaining: Job<Option<Commentary>>,
    outbox: Outbox,
}

impl Reviewing {
    /// A loss opens at its fatal move. Any other game plays from its start.
    pub(super) fn new(replay: Replay, now: Duration, outbox: &Outbox, workers: &Workers) -> Self {
        let (mut watching, mut judging) = (Watching::new(replay.clone(), now, outbox), workers.job());
        let (outcome, interest) = (watching.outcome().clone(), Arc::new(()));
        if outcome.status == Status::Lost {
            watching.stop_before(outcome.moves.len() - 1);
        }
        let wanted = Arc::downgrade(&interest);
        judging.start(move || Review::of(&replay, &outcome, || wanted.strong_count() > 0));
        Self {
            watching,
            review: None,
            chosen: None,
            commentary: None,
            is_retrying: false,
            judging,
            _cancel_on_drop: interest,
            explaining: workers.job(),
            outbox: outbox.clone(),
        }
    }

    pub fn watching(&self) -> &Watching {
        &self.watching
    }

    /// `None` until the game has been judged.
    pub fn review(&self) -> Option<&Review> {
        self.review.as_ref()
    }

    pub fn moment(&self) -> Option<&Moment> {
        self.moments().get(self.chosen?)
    }

    pub fn commentary(&self) -> Option<&Commentary> {
        self.commentary.as_ref()
    }

    pub fn is_retrying(&self) -> bool {
        self.is_retrying
    }

    pub fn can_retry(&self) -> bool {
        !self.is_retrying && self.moment().is_some_and(Moment::is_a_mistake)
    }

    /// The bombs that lost the game, while the replay stands just before them.
    pub fn fatal_cards(&self) -> Vec<usize> {
        let (outcome, watching) = (self.watching.outcome(), &self.watching);
        let is_there =
            watching.moves_made() + 1 == outcome.moves.len() && !watching.is_playing() && !self.is_retrying;
        let cards = if is_there { outcome.game.cards() } else { &[] };
        (0..cards.len()).filter(|&card| cards[card].fatal).collect()
    }

    /// Playing on, or going elsewhere, leaves the chosen moment.
    pub fn control_replay(&mut self, control: impl FnOnce(&mut Watching)) {
        let place = |watching: &Watching| (watching.moves_made(), watching.is_playing());
        let before = place(&self.watching);
        control(&mut self.watching);
        if place(&self.watching) != before {
            self.dismiss();
        }
    }

    /// Goes to the next notable move, or to the end if there is none.
    pub fn next_moment(&mut self) {
        let ahead = self.moments().partition_point(|moment| moment.index() < self.watching.moves_made());
        self.go_to(Some(self.chosen.map_or(ahead, |chosen| chosen + 1)), self.watching.length());
    }

    /// Goes to the last notable move before this point, or to the start if there is none.
    pub fn previous_moment(&mut self) {
        let behind = self.moments().partition_point(|moment| moment.index() < self.watching.moves_made());
        self.go_to(self.chosen.unwrap_or(behind).checked_sub(1), Duration::ZERO);
    }

    /// Says the next thing there is to say. That is the fatal move's verdict if no move is chosen.
    pub fn go_on(&mut self) {
        if self.is_retrying {
            self.explain(Commentary::at_last_remark);
        } else if let Some(commentary) = &mut self.commentary {
            commentary.go_on();
            self.follow_commentary();
        } else if self.watching.outcome().status == Status::Lost {
            self.go_to(self.moments().len().checked_sub(1), self.watching.length());
        }
    }

    pub fn retry(&mut self) {
        if let Some(index) = self.moment().filter(|_| self.can_retry()).map(|moment| moment.judgement.index) {
            self.explaining.cancel();
            (self.is_retrying, self.commentary) = (true, None);
            self.watching.stop_before(index);
            self.outbox.changed(Change::Hint);
        }
    }

    /// Judges a move in place of the mistake. No card turns.
    pub(super) fn attempt(&mut self, play: Move) {
        if self.is_retrying && matches!(play, Move::Turn(_) | Move::Chord(_)) {
            let game = self.watching.connector().game().clone();
            self.explaining.start(move || {
                let (judgement, remark) = Remark::on_attempt(game, play)?;
                Commentary::new(judgement, vec![remark])
            });
        }
    }

    /// Goes back from a retry to its verdict, and from anything else to the game's summary.
    pub fn go_back(&mut self) {
        if self.is_retrying { self.explain(|commentary| commentary) } else { self.dismiss() }
    }

    pub(super) fn take_answers(&mut self) {
        if let Some(review) = self.judging.take_answer() {
            self.review = Some(review);
            self.outbox.changed(Change::Replay);
            self.outbox.changed(Change::ReplayDetails);
        }
        if let Some(commentary) = self.explaining.take_answer().flatten() {
            self.is_retrying &= !matches!(commentary.judgement.verdict, Verdict::Safe | Verdict::Forced);
            self.commentary = Some(commentary);
            self.follow_commentary();
        }
    }

    fn moments(&self) -> &[Moment] {
        self.review().map_or(&[], |review| &review.moments)
    }

    fn go_to(&mut self, moment: Option<usize>, otherwise: Duration) {
        if self.review.is_none() {
            return;
        }
        self.watching.pause();
        self.chosen = moment.filter(|&moment| moment < self.moments().len());
        if self.chosen.is_some() {
            self.explain(|commentary| commentary);
        } else {
            self.dismiss();
            self.watching.seek(otherwise);
        }
    }

    /// The board stays as it is until the words are ready, so that the two change together.
    fn explain(&mut self, open: fn(Commentary) -> Commentary) {
        let Some(&moment) = self.moment() else { return };
        let game = self.watching.outcome().game.clone();
        self.is_retrying = false;
        self.explaining.start(move || Commentary::new(moment.judgement, moment.remarks(&game)).map(open));
    }

    fn follow_commentary(&mut self) {
        self.commentary.iter().for_each(|commentary| self.watching.stop_before(commentary.remark().moves));
        self.outbox.changed(Change::Hint);
    }

    fn dismiss(&mut self) {
        self.explaining.cancel();
        (self.chosen, self.commentary, self.is_retrying) = (None, None, false);
        self.outbox.changed(Change::Hint);
    }
}
