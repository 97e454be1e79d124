//! Opens input devices for libinput.

use std::fs;
use std::os::fd::OwnedFd;
use std::path::Path;

use input::LibinputInterface;
use rustix::fs::{Mode, OFlags};

use super::ioctl::grab;

pub struct Opener;

impl LibinputInterface for Opener {
    fn open_restricted(&mut self, path: &Path, flags: i32) -> Result<OwnedFd, i32> {
        let flags = OFlags::from_bits_retain(flags as u32);
        let device = rustix::fs::open(path, flags, Mode::empty()).map_err(|error| -error.raw_os_error())?;
        // Otherwise the console would act on the game's keys too: Ctrl+Z would stop the game, and SysRq would reboot.
        // A power button is left to the system.
        if has_typing_keys(path).unwrap_or(true) {
            _ = grab(&device);
        }
        Ok(device)
    }

    fn close_restricted(&mut self, _: OwnedFd) {}
}

/// The kernel lists a device's keys as words of bits. The last word has Escape, the digits, Enter and most letters.
fn has_typing_keys(device: &Path) -> Option<bool> {
    let folder = Path::new("/sys/class/input").join(device.file_name()?);
    let keys = fs::read_to_string(folder.join("device/capabilities/key")).ok()?;
    Some(keys.split_whitespace().last()? != "0")
}
