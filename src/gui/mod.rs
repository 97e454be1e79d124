//! The only Rust that names Slint. It carries state and events between the connector and the markup.

mod advisor;
mod app;
mod cards;
mod convert;
#[cfg(feature = "desktop")]
mod desktop;
mod moves;
mod pointer;
mod signals;
mod worker;

/// The code that `slint-build` generates from `ui/`.
pub mod markup {
    slint::include_modules!();
}

use std::time::Instant;

use slint::ComponentHandle;

pub use app::App;

use crate::OperateConnector;

pub fn run(connector: OperateConnector, fullscreen: bool) -> Result<(), slint::PlatformError> {
    let launched = Instant::now();
    let app = App::new(connector, move || launched.elapsed())?;
    app.window().global::<markup::Screen>().set_full(fullscreen);
    #[cfg(feature = "desktop")]
    app.pause_when_minimised();
    app.window().run()
}
