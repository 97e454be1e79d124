//! The only Rust that names Slint. It carries state and events between the connector and the markup.

mod advisor;
mod app;
mod cards;
mod companions;
mod convert;
#[cfg(feature = "desktop")]
mod desktop;
#[cfg(feature = "kms")]
mod device;
#[cfg(feature = "desktop")]
mod file_dialogs;
mod focus;
mod keyboard;
mod launch;
#[cfg(feature = "live")]
mod live;
mod moves;
mod no_fonts;
mod notices;
mod open;
mod pointer;
mod quitting;
mod records;
mod replaced;
mod saving;
mod settings;
mod sharing;
mod signals;
mod snake;
mod statistics;
mod touch;
mod twenty48;
mod watching;
mod worker;

/// The code that `slint-build` generates from `ui/`.
pub mod markup {
    slint::include_modules!();
}

pub use app::App;
pub use launch::LaunchError;
pub use open::open;
pub use touch::send_touch;
