//! A display through `/dev/fbN`.

use std::io;
use std::path::{Path, PathBuf};

use framebuffer::Framebuffer;
use slint::platform::software_renderer::PremultipliedRgbaColor;

use super::format::PixelFormat;
use super::{Area, DisplayError, FrameFormat, Output};
use crate::platform::device::ioctl::set_framebuffer_lit;

/// Assumed for every framebuffer, since few of them report their timings.
const USUAL_REFRESH_RATE: u32 = 60;

struct Display {
    framebuffer: Framebuffer,
    format: FrameFormat,
}

pub fn open(paths: &[PathBuf]) -> Result<Box<dyn Output>, DisplayError> {
    let mut outcome = Err(DisplayError::NoDisplay);
    for path in paths {
        outcome = outcome.or_else(|_| open_one(path));
    }
    outcome
}

fn open_one(path: &Path) -> Result<Box<dyn Output>, DisplayError> {
    let mut framebuffer = Framebuffer::new(path).map_err(|error| DisplayError::Unusable(error.details))?;
    let screen = &mut framebuffer.var_screen_info;
    let pixel = match (screen.bits_per_pixel, screen.red.offset) {
        (32, 16) => PixelFormat::Xrgb8888,
        (32, 0) => PixelFormat::Xbgr8888,
        (24, 16) => PixelFormat::Rgb888,
        (16, 11) => PixelFormat::Rgb565,
        (16, 0) => PixelFormat::Bgr565,
        (bits, _) => {
            return Err(DisplayError::Unusable(format!("its {bits}-bit pixels are of an unknown kind")));
        }
    };
    // The console scrolls by panning the framebuffer, so the offset is reset.
    (screen.xoffset, screen.yoffset) = (0, 0);
    _ = Framebuffer::pan_display(&framebuffer.device, screen);
    _ = set_framebuffer_lit(&framebuffer.device, true);
    let (size, pitch) =
        ((screen.xres as usize, screen.yres as usize), framebuffer.fix_screen_info.line_length as usize);
    Ok(Box::new(Display { framebuffer, format: FrameFormat { size, pitch, pixel } }))
}

impl Output for Display {
    fn frame_format(&self) -> FrameFormat {
        self.format
    }

    fn show(&mut self, picture: &[PremultipliedRgbaColor], changed: &[Area]) -> io::Result<()> {
        self.format.copy(picture, changed, &mut self.framebuffer.frame);
        Ok(())
    }

    fn upright_turn(&self) -> Option<u16> {
        None
    }

    fn refresh_rate(&self) -> u32 {
        USUAL_REFRESH_RATE
    }

    fn set_lit(&mut self, lit: bool) -> io::Result<()> {
        set_framebuffer_lit(&self.framebuffer.device, lit)
    }

    fn is_connected(&self) -> bool {
        Framebuffer::get_var_screeninfo(&self.framebuffer.device).is_ok()
    }
}
