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
//!
//! The items at the root are the library's API. The modules are the rest of the application, which this package's
//! programs are made of, and they change from release to release.

pub mod cli;
mod connector;
pub mod controller;
pub mod learning;
pub mod motion;
// Unit tests leave these two out, so that the markup is compiled only once. Their tests are in tests/window.
#[cfg(all(feature = "gui", not(test)))]
pub mod platform;
pub mod spelling;
pub mod store;
pub mod system;
#[cfg(all(feature = "gui", not(test)))]
pub mod window;

pub use connector::{AnimType, Event, OperateConnector};
pub use mines::{Card, Deal, Layout, Mark, MoveError, SetupError, Status};
