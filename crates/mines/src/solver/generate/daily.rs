//! The board of the day. A date's board is the same in every release, so this file draws its own random numbers.

use chrono::{Datelike, NaiveDate, Weekday};

use super::draft::choose;
use crate::solver::Dealer;
use crate::solver::split_mix::split_mix;
use crate::{Game, Level, Logic, SpecialGame};

/// Easy early in the week, and hard at its end.
pub fn daily_logic(date: NaiveDate) -> Logic {
    match date.weekday() {
        Weekday::Mon | Weekday::Tue => Logic::Easy,
        Weekday::Wed | Weekday::Thu | Weekday::Fri => Logic::Normal,
        Weekday::Sat | Weekday::Sun => Logic::Hard,
    }
}

/// The date's board: the first in its random sequence that the day's level of logic clears from the centre card.
pub fn daily_game(date: NaiveDate, level: Level) -> Game {
    let setup = level.setup(daily_logic(date).into());
    let first = setup.grid().centre();
    let (mut dealer, mut cards) = (Dealer::new(setup, first), setup.cards_for_bombs(first));
    let mut state = (date.num_days_from_ce() as u64) << 16 | setup.bombs() as u64;
    let mut pick = |count: usize| (split_mix(&mut state) % count as u64) as usize;
    loop {
        if let Some(layout) = dealer.accept(choose(setup.bombs(), &mut cards, &mut pick), &mut pick) {
            return Game::prepared(setup, layout, Some(first), Some(SpecialGame::Daily(date)));
        }
    }
}
