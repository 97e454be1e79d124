//! Teaching: the guided first game, and drills cut from real positions.

mod attempt;
mod drill;
pub mod guide;
mod lesson;
mod progress;

pub use attempt::Attempt;
pub use drill::{Cell, Drill};
pub use lesson::Lesson;
pub use progress::Progress;
