//! Deduction, probability, guessing and no-guess dealing.
//!
//! Reasoning starts from a [`Position`] or a `Deducer`. Neither holds a hidden card or a flag.

pub mod autoplay;
pub mod deduce;
pub mod generate;
pub mod guess;
mod hint;
pub mod odds;
mod position;
mod split_mix;
#[cfg(test)]
mod tests;

pub use autoplay::{needs_guess, solver_wins};
pub use generate::daily::{daily_game, daily_logic};
pub use generate::dealer::{DealRequest, Dealer, Seeds};
pub use guess::GuessReason;
pub use hint::partial_position::PartialPosition;
pub use hint::pattern::Pattern;
pub use hint::refutation::{Finding, ProofStep};
pub use hint::{Advice, Hint, HintRequest, Reason};
pub use odds::Odds;
pub use position::{Impossible, Position};
