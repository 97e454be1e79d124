//! Finds a display and runs the game on it.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::Instant;

use formats::{Cause, FormatError};
use slint::{ComponentHandle, PlatformError};

use super::App;
use super::markup::{Kiosk, Screen};
use crate::OperateConnector;
use crate::controller::{Launch, Opened, StartError};
#[cfg(feature = "desktop")]
use crate::platform::desktop::Desktop;
#[cfg(feature = "kms")]
use crate::platform::device::Device;
use crate::platform::{clipboard, no_fonts, quitting};
use crate::store::theme_folder::archive::is_zip;
use crate::store::{EmergencySave, NotSaved, open_document};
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
    #[error("{0}")]
    DisplayChoices(String),
    #[error("the display failed; if a desktop or another game holds it, stop that first")]
    Display(#[from] PlatformError),
    #[error(transparent)]
    NotSaved(#[from] NotSaved),
    #[error("cannot start")]
    System(#[from] std::io::Error),
}

pub fn open(seed: u64, launch: Launch) -> Result<(), LaunchError> {
    let document = launch.file.clone().map(read).transpose()?;
    let launched = Instant::now();
    let new_app = || App::new(OperateConnector::new(seed), move || launched.elapsed(), clipboard::system());
    let no_desktop =
        |error: PlatformError| LaunchError::NoDesktop(error.to_string().lines().take(1).collect());
    #[cfg(feature = "desktop")]
    let mut desktop = None;
    #[cfg(feature = "kms")]
    let mut device = None;
    let app = no_fonts::guard(&launch.folders.data, || {
        #[cfg(feature = "kms")]
        if launch.on_device {
            device = Some(Device::connect()?);
            return Ok(new_app()?);
        }
        #[cfg(feature = "desktop")]
        desktop.replace(Desktop::connect().map_err(no_desktop)?);
        new_app().map_err(no_desktop)
    })?;
    #[cfg(feature = "kms")]
    if let Some(device) = device {
        device.attach(app.window(), &launch)?;
    }
    #[cfg(unix)]
    quitting::quit_on_signals()?;
    if let Some(startup_error) = launch.startup_error {
        app.window().global::<Screen>().set_kiosk(true);
        app.window().global::<Kiosk>().set_startup_error(startup_error.into());
        return Ok(app.window().run()?);
    }
    crate::platform::speaker::bind(app.window(), app.presenters.themes.sounds());
    app.launch(launch.clone())?;
    if let Some(emergency_save) = app.controller().saver.emergency_save() {
        quitting::save_on_sudden_end(emergency_save);
    }
    if let Some(opened) = document {
        app.act(|controller| controller.show_document(opened));
    }
    #[cfg(feature = "desktop")]
    if let Some(desktop) = desktop {
        desktop.attach(&app, launch.scale.unwrap_or(1.0));
    }
    #[cfg(all(feature = "live", feature = "desktop"))]
    let _studio = (super::live::is_editing() && !launch.on_device)
        .then(|| super::studio::Panel::open(&app))
        .transpose()?;
    app.run()?;
    let emergency_save = app.controller().saver.emergency_save().inspect(EmergencySave::save_and_wait);
    emergency_save
        .and_then(|emergency_save| emergency_save.failure())
        .map_or(Ok(()), |failure| Err(failure.into()))
}

/// A bad file still opens the window, since whoever double-clicked it sees no terminal. A missing one is a typo.
fn read(path: PathBuf) -> Result<Opened, LaunchError> {
    match open_document(&path) {
        Err(FormatError { cause: Cause::System(ErrorKind::NotFound, _), .. }) => {
            Err(LaunchError::NoFile(path))
        }
        read => {
            if let Some(error) = read.as_ref().err().filter(|_| !is_zip(&path)) {
                complain(format_args!("flipmine: {}: {error}", printable(&path)));
            }
            Ok((read, path))
        }
    }
}
