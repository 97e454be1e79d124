//! Deduction, probability, guessing and no-guess dealing.
//!
//! Reasoning starts from a [`Position`] or a `Deducer`. Neither holds a hidden card or a flag.

mod autoplay;
mod budget;
mod clue;
mod daily;
mod dealer;
mod deducer;
mod draft;
mod excerpt;
mod guess;
mod hard_steps;
mod hint;
#[cfg(feature = "lab")]
pub mod lab;
mod listing;
mod odds;
mod padded_grid;
mod pattern;
mod position;
mod proof;
mod region;
mod region_count;
mod repair;
mod sieve;
#[cfg(test)]
mod tests;
mod weight;

pub use autoplay::solver_wins;
pub use daily::{daily_game, daily_logic};
pub use dealer::{DealOrder, Dealer, Seeds};
pub use excerpt::Excerpt;
pub use guess::GuessReason;
pub use hint::{Advice, Hint, Question, Reason};
pub use odds::Odds;
pub use pattern::Pattern;
pub use position::{Impossible, Position};
