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
#![cfg_attr(any(not(feature = "gui"), test), allow(dead_code, unused_imports, unused_macros))]

mod cli;
mod connector;
mod controller;
mod formats;
mod minigames;
// Unit tests leave the window out, so that the markup is compiled only once. Its tests are in tests/window.
#[cfg(all(feature = "gui", not(test)))]
mod gui;
mod learning;
mod mines;
mod replay;
mod solver;
mod spelling;
mod store;
mod system;

// Unit tests share these helpers with the test programs, which know the crate by its name.
#[cfg(test)]
extern crate self as flipmine;
#[cfg(test)]
#[path = "../tests/support/storage.rs"]
mod storage;
#[cfg(test)]
#[path = "../tests/support/mod.rs"]
mod support;

pub use connector::{AnimType, Event, OperateConnector};
pub use mines::{Card, Deal, Layout, Mark, MoveError, SetupError, Status};

/// A named generator, so that a seed gives the same game on every platform.
type Generator = rand::rngs::Xoshiro256PlusPlus;

/// What this package's binary, window tests, fuzzer and benchmarks need. It is not API and may change at any time.
#[doc(hidden)]
pub mod internal {
    pub use crate::cli::design::command as design_command;
    #[cfg(all(feature = "live", not(test)))]
    pub use crate::cli::design::main as design_main;
    pub use crate::cli::{command, main};
    pub use crate::controller::Launch;
    pub mod formats {
        pub use crate::formats::{read, write};
    }
    pub use crate::formats::{Document, mbf, position, rawvf, share_code, text_board};
    #[cfg(all(feature = "gui", not(test)))]
    pub use crate::gui::{App, Fingers, markup};
    pub use crate::mines::{Game, Level};
    pub use crate::replay::Outcome;
    #[cfg(feature = "lab")]
    pub use crate::solver::lab::main as guess_lab;
    pub use crate::solver::{Advice, Question};
    pub use crate::store::{
        BoardSize, Folders, GameChoice, KioskRules, Language, Problem, Record, Reply, Request, SavedGames,
        Settings, Store,
    };
    pub use crate::system::calendar::Calendar;
}
