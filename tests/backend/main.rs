//! Everything behind the window: the formats, the store, the controller and the lessons.

mod controller;
mod formats;
mod learning;
mod motion;
mod puzzles;
mod store;
