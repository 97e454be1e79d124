//! What depends on the system that the game runs on, or on how Slint works inside.

pub mod clipboard;
#[cfg(feature = "desktop")]
pub mod desktop;
#[cfg(feature = "kms")]
pub mod device;
#[cfg(feature = "desktop")]
pub mod file_dialogs;
pub mod fingers;
pub mod fonts;
pub mod keyboard;
pub mod no_fonts;
pub mod pictures;
pub mod quitting;
pub mod restart;
pub mod slint_private;
pub mod sounds;
pub mod speaker;
pub mod watch;
