//! Carries state and input between the controller and the markup, and has no rules.

mod app;
mod convert;
mod link;
#[cfg(feature = "live")]
pub mod live;
mod mines;
mod minigames;
mod open;
mod pages;
mod presenters;
pub mod studio;
mod themes;

/// The code that `slint-build` generates from `ui/`.
pub mod markup {
    slint::include_modules!();
}

pub use app::App;
pub(crate) use link::Link;
pub use open::{LaunchError, open};
pub use themes::{ThemeReport, ThemeTool, motion, trial};
