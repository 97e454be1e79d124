//! Hints, the odds, and the look back at a loss.

use std::time::Duration;

use mines::solver::{self, Hint, Odds, Position, Question, Reason};
use mines::{Game, Status};

use super::{Change, Controller, Job, Notice, Showing};

/// A guess can lose the game, so a double click on Hint does not make one.
const TIME_TO_READ: Duration = Duration::from_millis(500);

/// Whether a safe card could be proved before the fatal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Provable,
    Forced,
    Unknown,
}

#[derive(Default)]
pub struct Advising {
    hint: Option<Hint>,
    hint_shown_at: Duration,
    /// After a loss: the verdict, and what a review has to say. That is what was known of the fatal card, and then the
    /// best move in its place.
    look_back: Option<(Verdict, Vec<Hint>)>,
    pub wants_odds: bool,
    odds: Option<Odds>,
}

impl Controller {
    /// Works a hint out, or carries out the one on show.
    pub fn ask_for_hint(&mut self) {
        let can_move = self.shown_connector().status() == Status::Playing && self.can_see_advice();
        if !can_move || self.withholds_help() || self.is_doing(Job::Deal) {
            return;
        }
        let is_a_guess = self.advice.hint.as_ref().is_some_and(|hint| hint.advice == solver::Advice::Guess);
        if is_a_guess
            && self.connector.game().started()
            && self.now < self.advice.hint_shown_at + TIME_TO_READ
        {
            return;
        }
        if let Some(hint) = self.advice.hint.take() {
            self.report(Change::Hint);
            for play in hint.moves() {
                self.play(play);
            }
            return;
        }
        // No flag can be placed on a position, so its hint goes straight to the safe card.
        let answer = if self.shows_position() { Question::best_move } else { Question::hint };
        let question = Question::about(self.shown_game());
        self.jobs.start(Job::Hint, move || answer(&question), Self::take_hint);
    }

    pub fn shown_hint(&self) -> Option<&Hint> {
        match self.showing {
            Showing::Review { step, .. } => self.advice.look_back.as_ref()?.1.get(step),
            _ => self.advice.hint.as_ref().filter(|_| self.can_see_advice()),
        }
    }

    /// `None` unless the game is lost and has been judged.
    pub fn verdict(&self) -> Option<Verdict> {
        self.advice.look_back.as_ref().map(|&(verdict, _)| verdict)
    }

    /// Shows the position before the fatal move. Each further call goes on to the next thing to say about it.
    pub fn review(&mut self) {
        if !self.review_has_more() {
            return;
        }
        if let Showing::Review { step, .. } = &mut self.showing {
            *step += 1;
        } else if let Some(game) = self.before_fatal_move() {
            self.showing = Showing::Review { game: Box::new(game), step: 0 };
            self.report(Change::Review);
            self.refresh_odds();
        }
        self.report(Change::Hint);
    }

    pub fn is_reviewing(&self) -> bool {
        matches!(self.showing, Showing::Review { .. })
    }

    pub fn review_has_more(&self) -> bool {
        let shown = if let Showing::Review { step, .. } = self.showing { step + 1 } else { 0 };
        self.advice.look_back.as_ref().is_some_and(|(_, steps)| shown < steps.len())
    }

    /// Puts the hint away, and ends a review.
    pub fn dismiss_advice(&mut self) {
        self.advice.hint = None;
        self.report(Change::Hint);
        if self.is_reviewing() {
            self.showing = Showing::OwnGame;
            self.report(Change::Review);
            self.refresh_odds();
        }
    }

    pub fn wants_odds(&self) -> bool {
        self.advice.wants_odds
    }

    pub fn set_wants_odds(&mut self, wanted: bool) {
        self.advice.wants_odds = wanted;
        self.refresh_odds();
    }

    pub fn odds(&self) -> Option<&Odds> {
        self.advice.odds.as_ref()
    }

    /// Call it when what was said about the cards no longer holds.
    pub(super) fn refresh_advice(&mut self) {
        self.jobs.cancel(Job::Hint);
        self.advice.look_back = None;
        self.refresh_guidance();
        self.dismiss_advice();
        self.refresh_odds();
        if let Some(game) = self.before_fatal_move() {
            let question = Question::about(&game).near(self.connector.game().focus_card());
            let fatal = self.connector.cards().iter().position(|card| card.fatal);
            let judge = move || (fatal.and_then(|card| question.danger_of(card)), question.best_move());
            self.jobs.start(Job::Hint, judge, Self::judge_loss);
        }
    }

    /// A pause hides the hint and the odds, and its end shows them again.
    pub(super) fn follow_pause_with_advice(&mut self) {
        self.jobs.cancel(Job::Hint);
        self.report(Change::Hint);
        self.refresh_odds();
    }

    fn can_see_advice(&self) -> bool {
        self.watching().is_none() && !self.shown_connector().paused()
    }

    fn before_fatal_move(&self) -> Option<Game> {
        let is_lost = self.connector.status() == Status::Lost && self.shows_own_game();
        is_lost.then(|| self.connector.game().before_last_move())?
    }

    fn take_hint(&mut self, hint: Option<Hint>) {
        self.count_help();
        (self.advice.hint, self.advice.hint_shown_at) = (hint, self.now);
        self.report(Change::Hint);
    }

    fn judge_loss(&mut self, (danger, best_move): (Option<Hint>, Option<Hint>)) {
        let verdict = match &best_move {
            Some(hint) if hint.reason == Reason::NothingSafe => Verdict::Forced,
            Some(hint) if hint.advice != solver::Advice::Guess => Verdict::Provable,
            _ => Verdict::Unknown,
        };
        self.advice.look_back = Some((verdict, danger.into_iter().chain(best_move).collect()));
    }

    fn refresh_odds(&mut self) {
        self.advice.wants_odds &= !self.withholds_help();
        if self.advice.wants_odds && self.can_see_advice() && self.shown_game().in_progress() {
            let position = Position::of(self.shown_game());
            self.jobs.start(
                Job::Odds,
                move || position.odds(),
                |this, odds| {
                    if odds.is_err() {
                        this.notices.give_feedback(Notice::ImpossiblePosition);
                    }
                    this.take_odds(odds.ok());
                },
            );
        } else {
            self.jobs.cancel(Job::Odds);
            self.take_odds(None);
        }
    }

    fn take_odds(&mut self, odds: Option<Odds>) {
        if odds.is_some() {
            self.count_help();
        }
        self.advice.odds = odds;
        self.report(Change::Odds);
    }
}
