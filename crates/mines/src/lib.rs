//! The rules of Minesweeper, and its [`solver`]. Nothing here reads a clock, a file or a global random source.
//!
//! ```
//! use flipmine_mines::{Game, Layout, Move, Status};
//!
//! let mut game = Game::loaded(Layout::new(1, 3, [0])?);
//! game.apply(Move::Turn(2), false)?;
//! assert_eq!(game.status(), Status::Won);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod rules;
pub mod solver;

pub use rules::*;

/// The random number generator. Its algorithm is fixed, so that a seed gives the same game on every platform.
pub type Generator = rand::rngs::Xoshiro256PlusPlus;
