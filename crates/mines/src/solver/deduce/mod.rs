//! Deduction from one number or two, which dealing and the odds both start from.

pub mod clue;
pub mod deducer;
pub mod padded_grid;
