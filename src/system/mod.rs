//! Careful writing to files and to a terminal.

pub mod atomic;
pub mod calendar;
pub mod terminal;
