//! Finds a display and runs the game on it.

use std::time::Instant;

use super::{App, LaunchError, no_fonts};
use crate::launch::Launch;
use crate::{OperateConnector, restart};

pub fn open(seed: u64, launch: Launch) -> Result<(), LaunchError> {
    let scale = launch.scale.map(|scale| ("SLINT_SCALE_FACTOR", scale.to_string().into()));
    let rotation = launch.rotation.map(|degrees| ("SLINT_KMS_ROTATION", degrees.to_string().into()));
    restart::with_variables(&scale.into_iter().chain(rotation).collect::<Vec<_>>())?;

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
    Ok(app.run()?)
}
