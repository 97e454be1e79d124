//! Careful writing to files and to a terminal, and today's date.

pub mod atomic;
pub mod calendar;
pub mod terminal;
