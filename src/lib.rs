//! A flip-card Minesweeper. [`OperateConnector`] is the whole backend: properties in, events out.
//! Depend on it with `default-features = false` to leave Slint out.
//!
//! Set the properties, deal, and turn a card over. The first is always blank, and the rest needs no guess:
//!
//! ```
//! use flipmine::{Event, OperateConnector};
//!
//! let mut connector = OperateConnector::new(7);
//! connector.set_plat_rows(16);
//! connector.set_plat_cols(30);
//! connector.set_bomb_count(99);
//! connector.reconstruction()?;
//!
//! assert_eq!(connector.is_bomb(8 * 30 + 15)?, 0);
//! let events = connector.take_events();
//! let turned = events.iter().filter(|event| matches!(event, Event::BlankClearing { .. }));
//! assert!(turned.count() >= 9);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Or play a board of your own:
//!
//! ```
//! use flipmine::{Layout, Mark, MoveError, OperateConnector, Status};
//!
//! let mut connector = OperateConnector::new(1);
//! connector.load(Layout::new(2, 2, [0])?);
//! assert_eq!(connector.is_bomb(3)?, 1);
//! assert_eq!(connector.chord(3), Err(MoveError::FlagsDiffer { number: 1, flags: 0 }));
//!
//! connector.cycle_mark(0)?;
//! assert_eq!(connector.cards()[0].mark, Mark::Flag);
//! connector.chord(3)?;
//! assert_eq!(connector.status(), Status::Won);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Some of the backend serves only the window. The default build still reports dead code.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod cli;
mod companions;
mod connector;
mod formats;
#[cfg(feature = "gui")]
mod gui;
mod launch;
mod mines;
mod replay;
#[cfg(feature = "gui")]
mod restart;
mod solver;
mod store;
mod system;

pub use connector::{AnimType, Event, OperateConnector};
pub use mines::{Card, Deal, Layout, Mark, MoveError, SetupError, Status};

/// A named generator, so that a seed gives the same game on every platform.
type Generator = rand::rngs::Xoshiro256PlusPlus;

/// What this package's own binary, tests and benchmarks need. It is not API and may change at any time.
#[doc(hidden)]
pub mod internal {
    pub use crate::cli::{command, main};
    pub use crate::companions::Direction;
    pub use crate::formats::{mbf, position, rawvf, share_code, text_board};
    #[cfg(feature = "gui")]
    pub use crate::gui::{App, markup, send_touch};
    pub use crate::launch::Launch;
    pub use crate::mines::{Button, Grid, Level, Mouse, Move};
    pub use crate::replay::{Outcome, Playback, Replay, needless_guesses};
    pub use crate::solver::{Advice, Hint, Position, Question, Reason};
    pub use crate::store::{
        Folders, GameChoice, Language, LeftBehind, Problem, Record, Reply, Request, SavedGames, Settings,
        Store,
    };

    pub mod snake {
        pub use crate::companions::snake::*;
    }

    pub mod twenty48 {
        pub use crate::companions::twenty48::*;
    }

    pub fn game(connector: &crate::OperateConnector) -> &crate::mines::Game {
        connector.game()
    }

    pub fn play(connector: &mut crate::OperateConnector, play: Move) -> Result<(), crate::MoveError> {
        connector.play(play)
    }
}
