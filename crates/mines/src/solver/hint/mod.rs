//! Chooses the next step for a player, and proves it in a way that a person can follow.

pub mod partial_position;
pub mod pattern;
mod proof;
pub mod refutation;

use self::pattern::Pattern;
use self::proof::Prover;
use self::refutation::ProofStep;
use crate::solver::deduce::clue::Clue;
use crate::solver::guess::{GuessReason, Strategy, first_card};
use crate::solver::{Odds, Position};
use crate::{Game, Mark, Move};

/// What a hint says about its cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advice {
    Safe,
    Bombs,
    /// They are safe, though the player has flagged them.
    WrongFlag,
    Guess,
    /// The card is not proved to be a bomb. The hint only gives its risk, and does not advise turning it.
    Undecided,
}

/// The kind of reasoning behind a hint, ordered from the simplest to the hardest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    FirstCard,
    OneNumber,
    TwoNumbers,
    Group,
    BombTotal,
    NothingSafe,
    /// Nothing safe was found within the limit on work.
    TooTangled,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    pub advice: Advice,
    pub reason: Reason,
    pub cards: Vec<usize>,
    /// The cards whose numbers the reasoning uses. The number that decides `cards` is first.
    pub numbers: Vec<usize>,
    /// The proved bombs that the reasoning relies on.
    pub bombs: Vec<usize>,
    /// For [`Reason::TwoNumbers`]: the bombs that each number still needs, and among which cards.
    pub pair: Option<[Clue; 2]>,
    /// The named pattern that starts with `pair`, and the cards that show its numbers.
    pub pattern: Option<(Pattern, Vec<usize>)>,
    /// For [`Reason::Group`]: the proof, a number at a time. It is empty if nobody could follow it.
    pub steps: Vec<ProofStep>,
    /// The chance that a guess is a bomb.
    pub risk: f64,
    pub guess_reason: GuessReason,
    /// The risk of the safest card, to compare a guess with.
    pub least_risk: f64,
}

/// The input for a hint. Flags affect which true hint is given, but are never assumed to be right.
#[derive(Clone, Debug)]
pub struct HintRequest {
    position: Position,
    flags: Vec<usize>,
    /// Cards that count as bombs without any proof.
    supposed: Vec<usize>,
    /// A card that the deal promises is safe.
    promised: Option<usize>,
    last_played: usize,
}

impl HintRequest {
    pub fn about(game: &Game) -> Self {
        Self {
            position: Position::of(game),
            flags: (0..game.cards().len()).filter(|&card| game.cards()[card].mark == Mark::Flag).collect(),
            supposed: Vec::new(),
            promised: if game.layout().is_none() && !game.started() {
                Some(first_card(game.setup()))
            } else {
                game.start_card()
            },
            last_played: game.focus_card(),
        }
    }

    /// Of equally simple answers, prefers the one nearest this card.
    pub fn near(self, card: usize) -> Self {
        Self { last_played: card, ..self }
    }

    /// Asks about a position that is being studied, in which these cards count as bombs.
    pub fn supposing(self, bombs: Vec<usize>) -> Self {
        Self { supposed: bombs, promised: None, ..self }
    }

    /// The next step toward a safe card, which may be to flag a bomb that it depends on.
    pub fn hint(&self) -> Option<Hint> {
        self.answer(true)
    }

    /// As [`Self::hint`], but `None` instead of a guess, which saves the work of choosing one.
    pub fn sure_step(&self) -> Option<Hint> {
        self.first_card().or_else(|| self.proved(&self.odds()?, true))
    }

    /// A safe card with its proof, or the best guess if there is none.
    pub fn best_move(&self) -> Option<Hint> {
        self.answer(false)
    }

    /// The proof that a card is a bomb or is safe, or else its risk.
    pub fn about_card(&self, card: usize) -> Option<Hint> {
        let odds = self.odds()?;
        if odds.chances[card].fract() != 0.0 {
            return Some(Hint::by_chance(Advice::Undecided, card, &odds));
        }
        let flags: Vec<usize> = self.right_flags(&odds).filter(|&flag| flag != card).collect();
        self.position.whole().explain(card, odds.chances[card] == 1.0, &flags)
    }

    /// The safe card nearest the last move, or else the nearest of the least risky. A safe card up to `slack` farther
    /// away is preferred if its proof is simpler.
    pub fn nearest_move(&self, slack: usize) -> Option<Hint> {
        let odds = self.odds()?;
        let distance = |card: usize| self.position.grid.distance(card, self.last_played);
        let face_down = || (0..odds.chances.len()).filter(|&card| self.position.numbers[card].is_none());
        let least_risk = face_down().map(|card| odds.chances[card]).fold(1.0, f64::min);
        // Equal risks can differ by a rounding error, but a proof is exactly 0.
        let best = || face_down().filter(|&card| odds.chances[card] <= least_risk * (1.0 + 1e-9));
        let nearest = best().min_by_key(|&card| distance(card))?;
        if least_risk > 0.0 {
            return Some(Hint { least_risk, ..Hint::by_chance(Advice::Guess, nearest, &odds) });
        }
        let wanted: Vec<usize> = best().filter(|&card| distance(card) <= distance(nearest) + slack).collect();
        let mut prover = Prover::new(&self.position.whole(), self.right_flags(&odds), self.last_played);
        let mut goal = prover.prove(&wanted)?;
        goal.cards.sort_by_key(|&card| distance(card));
        Some(prover.hint(Advice::Safe, &goal))
    }

    fn odds(&self) -> Option<Odds> {
        self.position.odds_given(&self.supposed).ok()
    }

    fn right_flags(&self, odds: &Odds) -> impl Iterator<Item = usize> {
        self.flags.iter().copied().filter(|&card| odds.chances[card] == 1.0)
    }

    fn first_card(&self) -> Option<Hint> {
        self.promised.map(|card| Hint::bare(Advice::Safe, Reason::FirstCard, card))
    }

    fn answer(&self, step_by_step: bool) -> Option<Hint> {
        if let Some(hint) = self.first_card() {
            return Some(hint);
        }
        let deducer = self.position.deducer_given(&self.supposed).ok()?;
        let odds = Odds::of(&deducer, self.position.bombs).ok()?;
        self.proved(&odds, step_by_step).or_else(|| {
            let guess = Strategy::best().guess(&deducer, &odds, self.position.bombs)?;
            let least_risk = odds.chances.iter().copied().filter(|&chance| chance > 0.0).fold(1.0, f64::min);
            let hint = Hint::by_chance(Advice::Guess, deducer.cells().card(guess.cell), &odds);
            Some(Hint { guess_reason: guess.guess_reason, least_risk, ..hint })
        })
    }

    fn proved(&self, odds: &Odds, step_by_step: bool) -> Option<Hint> {
        let is_safe = |card: &usize| odds.chances[*card] == 0.0 && self.position.numbers[*card].is_none();
        let safe: Vec<usize> = (0..odds.chances.len()).filter(is_safe).collect();
        if safe.is_empty() {
            return None;
        }
        // For `best_move`, a wrong flag matters only if it is beside the last move and so may have misled it.
        let matters =
            |card: &usize| step_by_step || self.position.grid.distance(*card, self.last_played) <= 1;
        let wrong_flags: Vec<usize> = self.flags.iter().copied().filter(is_safe).filter(matters).collect();
        let mut prover = Prover::new(&self.position.whole(), self.right_flags(odds), self.last_played);
        let mut goal = prover.prove(if wrong_flags.is_empty() { &safe } else { &wrong_flags })?;
        if !wrong_flags.is_empty() {
            goal.cards.retain(|card| wrong_flags.binary_search(card).is_ok());
            return Some(prover.hint(Advice::WrongFlag, &goal));
        }
        let needed = prover.first_needed(&goal).filter(|_| step_by_step);
        Some(needed.map_or_else(
            || prover.hint(Advice::Safe, &goal),
            |argument| prover.hint(Advice::Bombs, argument),
        ))
    }
}

impl Hint {
    /// A hint about one card, with no supporting numbers or bombs.
    pub fn bare(advice: Advice, reason: Reason, card: usize) -> Self {
        let (numbers, bombs) = (Vec::new(), Vec::new());
        Self {
            advice,
            reason,
            cards: vec![card],
            numbers,
            bombs,
            pair: None,
            pattern: None,
            steps: Vec::new(),
            risk: 0.0,
            guess_reason: GuessReason::Safest,
            least_risk: 0.0,
        }
    }

    fn by_chance(advice: Advice, card: usize, odds: &Odds) -> Self {
        let reason = if odds.exact { Reason::NothingSafe } else { Reason::TooTangled };
        Self { risk: odds.chances[card], ..Self::bare(advice, reason, card) }
    }

    /// `None` comes before the first step of the proof, and again after its last.
    pub fn step_after(&self, step: Option<usize>) -> Option<usize> {
        Some(step.map_or(0, |step| step + 1)).filter(|&next| next < self.steps.len())
    }

    /// The moves that carry the hint out. One that is already done changes nothing.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        let mark = if self.advice == Advice::Bombs { Mark::Flag } else { Mark::None };
        let turning = self.cards.iter().filter(|_| self.advice != Advice::Bombs);
        self.cards
            .iter()
            .map(move |&card| Move::SetMark(card, mark))
            .chain(turning.map(|&card| Move::Turn(card)))
    }
}
