//! Finds a display and runs the game on it.

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::time::Instant;

use super::{App, LaunchError, no_fonts};
use crate::formats::{Cause, Document, FormatError};
use crate::launch::Launch;
use crate::{OperateConnector, restart};

pub fn open(seed: u64, launch: Launch) -> Result<(), LaunchError> {
    let scale = launch.scale.map(|scale| ("SLINT_SCALE_FACTOR", scale.to_string().into()));
    let rotation = launch.rotation.map(|degrees| ("SLINT_KMS_ROTATION", degrees.to_string().into()));
    restart::with_variables(&scale.into_iter().chain(rotation).collect::<Vec<_>>())?;

    let document = launch.file.clone().map(read).transpose()?;
    let launched = Instant::now();
    let new_app = || App::new(OperateConnector::new(seed), move || launched.elapsed());
    let app = no_fonts::guard(&launch.place.data, || {
        #[cfg(feature = "kms")]
        if launch.on_device {
            return super::device::open(launch.rotation.unwrap_or(0), new_app);
        }
        new_app().map_err(|error| LaunchError::NoDesktop(error.to_string().lines().take(1).collect()))
    })?;
    #[cfg(unix)]
    super::quitting::quit_on_signals()?;
    app.launch(launch)?;
    document.into_iter().for_each(|(read, path)| app.show_document(read, &path));
    Ok(app.run()?)
}

/// A bad file still opens the window, since whoever double-clicked it sees no terminal. A missing one is a typo.
fn read(path: PathBuf) -> Result<(Result<Document, FormatError>, PathBuf), LaunchError> {
    match Document::open(&path) {
        Err(FormatError { cause: Cause::System(ErrorKind::NotFound, _), .. }) => {
            Err(LaunchError::NoFile(path))
        }
        read => {
            _ = read
                .as_ref()
                .map_err(|error| writeln!(io::stderr(), "flipmine: {}: {error}", path.display()));
            Ok((read, path))
        }
    }
}
