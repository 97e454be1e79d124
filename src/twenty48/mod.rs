//! The rules of 2048. Randomness is passed in.

mod board;
mod game;

pub use board::{Board, SIDE, Travel};
pub use game::{Game, Stage};
