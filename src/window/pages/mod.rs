//! The presenters of the pages, and of what all three games share.

mod calendar;
mod history;
pub mod kiosk;
pub mod learning;
pub mod levels;
mod notices;
pub mod puzzles;
mod records;
pub mod screen;
pub mod settings;
pub mod sharing;
pub mod special_game;
pub mod storage;

pub use calendar::Calendar;
pub use history::HistoryRows;
pub use records::RecordsPages;
