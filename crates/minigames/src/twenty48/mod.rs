//! The rules of 2048. Randomness is passed in.

mod game;
mod tiles;

pub use game::{Game, Stage};
pub use tiles::{SIDE, TileMove, Tiles};
