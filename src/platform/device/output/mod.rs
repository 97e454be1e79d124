//! Finds a display, and says how its memory is laid out.

mod drm_device;
mod format;
mod framebuffer;
mod modesetting;
mod page_flip;
mod swap_chain;

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{env, thread};

pub use format::{Area, FrameFormat};
use slint::platform::software_renderer::PremultipliedRgbaColor;

use super::supervisor::Supervisor;
use crate::window::LaunchError;

/// How soon to look again for a display that is about to appear, and for one that has not.
const QUICK_RETRY: Duration = Duration::from_millis(100);
pub const RETRY: Duration = Duration::from_millis(500);
/// How long to wait before printing why. At boot, devices appear and get their permissions just after the game starts.
const QUIET_WAIT: Duration = Duration::from_secs(3);

pub trait Output {
    fn frame_format(&self) -> FrameFormat;
    /// Puts those areas of the picture on show.
    fn show(&mut self, picture: &[PremultipliedRgbaColor], changed: &[Area]) -> io::Result<()>;
    /// The degrees clockwise that make a picture upright, if the system knows how the panel is mounted.
    fn upright_turn(&self) -> Option<u16>;
    /// In frames a second, and never zero.
    fn refresh_rate(&self) -> u32;
    fn set_lit(&mut self, lit: bool) -> io::Result<()>;
    /// False once it is unplugged, or has gone as the firmware's display does when the real driver is loaded.
    fn is_connected(&self) -> bool;
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum DisplayError {
    #[error(
        "no display was found; connect one and load its driver, or try `flipmine play` for the terminal game"
    )]
    NoDisplay,
    #[error("this user may not open {devices}; run `sudo usermod -aG {group} $USER` and log in again")]
    Forbidden { devices: &'static str, group: &'static str },
    #[error("the display cannot be used ({0}); if a desktop or another game holds it, stop that first")]
    Unusable(String),
    #[error("there is no display called {wanted:?}; choose from {known}")]
    UnknownOutput { wanted: String, known: String },
    /// Waiting will not help: the user asked for the choices, or made one that does not exist.
    #[error("{0}")]
    Choices(String),
}

/// Blocks until a display can be opened and the input devices' permissions allow play, however long that takes.
pub fn wait_for_one(supervisor: &mut Supervisor) -> Result<Box<dyn Output>, LaunchError> {
    let began = Instant::now();
    loop {
        match open() {
            Ok(output) => return Ok(output),
            Err(DisplayError::Choices(choices)) => return Err(LaunchError::DisplayChoices(choices)),
            Err(_) if began.elapsed() < QUIET_WAIT => thread::sleep(QUICK_RETRY),
            Err(obstacle) => {
                supervisor.report_waiting(&obstacle);
                supervisor.feed_watchdog();
                thread::sleep(RETRY);
            }
        }
    }
}

pub fn open() -> Result<Box<dyn Output>, DisplayError> {
    let drm_devices =
        devices("/dev/dri", "card").into_iter().filter(|_| env::var_os("SLINT_BACKEND_LINUXFB").is_none());
    let (drm_devices, framebuffers) = (drm_devices.collect::<Vec<_>>(), devices("/dev", "fb"));
    if all_forbidden(if drm_devices.is_empty() { &framebuffers } else { &drm_devices }) {
        return Err(DisplayError::Forbidden { devices: "the display", group: "video" });
    }
    // libinput would report no error, and the game would simply not respond.
    if all_forbidden(&devices("/dev/input", "event")) {
        return Err(DisplayError::Forbidden { devices: "any input device", group: "input" });
    }
    // No fallback if a DRM device has connectors: its framebuffer would not help with a busy or unplugged display.
    modesetting::open(&drm_devices).unwrap_or_else(|| framebuffer::open(&framebuffers))
}

fn devices(folder: &str, start_of_name: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let named = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(start_of_name));
    let mut paths: Vec<PathBuf> = named.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// Whether there are devices, and this user may open none of them.
fn all_forbidden(devices: &[PathBuf]) -> bool {
    let is_forbidden =
        |path| File::open(path).is_err_and(|error| error.kind() == ErrorKind::PermissionDenied);
    !devices.is_empty() && devices.iter().all(is_forbidden)
}
