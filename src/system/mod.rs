//! Atomic file writes, safe terminal output, today's date, and the locale.

pub mod atomic;
pub mod calendar;
pub mod locale;
pub mod terminal;
#[cfg(feature = "live")]
pub mod word_joiner;
