//! Boards and replays as files and codes.

mod replays;
mod round_trips;
#[path = "../support/mod.rs"]
mod support;
