//! Finds a display and runs the game on it.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::Instant;

use slint::ComponentHandle;
use slint::platform::WindowEvent;

#[cfg(feature = "desktop")]
use super::desktop::{Desktop, Sizing, Visibility};
use super::{App, LaunchError, no_fonts, quitting};
use crate::formats::{Cause, Document, FormatError};
use crate::launch::Launch;
use crate::system::terminal::{complain, printable};
use crate::{OperateConnector, restart};

pub fn open(seed: u64, launch: Launch) -> Result<(), LaunchError> {
    if let Some(degrees) = launch.rotation {
        restart::with_variables(&[("SLINT_KMS_ROTATION", degrees.to_string().into())])?;
    }
    let document = launch.file.clone().map(read).transpose()?;
    let (launched, on_device, zoom) = (Instant::now(), launch.on_device, launch.scale.unwrap_or(1.0));
    let new_app = || App::new(OperateConnector::new(seed), move || launched.elapsed());
    let no_desktop =
        |error: slint::PlatformError| LaunchError::NoDesktop(error.to_string().lines().take(1).collect());
    #[cfg(feature = "desktop")]
    let mut desktop = None;
    let app = no_fonts::guard(&launch.folders.data, || {
        #[cfg(feature = "kms")]
        if on_device {
            return super::device::open(launch.rotation.unwrap_or(0), new_app);
        }
        #[cfg(feature = "desktop")]
        desktop.replace(Desktop::connect().map_err(no_desktop)?);
        new_app().map_err(no_desktop)
    })?;
    #[cfg(unix)]
    quitting::quit_on_signals()?;
    app.launch(launch)?;
    app.rescue().into_iter().for_each(quitting::save_on_sudden_end);
    document.into_iter().for_each(|(read, path)| app.show_document(read, &path));
    #[cfg(feature = "desktop")]
    if let Some(desktop) = desktop {
        let remember = app.handler(|app, choice| {
            app.window_choice.set(choice);
            app.save_soon();
        });
        let sizing = Sizing::new(app.window(), zoom, app.window_choice.get(), remember);
        desktop.attach(app.window(), sizing, Visibility::new(app.window()));
    }
    if on_device {
        app.window().show()?;
        let window = app.window().window();
        let scale_factor = window.scale_factor() * zoom;
        window.dispatch_event(WindowEvent::ScaleFactorChanged { scale_factor });
        window.dispatch_event(WindowEvent::Resized { size: window.size().to_logical(scale_factor) });
    }
    Ok(app.run()?)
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
