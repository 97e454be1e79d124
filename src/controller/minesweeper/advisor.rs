//! Hints, the odds, and the look back at a loss.

use std::mem::take;
use std::time::Duration;

use mines::Game;
use mines::solver::{Advice, Hint, HintRequest, Impossible, Odds, Position, Reason};

use crate::controller::job::{Job, Workers};
use crate::controller::{Change, Notice, Outbox};

/// A guess can lose the game, so a double click on Hint does not make one.
const TIME_TO_READ: Duration = Duration::from_millis(500);

/// Whether a safe card could be proved before the fatal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Provable,
    Forced,
    Unknown,
}

/// What can be said about a loss.
struct LookBack {
    before_fatal_move: Game,
    verdict: Verdict,
    /// What was known of the fatal card, and then the best move in its place.
    steps: Vec<Hint>,
}

pub struct Advisor {
    hint: Option<Hint>,
    hint_shown_at: Duration,
    /// A pause, a replay or the no-help mode hides the hint and the odds.
    is_hidden: bool,
    look_back: Option<LookBack>,
    /// The step of the look back that is on show.
    review_step: Option<usize>,
    wants_odds: bool,
    odds: Option<Odds>,
    odds_are_stale: bool,
    finding_hint: Job<Option<Hint>>,
    looking_back: Job<Option<LookBack>>,
    counting_odds: Job<Result<Odds, Impossible>>,
    outbox: Outbox,
}

impl Advisor {
    pub fn new(outbox: &Outbox, workers: &Workers) -> Self {
        Self {
            hint: None,
            hint_shown_at: Duration::ZERO,
            is_hidden: false,
            look_back: None,
            review_step: None,
            wants_odds: false,
            odds: None,
            odds_are_stale: false,
            finding_hint: workers.job(),
            looking_back: workers.job(),
            counting_odds: workers.job(),
            outbox: outbox.clone(),
        }
    }

    /// The hint on show.
    pub fn hint(&self) -> Option<&Hint> {
        match self.review_step {
            Some(step) => self.look_back.as_ref()?.steps.get(step),
            None => self.hint.as_ref().filter(|_| !self.is_hidden),
        }
    }

    pub fn is_thinking(&self) -> bool {
        self.finding_hint.is_running() || self.looking_back.is_running()
    }

    /// If the game `takes_flags`, the hint may be a bomb to flag on the way to a safe card.
    pub fn ask(&mut self, game: &Game, takes_flags: bool) {
        let question = HintRequest::about(game);
        self.finding_hint.start(move || if takes_flags { question.hint() } else { question.best_move() });
        self.outbox.changed(Change::Hint);
    }

    /// Hands the hint over to be carried out, unless it is a guess that has only just been shown.
    pub fn take_hint(&mut self, now: Duration) -> Option<Hint> {
        self.outbox.changed(Change::Hint);
        self.hint.take_if(|hint| hint.advice != Advice::Guess || now >= self.hint_shown_at + TIME_TO_READ)
    }

    /// Puts the hint away, and ends a review.
    pub fn dismiss(&mut self) {
        if self.hint.take().is_some() || self.review_step.is_some() {
            self.set_review_step(None);
        }
    }

    /// `None` unless the game is lost and has been judged.
    pub fn verdict(&self) -> Option<Verdict> {
        self.look_back.as_ref().map(|look_back| look_back.verdict)
    }

    /// The position before the fatal move, while a review shows it.
    pub fn reviewed_game(&self) -> Option<&Game> {
        self.review_step.and(self.look_back.as_ref()).map(|look_back| &look_back.before_fatal_move)
    }

    pub fn review_has_more(&self) -> bool {
        self.look_back.as_ref().is_some_and(|look_back| self.next_review_step() < look_back.steps.len())
    }

    /// Shows the position before the fatal move. Each further call goes on to the next thing to say about it.
    pub fn review(&mut self) {
        if self.review_has_more() {
            self.set_review_step(Some(self.next_review_step()));
        }
    }

    pub fn wants_odds(&self) -> bool {
        self.wants_odds
    }

    pub fn set_wants_odds(&mut self, wanted: bool) {
        (self.wants_odds, self.odds_are_stale) = (wanted, true);
    }

    /// For when another board comes to the table, on which the old odds must not stay until its own have been counted.
    pub fn drop_odds(&mut self) {
        self.odds = None;
        self.outbox.changed(Change::Odds);
    }

    pub fn odds(&self) -> Option<&Odds> {
        self.odds.as_ref()
    }

    /// Drops all that was said about the old cards. If the player has just `lost`, it starts to judge that game.
    pub fn start_over(&mut self, lost: Option<&Game>) {
        if self.look_back.take().is_some() || self.is_thinking() || lost.is_some() {
            self.outbox.changed(Change::Hint);
        }
        self.finding_hint.cancel();
        self.looking_back.cancel();
        self.dismiss();
        self.odds_are_stale |= self.wants_odds;
        if let Some(lost) = lost.cloned() {
            self.looking_back.start(move || look_back_at(&lost));
        }
    }

    pub fn set_hidden(&mut self, hidden: bool) {
        if std::mem::replace(&mut self.is_hidden, hidden) != hidden {
            self.finding_hint.cancel();
            self.odds_are_stale |= self.wants_odds;
            self.outbox.changed(Change::Hint);
        }
    }

    /// Counts the odds again if they are out of date. The old ones stay on show until the new ones come.
    pub fn update_odds(&mut self, shown: &Game, is_withheld: bool) {
        if !take(&mut self.odds_are_stale) {
            return;
        }
        self.wants_odds &= !is_withheld;
        let game = self.reviewed_game().unwrap_or(shown);
        if self.wants_odds && !self.is_hidden && game.in_progress() {
            let position = Position::of(game);
            self.counting_odds.start(move || position.odds());
        } else {
            self.counting_odds.cancel();
            self.odds = None;
        }
        self.outbox.changed(Change::Odds);
    }

    /// Returns whether a hint or the odds have come, which counts as help.
    pub fn take_answers(&mut self, now: Duration) -> bool {
        let mut has_helped = false;
        if let Some(hint) = self.finding_hint.take_answer() {
            (self.hint, self.hint_shown_at, has_helped) = (hint, now, true);
            self.outbox.changed(Change::Hint);
        }
        if let Some(look_back) = self.looking_back.take_answer() {
            self.look_back = look_back;
            self.outbox.changed(Change::Hint);
        }
        if let Some(odds) = self.counting_odds.take_answer() {
            self.odds = odds.inspect_err(|_| self.outbox.tell(Notice::ImpossiblePosition)).ok();
            has_helped |= self.odds.is_some();
            self.outbox.changed(Change::Odds);
        }
        has_helped
    }

    fn next_review_step(&self) -> usize {
        self.review_step.map_or(0, |step| step + 1)
    }

    fn set_review_step(&mut self, step: Option<usize>) {
        if std::mem::replace(&mut self.review_step, step).is_some() != step.is_some() {
            self.odds_are_stale = true;
            self.outbox.changed(Change::AllCards);
        }
        self.outbox.changed(Change::Hint);
    }
}

fn look_back_at(lost: &Game) -> Option<LookBack> {
    let before_fatal_move = lost.before_last_move()?;
    let question = HintRequest::about(&before_fatal_move).near(lost.focus_card());
    let danger = lost.cards().iter().position(|card| card.fatal).and_then(|card| question.about_card(card));
    let best_move = question.best_move();
    let verdict = match &best_move {
        Some(hint) if hint.reason == Reason::NothingSafe => Verdict::Forced,
        Some(hint) if hint.advice != Advice::Guess => Verdict::Provable,
        _ => Verdict::Unknown,
    };
    Some(LookBack { before_fatal_move, verdict, steps: danger.into_iter().chain(best_move).collect() })
}
