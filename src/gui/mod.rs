//! The only Rust that names Slint. It carries state and events between the connector and the markup.

mod advisor;
mod app;
mod cards;
mod convert;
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

pub fn run(connector: OperateConnector) -> Result<(), slint::PlatformError> {
    let launched = Instant::now();
    App::new(connector, move || launched.elapsed())?.window().run()
}
