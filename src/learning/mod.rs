//! Teaching: the guided first game, lessons of drills cut from real positions, and puzzles.

mod attempt;
mod drill;
mod example;
pub mod guide;
mod lesson;
mod progress;
pub mod puzzles;

pub use attempt::Attempt;
pub use drill::{Cell, Drill};
pub use example::Example;
pub use lesson::Lesson;
pub use progress::Progress;
