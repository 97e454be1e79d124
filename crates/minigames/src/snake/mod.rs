//! The rules of Snake. Its steps are timed elsewhere, and randomness is passed in.

mod field;
mod game;

pub use field::{Field, Square};
pub use game::{Game, Options, Outcome, Stage};
