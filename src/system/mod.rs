//! Careful writing to files and to a terminal.

pub mod atomic;
pub mod terminal;
