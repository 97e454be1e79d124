//! The rules of 2048 and Snake. The caller passes in the random generator.

mod direction;
pub mod snake;
#[cfg(test)]
mod tests;
pub mod twenty48;

pub use direction::Direction;

/// A fixed algorithm, so that a seed gives the same game on every platform.
pub type Generator = rand::rngs::Xoshiro256PlusPlus;
