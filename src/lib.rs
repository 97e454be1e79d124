//! A flip-card Minesweeper. [`OperateConnector`] is the whole backend: properties in, events out.
//!
//! ```
//! use flipmine::{Event, Layout, OperateConnector};
//!
//! let mut connector = OperateConnector::new(1);
//! connector.load(Layout::new(2, 4, [3])?);
//! assert_eq!(connector.is_bomb(0)?, 0);
//! assert_eq!(connector.is_bomb(7)?, 1);
//! assert_eq!(connector.take_events().last(), Some(&Event::GameWin));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Some of the backend serves only the window. The default build still reports dead code.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod atomic;
mod cli;
mod connector;
mod direction;
mod formats;
#[cfg(feature = "gui")]
mod gui;
mod launch;
mod mines;
mod replay;
#[cfg(feature = "gui")]
mod restart;
mod snake;
mod solver;
mod spelling;
mod store;
mod twenty48;

pub use connector::{AnimType, Event, OperateConnector};
pub use mines::{Card, Deal, Layout, Mark, MoveError, SetupError, Status};

/// What this package's own binary, tests and benchmarks need. It is not API and may change at any time.
#[doc(hidden)]
pub mod internal {
    pub use crate::cli::{command, main};
    pub use crate::direction::Direction;
    pub use crate::formats::{Document, mbf, position, rawvf, share_code, text_board};
    #[cfg(feature = "gui")]
    pub use crate::gui::{App, markup};
    pub use crate::launch::Launch;
    pub use crate::mines::{Button, Generator, Grid, Level, Mouse, Move, Setup};
    pub use crate::replay::{Outcome, Playback, Replay, needless_guesses};
    pub use crate::solver::{Advice, Hint, Impossible, Odds, Position, Question, Reason};
    pub use crate::store::{
        GameChoice, Language, Place, Problem, Record, Reply, Request, SavedGames, Settings, Store,
    };

    pub mod snake {
        pub use crate::snake::*;
    }

    pub mod twenty48 {
        pub use crate::twenty48::*;
    }

    pub fn game(connector: &crate::OperateConnector) -> &crate::mines::Game {
        connector.game()
    }

    pub fn play(connector: &mut crate::OperateConnector, play: Move) -> Result<(), crate::MoveError> {
        connector.play(play)
    }
}
