//! Whose cards are on the table: the player's own, or those of a review, a position or a puzzle.

mod commentary;
mod reviewing;
mod solving;
mod study;
mod watching;

use std::time::Duration;

use formats::VisiblePosition;
use formats::replay::Replay;
use mines::{Move, Setup, SetupError};

pub use self::commentary::Commentary;
pub use self::reviewing::Reviewing;
pub use self::solving::Solving;
pub use self::study::Study;
pub use self::watching::Watching;
use crate::controller::{Change, Outbox, Workers};
use crate::learning::puzzles::Puzzle;
use crate::{Event, OperateConnector};

const TOP_SPEED: f32 = 1000.0;

/// What has happened to the view, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ViewChange {
    /// Whatever was said about the cards is out of date.
    Cards,
    /// Another game or position has come to the table.
    Board,
}

pub struct View {
    reviewing: Option<Box<Reviewing>>,
    /// It lies over the review, if there is one.
    study: Option<Box<Study>>,
    solving: Option<Box<Solving>>,
    /// It carries over from one replay to the next.
    replay_speed: f32,
    change: Option<ViewChange>,
    now: Duration,
    outbox: Outbox,
    workers: Workers,
}

impl View {
    pub fn new(outbox: &Outbox, workers: &Workers) -> Self {
        let (outbox, workers) = (outbox.clone(), workers.clone());
        Self {
            reviewing: None,
            study: None,
            solving: None,
            replay_speed: 1.0,
            change: None,
            now: Duration::ZERO,
            outbox,
            workers,
        }
    }

    pub fn shows_own_game(&self) -> bool {
        self.reviewing.is_none() && self.study.is_none() && self.solving.is_none()
    }

    /// The connector of the replay, the position or the puzzle.
    pub fn connector(&self) -> Option<&OperateConnector> {
        let studied = self.study().map(Study::connector).or(self.solving().map(Solving::connector));
        studied.or(self.watching().map(Watching::connector))
    }

    pub fn solving(&self) -> Option<&Solving> {
        self.solving.as_deref()
    }

    pub fn study(&self) -> Option<&Study> {
        self.study.as_deref()
    }

    /// Whether closing the position goes back to a review.
    pub fn is_what_if(&self) -> bool {
        self.study.is_some() && self.reviewing.is_some()
    }

    /// `None` while a position lies over it.
    pub fn reviewing(&self) -> Option<&Reviewing> {
        self.reviewing.as_deref().filter(|_| self.study.is_none())
    }

    pub fn watching(&self) -> Option<&Watching> {
        self.reviewing().map(Reviewing::watching)
    }

    pub fn is_playing(&self) -> bool {
        self.watching().is_some_and(Watching::is_playing)
    }

    /// Whether a click on a card means anything.
    pub fn takes_clicks(&self) -> bool {
        self.reviewing().is_none_or(Reviewing::is_retrying)
    }

    /// Does what the player asks of the review, if one is showing.
    pub fn control_review(&mut self, control: impl FnOnce(&mut Reviewing)) {
        if let Some(reviewing) = self.reviewing.as_mut().filter(|_| self.study.is_none()) {
            control(reviewing);
            self.note(ViewChange::Cards);
        }
    }

    pub fn control_replay(&mut self, control: impl FnOnce(&mut Watching)) {
        self.control_review(|reviewing| reviewing.control_replay(control));
    }

    pub fn set_playing(&mut self, playing: bool) {
        let now = self.now;
        if playing != self.is_playing() {
            self.control_replay(|watching| if playing { watching.play(now) } else { watching.pause() });
        }
    }

    pub fn replay_speed(&self) -> f32 {
        self.replay_speed
    }

    pub fn set_replay_speed(&mut self, speed: f32) {
        if (0.0..=TOP_SPEED).contains(&speed) {
            self.replay_speed = speed;
            self.outbox.changed(Change::Replay);
        }
    }

    /// Does nothing unless a position is showing.
    pub fn edit_study(&mut self, edit: impl FnOnce(&mut Study)) {
        if let Some(study) = &mut self.study {
            edit(study);
            self.note(ViewChange::Cards);
            [Change::Game, Change::AllCards, Change::Hint]
                .into_iter()
                .for_each(|change| self.outbox.changed(change));
        }
    }

    /// Does nothing unless a puzzle is showing.
    pub fn work_on_puzzle(&mut self, work: impl FnOnce(&mut Solving)) {
        if let Some(solving) = &mut self.solving {
            work(solving);
            [Change::Hint, Change::Puzzles].into_iter().for_each(|change| self.outbox.changed(change));
        }
    }

    pub fn show_puzzle(&mut self, puzzle: Puzzle) {
        (self.study, self.reviewing, self.solving) = (None, None, Solving::new(puzzle).ok().map(Box::new));
        self.show_new_board();
    }

    /// A move edits a position, answers a puzzle, and is an attempt in a retry. A replay ignores it.
    pub(super) fn click(&mut self, play: Move) {
        if self.takes_clicks() {
            self.edit_study(|study| study.click(play));
            self.work_on_puzzle(|solving| solving.click(play));
            self.control_review(|reviewing| reviewing.attempt(play));
        }
    }

    /// Lays the review's present position over it, to be edited.
    pub fn what_if(&mut self) {
        let seen =
            self.watching().map(|watching| VisiblePosition::before_any_loss(watching.connector().game()));
        if let Some(Ok(study)) = seen.map(Study::new) {
            self.lay_over(study);
        }
    }

    pub fn study_blank(&mut self, setup: Setup) {
        if let Ok(study) = Study::blank(setup) {
            self.lay_over(study);
        }
    }

    /// Closes whatever is on top.
    pub fn close(&mut self) {
        if self.study.take().is_some() || self.reviewing.take().is_some() || self.solving.take().is_some() {
            self.show_new_board();
        }
    }

    pub fn close_all(&mut self) {
        self.close();
        self.close();
    }

    pub(super) fn review(&mut self, replay: Replay) {
        self.solving = None;
        (self.study, self.reviewing) =
            (None, Some(Box::new(Reviewing::new(replay, self.now, &self.outbox, &self.workers))));
        self.show_new_board();
    }

    pub(super) fn show_position(&mut self, seen: VisiblePosition) -> Result<(), SetupError> {
        let study = Study::new(seen)?;
        self.reviewing = None;
        self.lay_over(study);
        Ok(())
    }

    /// For when a new game of the player's comes to the table, and reports its own cards.
    pub(super) fn give_way(&mut self) {
        if !self.shows_own_game() {
            (self.study, self.reviewing, self.solving) = (None, None, None);
            self.note_new_board();
        }
    }

    pub(super) fn set_time(&mut self, now: Duration) {
        self.now = now;
    }

    pub(super) fn tick(&mut self) {
        let (now, speed) = (self.now, self.replay_speed);
        if let Some(reviewing) = self.reviewing.as_mut().filter(|reviewing| reviewing.watching().is_playing())
        {
            reviewing.control_replay(|watching| watching.tick(now, speed));
        }
    }

    pub(super) fn take_answers(&mut self) {
        if let Some(reviewing) = &mut self.reviewing {
            let moves = reviewing.watching().moves_made();
            reviewing.take_answers();
            if reviewing.watching().moves_made() != moves {
                self.note(ViewChange::Cards);
            }
        }
    }

    pub(super) fn take_change(&mut self) -> Option<ViewChange> {
        self.change.take()
    }

    fn lay_over(&mut self, study: Study) {
        self.set_playing(false);
        (self.study, self.solving) = (Some(Box::new(study)), None);
        self.show_new_board();
    }

    fn show_new_board(&mut self) {
        self.note_new_board();
        self.outbox.pass_on(&[Event::Restored]);
    }

    fn note_new_board(&mut self) {
        self.note(ViewChange::Board);
        [Change::Hint, Change::Replay, Change::ReplayDetails, Change::Puzzles]
            .into_iter()
            .for_each(|change| self.outbox.changed(change));
    }

    fn note(&mut self, change: ViewChange) {
        self.change = self.change.max(Some(change));
    }
}
