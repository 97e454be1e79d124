//! The presenters of Minesweeper's own screen.

pub mod advisor;
mod cards_in_view;
pub mod connector;
mod designer;
pub mod hint_data;
mod overview;
mod painter;
pub mod pointer;
pub mod review;
pub mod table;
pub mod viewer;

pub use designer::Repeater;
pub use painter::{Animation, Still};
pub use table::Cards;
