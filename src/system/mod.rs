//! Careful writing to files and to a terminal, today's date, and the locale.

pub mod atomic;
pub mod calendar;
pub mod locale;
pub mod terminal;
