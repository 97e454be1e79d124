use super::guess::{best_guess, first_card};
use super::proof::{Argument, Prover};
use super::{Odds, Position};
use crate::mines::{Game, Mark, Move};

/// What a hint says about its cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advice {
    Safe,
    Bombs,
    /// They are safe, though the player has flagged them.
    WrongFlag,
    Guess,
}

/// Why, from the simplest kind of reasoning to the hardest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// The numbers that the reasoning reads. The one that the cards belong to is first.
    pub numbers: Vec<usize>,
    /// Proved bombs that the reasoning counts.
    pub bombs: Vec<usize>,
    /// The chance that a guess is a bomb.
    pub risk: f64,
}

/// What a hint is worked out from. Flags only choose among true statements; they are never taken as facts.
#[derive(Clone, Debug)]
pub struct Question {
    position: Position,
    flags: Vec<usize>,
    /// A card that the deal promises is safe.
    promised: Option<usize>,
    last_played: usize,
}

impl Question {
    pub fn about(game: &Game) -> Self {
        Self {
            position: Position::of(game),
            flags: (0..game.cards().len()).filter(|&card| game.cards()[card].mark == Mark::Flag).collect(),
            promised: if game.layout().is_none() {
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

    /// The next step toward a safe card, which may be to flag a bomb that it depends on.
    pub fn hint(&self) -> Option<Hint> {
        self.answer(true)
    }

    /// A safe card with its proof, or the best guess if there is none.
    pub fn best_move(&self) -> Option<Hint> {
        self.answer(false)
    }

    fn answer(&self, step_by_step: bool) -> Option<Hint> {
        let bare = |advice, reason, card, risk| Hint {
            advice,
            reason,
            cards: vec![card],
            numbers: vec![],
            bombs: vec![],
            risk,
        };
        if let Some(card) = self.promised {
            return Some(bare(Advice::Safe, Reason::FirstCard, card, 0.0));
        }
        let deducer = self.position.deducer().ok()?;
        let odds = Odds::of(&deducer, self.position.bombs).ok()?;
        self.proved(&odds, step_by_step).or_else(|| {
            let card = best_guess(&deducer, &odds, self.position.bombs)?;
            let reason = if odds.exact { Reason::NothingSafe } else { Reason::TooTangled };
            Some(bare(Advice::Guess, reason, card, odds.chances[card]))
        })
    }

    fn proved(&self, odds: &Odds, step_by_step: bool) -> Option<Hint> {
        let is_safe = |card: &usize| odds.chances[*card] == 0.0 && self.position.numbers[*card].is_none();
        let safe: Vec<usize> = (0..odds.chances.len()).filter(is_safe).collect();
        if safe.is_empty() {
            return None;
        }
        // Looking back, a wrong flag matters only if it can have misled the last move.
        let matters =
            |card: &usize| step_by_step || self.position.grid.distance(*card, self.last_played) <= 1;
        let wrong_flags: Vec<usize> = self.flags.iter().copied().filter(is_safe).filter(matters).collect();
        let right_flags = self.flags.iter().copied().filter(|&card| odds.chances[card] == 1.0);
        let mut prover = Prover::new(&self.position, right_flags, self.last_played);
        let mut goal = prover.prove_safe(if wrong_flags.is_empty() { &safe } else { &wrong_flags })?;
        let hint = |advice, argument: &Argument| Hint {
            advice,
            reason: argument.reason,
            cards: argument.cards.clone(),
            numbers: argument.numbers.clone(),
            bombs: prover.bombs_used(argument),
            risk: 0.0,
        };
        if !wrong_flags.is_empty() {
            goal.cards.retain(|card| wrong_flags.binary_search(card).is_ok());
            return Some(hint(Advice::WrongFlag, &goal));
        }
        let needed = prover.first_needed(&goal).filter(|_| step_by_step);
        Some(needed.map_or_else(|| hint(Advice::Safe, &goal), |argument| hint(Advice::Bombs, argument)))
    }
}

impl Hint {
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
