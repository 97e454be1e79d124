//! The kernel's requests that no maintained crate wraps.

use std::io;
use std::os::fd::AsFd;

use rustix::ioctl::{IntegerSetter, Opcode, ioctl, opcode};

// From linux/kd.h, linux/fb.h and linux/input.h.
const KDSETMODE: Opcode = 0x4B3A;
const KD_TEXT: usize = 0;
const KD_GRAPHICS: usize = 1;
const KDSKBMODE: Opcode = 0x4B45;
const K_UNICODE: usize = 3;
const K_OFF: usize = 4;
const FBIOBLANK: Opcode = 0x4611;
const FB_BLANK_UNBLANK: usize = 0;
const FB_BLANK_POWERDOWN: usize = 4;
const EVIOCGRAB: Opcode = opcode::write::<i32>(b'E', 0x90);

pub fn set_console_shown(terminal: impl AsFd, shown: bool) -> io::Result<()> {
    set::<KDSETMODE>(terminal, if shown { KD_TEXT } else { KD_GRAPHICS })
}

pub fn set_console_keys(terminal: impl AsFd, on: bool) -> io::Result<()> {
    set::<KDSKBMODE>(terminal, if on { K_UNICODE } else { K_OFF })
}

pub fn set_framebuffer_lit(framebuffer: impl AsFd, lit: bool) -> io::Result<()> {
    set::<FBIOBLANK>(framebuffer, if lit { FB_BLANK_UNBLANK } else { FB_BLANK_POWERDOWN })
}

/// Keeps an input device's events from everyone else, the kernel included, until the descriptor is closed.
pub fn grab(input_device: impl AsFd) -> io::Result<()> {
    set::<EVIOCGRAB>(input_device, 1)
}

#[expect(unsafe_code, reason = "no maintained crate wraps these requests")]
fn set<const REQUEST: Opcode>(device: impl AsFd, value: usize) -> io::Result<()> {
    // SAFETY: each request in this file takes a plain number, and touches none of this program's memory.
    Ok(unsafe { ioctl(device, IntegerSetter::<REQUEST>::new_usize(value)) }?)
}
