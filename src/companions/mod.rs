//! The rules of 2048 and Snake.

mod direction;
pub mod snake;
pub mod twenty48;

pub use direction::Direction;
