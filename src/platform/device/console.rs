//! Keeps the kernel's text console off the display while the game has it.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, OwnedFd};

use rustix::termios::{QueueSelector, tcflush};

use super::ioctl::{set_console_keys, set_console_shown};

/// A guard that restores the text console when it is dropped.
pub struct Console {
    terminal: Option<OwnedFd>,
    has_keys: bool,
}

impl Console {
    /// `has_keys` turns the console's keyboard off. That lasts after a crash, so it is only for a kiosk.
    pub fn take_over(has_keys: bool) -> Self {
        // Over SSH, standard input is not the console.
        let candidates =
            [io::stdin().as_fd().try_clone_to_owned(), File::open("/dev/tty0").map(OwnedFd::from)];
        let terminal =
            candidates.into_iter().flatten().find(|terminal| set_console_shown(terminal, false).is_ok());
        if let Some(terminal) = terminal.as_ref().filter(|_| has_keys) {
            _ = set_console_keys(terminal, false);
        }
        Self { terminal, has_keys }
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        let Some(terminal) = &self.terminal else { return };
        if self.has_keys {
            _ = set_console_keys(terminal, true);
        }
        // Keys that were meant for the game must not reach the shell.
        _ = tcflush(terminal, QueueSelector::IFlush);
        _ = set_console_shown(terminal, true);
    }
}
