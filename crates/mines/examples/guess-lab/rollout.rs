//! Estimates the chance to win by playing a game out, with a quarter of the variance of counting wins. No guess ends
//! the game: its value is multiplied by the guess's safety, and play goes on as if the card was safe.

use std::collections::HashMap;

use flipmine_mines::solver::Odds;
use flipmine_mines::solver::guess::{Guess, Strategy};

use super::game::SimulatedGame;

/// Positions with at most this many known cards recur in many games, so their guesses are cached.
const OPENING_CARDS: usize = 8;

pub struct Player<'a> {
    pub strategy: Strategy<'a>,
    openings: HashMap<Vec<Option<u8>>, Option<Guess>>,
}

impl<'a> Player<'a> {
    pub fn new(strategy: Strategy<'a>) -> Self {
        Self { strategy, openings: HashMap::new() }
    }

    pub fn guess(&mut self, game: &SimulatedGame, odds: &Odds) -> Option<Guess> {
        let guess = || self.strategy.guess(&game.deducer, odds, game.draft.bombs());
        if game.deducer.unknown() + OPENING_CARDS < odds.chances.len() {
            return guess();
        }
        *self.openings.entry(game.position().numbers).or_insert_with(guess)
    }
}

/// A cache of values by [`SimulatedGame::key`]. Rollouts after different guesses often reach the same state.
pub type Values = HashMap<u64, f64>;

/// An unbiased estimate of the chance to win.
pub fn value(
    mut game: SimulatedGame,
    values: &mut Values,
    guess: &mut impl FnMut(&SimulatedGame, &Odds) -> Option<Guess>,
) -> f64 {
    let Some(odds) = game.advance() else { return 1.0 };
    let key = game.key();
    if let Some(&value) = values.get(&key) {
        return value;
    }
    let found = guess(&game, &odds).and_then(|Guess { cell, wins, .. }| {
        let safety = 1.0 - odds.chances[game.deducer.cells().card(cell)];
        wins.or_else(|| Some(safety * value(game.surviving(&odds, cell)?, values, guess)))
    });
    *values.entry(key).or_insert(found.unwrap_or(0.0))
}
