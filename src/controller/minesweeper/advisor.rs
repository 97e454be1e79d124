//! Hints, the odds, and what lost the player's game.

use std::mem::take;
use std::time::Duration;

use mines::solver::{Advice, Hint, HintRequest, Impossible, Odds, Position, needs_guess};
use mines::{Game, SpecialGame};
use review::{Judge, Loss};

use super::view::Study;
use crate::controller::job::{Job, Workers};
use crate::controller::{Change, Outbox};

/// A guess can lose the game, so a double click on Hint does not make one.
const TIME_TO_READ: Duration = Duration::from_millis(500);

/// Why no bombs fit a position, and the numbers that are to blame, if any.
pub struct Conflict {
    pub cause: Impossible,
    pub numbers: Vec<usize>,
}

pub struct Advisor {
    hint: Option<Hint>,
    hint_shown_at: Duration,
    /// The step of the hint's proof, once it is being gone through.
    step: Option<usize>,
    /// A pause, a replay that is playing or the no-help mode hides the hint and the odds.
    is_hidden: bool,
    loss: Option<Loss>,
    /// Whether the board of a challenge needs a guess.
    needs_guess: Option<bool>,
    wants_odds: bool,
    odds: Option<Result<Odds, Conflict>>,
    odds_are_stale: bool,
    finding_hint: Job<Option<Hint>>,
    judging_loss: Job<Option<Loss>>,
    judging_board: Job<Option<bool>>,
    counting_odds: Job<Result<Odds, Conflict>>,
    outbox: Outbox,
}

impl Advisor {
    pub fn new(outbox: &Outbox, workers: &Workers) -> Self {
        Self {
            hint: None,
            hint_shown_at: Duration::ZERO,
            step: None,
            is_hidden: false,
            loss: None,
            needs_guess: None,
            wants_odds: false,
            odds: None,
            odds_are_stale: false,
            finding_hint: workers.job(),
            judging_loss: workers.job(),
            judging_board: workers.job(),
            counting_odds: workers.job(),
            outbox: outbox.clone(),
        }
    }

    /// The hint on show.
    pub fn hint(&self) -> Option<&Hint> {
        self.hint.as_ref().filter(|_| !self.is_hidden)
    }

    pub fn step(&self) -> Option<usize> {
        self.step
    }

    pub fn next_step(&mut self) {
        self.step = self.hint().and_then(|hint| hint.step_after(self.step));
        self.outbox.changed(Change::Hint);
    }

    pub fn is_thinking(&self) -> bool {
        self.finding_hint.is_running() || self.judging_loss.is_running()
    }

    /// If the game `takes_flags`, the hint may be a bomb to flag on the way to a safe card.
    pub fn ask(&mut self, question: HintRequest, takes_flags: bool) {
        self.finding_hint.start(move || if takes_flags { question.hint() } else { question.best_move() });
        self.outbox.changed(Change::Hint);
    }

    /// Hands the hint over to be carried out, unless it is a guess that has only just been shown.
    pub fn take_hint(&mut self, now: Duration) -> Option<Hint> {
        self.outbox.changed(Change::Hint);
        self.hint.take_if(|hint| hint.advice != Advice::Guess || now >= self.hint_shown_at + TIME_TO_READ)
    }

    pub fn dismiss(&mut self) {
        if self.hint.take().is_some() {
            self.outbox.changed(Change::Hint);
        }
    }

    /// `None` unless the game is lost and has been judged.
    pub fn loss(&self) -> Option<Loss> {
        self.loss
    }

    /// `None` unless the game is a challenge whose board has been judged.
    pub fn needs_guess(&self) -> Option<bool> {
        self.needs_guess
    }

    /// Call it for each game that comes to the table.
    pub fn judge_board(&mut self, game: &Game) {
        self.judging_board.cancel();
        if self.needs_guess.take().is_some() {
            self.outbox.changed(Change::Hint);
        }
        if matches!(game.special(), Some(SpecialGame::Challenge(_))) {
            let game = game.clone();
            self.judging_board.start(move || needs_guess(game.layout()?, game.dealt_around()?));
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
        self.odds.as_ref()?.as_ref().ok().filter(|_| self.wants_odds)
    }

    pub fn conflict(&self) -> Option<&Conflict> {
        self.odds.as_ref()?.as_ref().err()
    }

    /// Drops all that was said about the old cards. If the player has just `lost`, it starts to judge that game.
    pub fn start_over(&mut self, lost: Option<&Game>) {
        if self.loss.take().is_some() || self.is_thinking() || lost.is_some() {
            self.outbox.changed(Change::Hint);
        }
        self.finding_hint.cancel();
        self.judging_loss.cancel();
        self.dismiss();
        self.odds_are_stale |= self.wants_odds || self.odds.is_some();
        if let Some(lost) = lost.cloned() {
            self.judging_loss.start(move || Judge::loss_of(&lost));
        }
    }

    pub fn set_hidden(&mut self, hidden: bool) {
        if std::mem::replace(&mut self.is_hidden, hidden) != hidden {
            self.finding_hint.cancel();
            self.odds_are_stale |= self.wants_odds;
            self.outbox.changed(Change::Hint);
        }
    }

    /// Counts the odds again if they are out of date. The old ones stay on show until the new ones come. A `study` is
    /// always counted, to find out whether it is possible.
    pub fn update_odds(&mut self, shown: &Game, study: Option<&Study>, is_withheld: bool) {
        if !take(&mut self.odds_are_stale) {
            return;
        }
        self.wants_odds &= !is_withheld;
        if study.is_some() || (self.wants_odds && !self.is_hidden && shown.in_progress()) {
            let (position, bombs) =
                (Position::of(shown), study.map_or(&[][..], Study::supposed_bombs).to_vec());
            self.counting_odds.start(move || {
                position
                    .odds_given(&bombs)
                    .map_err(|cause| Conflict { cause, numbers: position.conflicting_numbers(&bombs) })
            });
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
            (self.hint, self.step, self.hint_shown_at, has_helped) = (hint, None, now, true);
            self.outbox.changed(Change::Hint);
        }
        if let Some(loss) = self.judging_loss.take_answer() {
            self.loss = loss;
            self.outbox.changed(Change::Hint);
        }
        if let Some(needs_guess) = self.judging_board.take_answer() {
            self.needs_guess = needs_guess;
            self.outbox.changed(Change::Hint);
        }
        if let Some(odds) = self.counting_odds.take_answer() {
            // A conflict is marked on the cards as a hint is.
            if odds.is_err() || self.conflict().is_some() {
                self.outbox.changed(Change::Hint);
            }
            (self.odds, has_helped) = (Some(odds), true);
            self.outbox.changed(Change::Odds);
        }
        has_helped
    }
}
