//! Keeps the kernel's text console off the display while the game has it.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, OwnedFd};

use rustix::ioctl::{IntegerSetter, Opcode, ioctl};
use rustix::termios::{QueueSelector, tcflush};

// From linux/kd.h and linux/fb.h.
const KDSETMODE: Opcode = 0x4B3A;
const KD_TEXT: usize = 0;
const KD_GRAPHICS: usize = 1;
const KDSKBMODE: Opcode = 0x4B45;
const K_UNICODE: usize = 3;
const K_OFF: usize = 4;
const FBIOBLANK: Opcode = 0x4611;
const FB_BLANK_UNBLANK: usize = 0;
const FB_BLANK_POWERDOWN: usize = 4;

/// A guard that restores the text console when it is dropped.
pub struct Console {
    terminal: Option<OwnedFd>,
    has_keys: bool,
}

impl Console {
    /// `has_keys` turns the console's keyboard off. Without it, Ctrl+C works and a crash leaves a usable keyboard.
    pub fn take_over(has_keys: bool) -> Self {
        // Over SSH, standard input is not the console.
        let candidates =
            [io::stdin().as_fd().try_clone_to_owned(), File::open("/dev/tty0").map(OwnedFd::from)];
        let terminal =
            candidates.into_iter().flatten().find(|terminal| set::<KDSETMODE>(terminal, KD_GRAPHICS).is_ok());
        if let Some(terminal) = terminal.as_ref().filter(|_| has_keys) {
            _ = set::<KDSKBMODE>(terminal, K_OFF);
        }
        Self { terminal, has_keys }
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        let Some(terminal) = &self.terminal else { return };
        if self.has_keys {
            _ = set::<KDSKBMODE>(terminal, K_UNICODE);
        }
        // Keys that were meant for the game must not reach the shell.
        _ = tcflush(terminal, QueueSelector::IFlush);
        _ = set::<KDSETMODE>(terminal, KD_TEXT);
    }
}

pub fn set_framebuffer_lit(framebuffer: impl AsFd, lit: bool) -> io::Result<()> {
    set::<FBIOBLANK>(framebuffer, if lit { FB_BLANK_UNBLANK } else { FB_BLANK_POWERDOWN })
}

#[expect(unsafe_code, reason = "no maintained crate wraps these three requests")]
fn set<const REQUEST: Opcode>(device: impl AsFd, value: usize) -> io::Result<()> {
    // SAFETY: each request in this file takes a plain number, and touches none of this program's memory.
    Ok(unsafe { ioctl(device, IntegerSetter::<REQUEST>::new_usize(value)) }?)
}
