//! Counts a game's positions within one budget of work.

use mines::solver::Odds;
use mines::solver::deduce::deducer::{Deducer, Knowledge};
use mines::solver::guess::Strategy;

/// The work for a whole game, in counting steps. It amounts to a few seconds.
const WORK_LIMIT: usize = 300_000_000;
/// The fixed cost of a count, in steps for each card of the board.
const WORK_PER_CARD: usize = 4;
/// Choosing a guess is charged as this many counts of its position, and a search besides.
const COUNTS_PER_GUESS: usize = 20;
const WORK_PER_SEARCH: usize = 1_000_000;

pub struct Counter {
    bombs: usize,
    work: usize,
}

impl Counter {
    pub fn new(bombs: usize) -> Self {
        Self { bombs, work: 0 }
    }

    /// `None` once the budget is spent. The odds may be estimates.
    pub fn odds(&mut self, deducer: &Deducer) -> Option<Odds> {
        let odds = (self.work < WORK_LIMIT).then(|| Odds::of(deducer, self.bombs))?.ok()?;
        self.work += cost_of(&odds);
        Some(odds)
    }

    /// The chance that any of the cards is a bomb. Each card is counted given that those before it are safe.
    pub fn joint_risk(&mut self, deducer: &Deducer, odds: &Odds, cards: &[usize]) -> Option<f64> {
        let uncertain: Vec<usize> = cards.iter().copied().filter(|&card| odds.chances[card] > 0.0).collect();
        let mut risk = uncertain.first().map_or(0.0, |&first| odds.chances[first]);
        for earlier in 1..uncertain.len() {
            if risk < 1.0 {
                let chance = self.odds_if(deducer, &uncertain[..earlier], false)?.chances[uncertain[earlier]];
                risk = if chance == 1.0 { 1.0 } else { risk + (1.0 - risk) * chance };
            }
        }
        Some(risk)
    }

    /// The cards of the 50/50 that this card is in, if no move elsewhere can ever settle it. That is so when its two
    /// ways use as many bombs as each other, and give the same number to every other card that may be safe.
    pub fn fifty_fifty(&mut self, deducer: &Deducer, odds: &Odds, card: usize) -> Option<Vec<usize>> {
        if (odds.chances[card] - 0.5).abs() > 1e-9 {
            return None;
        }
        let (heads, tails) = (self.odds_if(deducer, &[card], true)?, self.odds_if(deducer, &[card], false)?);
        let side = |card: usize| (heads.chances[card] - tails.chances[card]) as i32;
        let members: Vec<usize> = (0..odds.chances.len()).filter(|&card| side(card) != 0).collect();
        let grid = deducer.cells().grid;
        let can_tell = |onlooker: usize| {
            side(onlooker) == 0
                && odds.chances[onlooker] < 1.0
                && grid.neighbours(onlooker).map(side).sum::<i32>() != 0
        };
        let is_hidden = !members.iter().flat_map(|&member| grid.neighbours(member)).any(can_tell);
        (is_hidden && members.iter().map(|&member| side(member)).sum::<i32>() == 0).then_some(members)
    }

    /// The card that a hint would choose, where none is safe.
    pub fn best_guess(&mut self, deducer: &Deducer, odds: &Odds) -> Option<usize> {
        self.work += WORK_PER_SEARCH + COUNTS_PER_GUESS * cost_of(odds);
        Some(deducer.cells().card(Strategy::best().guess(deducer, odds, self.bombs)?.cell))
    }

    /// The exact odds if the cards are all bombs, or all safe, with no number shown on them.
    fn odds_if(&mut self, deducer: &Deducer, cards: &[usize], are_bombs: bool) -> Option<Odds> {
        let mut supposed = deducer.clone();
        for cell in cards.iter().map(|&card| deducer.cells().of(card)) {
            if supposed.knowledge(cell) == Knowledge::Unknown {
                supposed.learn(cell, are_bombs, &|_| None);
            }
        }
        supposed.deduce(&|_| None);
        self.odds(&supposed).filter(|odds| odds.exact)
    }
}

fn cost_of(odds: &Odds) -> usize {
    odds.work + WORK_PER_CARD * odds.chances.len()
}
