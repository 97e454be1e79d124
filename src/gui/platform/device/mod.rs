//! A display with no window system: DRM/KMS or the framebuffer, and libinput.

mod input_hook;

use std::fs::{self, File};
use std::io::ErrorKind;
use std::rc::Rc;

use slint::{BackendSelector, ComponentHandle, PlatformError};

use crate::gui::{App, LaunchError};
use crate::system::terminal::complain;
use input_hook::InputHook;

pub fn open(
    rotation: u16,
    new_app: impl FnOnce() -> Result<Rc<App>, PlatformError>,
) -> Result<Rc<App>, LaunchError> {
    let hook = Rc::new(InputHook::new(rotation));
    let installed = hook.clone();
    let backend = BackendSelector::new()
        .backend_name("linuxkms".into())
        .with_libinput_event_hook(move |event| installed.takes(event));
    let app = backend.select().and_then(|()| new_app()).map_err(|error| {
        if all_forbidden(&[("/dev/dri", "card"), ("/dev", "fb")]) {
            LaunchError::Forbidden { devices: "the display", group: "video" }
        } else {
            LaunchError::NoScreen(error.to_string())
        }
    })?;
    // libinput says nothing in either case, and the game would only sit there.
    if all_forbidden(&[("/dev/input", "event")]) {
        return Err(LaunchError::Forbidden { devices: "any input device", group: "input" });
    }
    if fs::metadata("/run/udev").is_err() {
        complain("flipmine: udev is not running, so no input device will be found; start it");
    }
    hook.attach(app.window().as_weak());
    Ok(app)
}

/// Whether there are devices, by folder and start of name, and this user may open none of them.
fn all_forbidden(kinds: &[(&str, &str)]) -> bool {
    let devices = kinds.iter().flat_map(|&(folder, name)| {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.filter(move |entry| entry.file_name().to_string_lossy().starts_with(name))
    });
    let mut opened =
        devices.map(|device| File::options().read(true).write(true).open(device.path())).peekable();
    opened.peek().is_some()
        && opened.all(|file| file.is_err_and(|error| error.kind() == ErrorKind::PermissionDenied))
}
