//! The rules of 2048 and Snake.

mod direction;
pub mod snake;
#[cfg(test)]
mod tests;
pub mod twenty48;

pub use direction::Direction;
