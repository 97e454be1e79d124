//! Draws each pose of a card once, and reuses it. It knows no colour, size, curve or timing: the caller gives them all.
//!
//! A [`Side`] is painted flat from its [`Layer`]s. A [`Page`] is that side in a [`Pose`], with its shadow, and the
//! [`Book`] keeps pages for reuse. The [`Mosaic`] lays pages out on a board, in patches, and says which have changed.

mod book;
mod canvas;
mod mosaic;
mod page;
mod pose;
mod seams;
mod side;
#[cfg(test)]
mod tests;

pub use book::Book;
pub use canvas::{Area, Pixel, is_opaque, swap_red_and_blue};
pub use mosaic::{Mosaic, Patch, Scene, Stamp};
pub use page::{Lighting, Page};
pub use pose::Pose;
pub use seams::Seams;
pub use side::{Layer, Picture, Side};
