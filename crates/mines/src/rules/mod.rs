//! The hidden layout, what the player sees, the moves, and the classic mouse rules.

mod card;
mod game;
mod grid;
mod layout;
mod mouse;
mod moves;
mod setup;
mod snapshot;
mod special_game;
mod stopwatch;

pub use card::{Card, Mark};
pub use game::{Changes, Flood, Game, Status};
pub use grid::{Grid, MAX_SIDE};
pub use layout::{BOMB, Layout};
pub use mouse::{Button, Mouse};
pub use moves::{Move, MoveError};
pub use setup::{Deal, Level, Logic, Setup, SetupError};
pub use snapshot::{Snapshot, WastedClick};
pub use special_game::SpecialGame;
pub use stopwatch::Stopwatch;
