//! Carries state and input between the controller and the markup, and has no rules.

mod app;
mod convert;
#[cfg(feature = "live")]
pub mod live;
mod mines;
mod minigames;
mod open;
mod pages;
pub(crate) mod presenter;
mod themes;

/// The code that `slint-build` generates from `ui/`.
pub mod markup {
    slint::include_modules!();
}

pub use app::App;
pub use open::{LaunchError, open};
pub use themes::{Workshop, trial};
