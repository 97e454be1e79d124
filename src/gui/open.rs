//! Finds a display and runs the game on it.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::Instant;

use slint::platform::WindowEvent;
use slint::{ComponentHandle, PlatformError};

use super::App;
#[cfg(feature = "desktop")]
use super::platform::desktop::Desktop;
use super::platform::{clipboard, no_fonts, quitting, restart};
use crate::OperateConnector;
use crate::controller::{Launch, StartError};
use crate::formats::{Cause, Document, FormatError};
use crate::system::terminal::{complain, printable};

#[derive(Debug, thiserror::Error)]
pub enum LaunchError {
    #[error(transparent)]
    Start(#[from] StartError),
    #[error("{} is neither a file nor a command; see `flipmine --help`", printable(.0))]
    NoFile(PathBuf),
    #[error("no display to open a window on; try `flipmine play` for the terminal game ({0})")]
    NoDesktop(String),
    #[cfg(feature = "kms")]
    #[error(
        "no display was found; connect one, load its driver and stop any desktop that holds it, \
         or try `flipmine play` for the terminal game\n{0}"
    )]
    NoScreen(String),
    #[cfg(feature = "kms")]
    #[error("this user may not open {devices}; run `sudo usermod -aG {group} $USER` and log in again")]
    Forbidden { devices: &'static str, group: &'static str },
    #[error("the display failed; if a desktop or another game holds it, stop that first")]
    Display(#[from] PlatformError),
    #[error("cannot start")]
    System(#[from] std::io::Error),
}

pub fn open(seed: u64, launch: Launch) -> Result<(), LaunchError> {
    if let Some(degrees) = launch.rotation {
        restart::with_variables(&[("SLINT_KMS_ROTATION", degrees.to_string().into())])?;
    }
    let document = launch.file.clone().map(read).transpose()?;
    let (launched, on_device, zoom) = (Instant::now(), launch.on_device, launch.scale.unwrap_or(1.0));
    let new_app = || App::new(OperateConnector::new(seed), move || launched.elapsed(), clipboard::system());
    let no_desktop =
        |error: PlatformError| LaunchError::NoDesktop(error.to_string().lines().take(1).collect());
    #[cfg(feature = "desktop")]
    let mut desktop = None;
    let app = no_fonts::guard(&launch.folders.data, || {
        #[cfg(feature = "kms")]
        if on_device {
            return super::platform::device::open(launch.rotation.unwrap_or(0), new_app);
        }
        #[cfg(feature = "desktop")]
        desktop.replace(Desktop::connect().map_err(no_desktop)?);
        new_app().map_err(no_desktop)
    })?;
    #[cfg(unix)]
    quitting::quit_on_signals()?;
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    super::platform::speaker::bind(app.window(), app.sounds());
    app.launch(launch)?;
    if let Some(rescue) = app.controller().rescue() {
        quitting::save_on_sudden_end(rescue);
    }
    if let Some((read, path)) = document {
        app.act(|controller| controller.show_document(read, path));
    }
    #[cfg(feature = "desktop")]
    if let Some(desktop) = desktop {
        desktop.attach(&app, zoom);
    }
    if on_device {
        app.window().show()?;
        zoom_in(app.window().window(), zoom);
    }
    Ok(app.run()?)
}

fn zoom_in(window: &slint::Window, zoom: f32) {
    let scale_factor = window.scale_factor() * zoom;
    window.dispatch_event(WindowEvent::ScaleFactorChanged { scale_factor });
    window.dispatch_event(WindowEvent::Resized { size: window.size().to_logical(scale_factor) });
}

/// A bad file still opens the window, since whoever double-clicked it sees no terminal. A missing one is a typo.
fn read(path: PathBuf) -> Result<(Result<Document, FormatError>, PathBuf), LaunchError> {
    match Document::open(&path) {
        Err(FormatError { cause: Cause::System(ErrorKind::NotFound, _), .. }) => {
            Err(LaunchError::NoFile(path))
        }
        read => {
            if let Err(error) = &read {
                complain(format_args!("flipmine: {}: {error}", printable(&path)));
            }
            Ok((read, path))
        }
    }
}
