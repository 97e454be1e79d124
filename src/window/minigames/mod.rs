//! The presenters of 2048 and Snake.

pub mod snake;
pub mod twenty48;
