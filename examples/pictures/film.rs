//! An animated PNG of a display. Each frame holds only the pixels that changed.

use std::path::Path;

use anyhow::Result;
use support::display::Display;

const FRAME_MS: u16 = 40;

struct Frame {
    left: usize,
    top: usize,
    width: usize,
    height: usize,
    /// RGBA, and transparent where nothing changed.
    bytes: Vec<u8>,
    milliseconds: u16,
}

#[derive(Default)]
pub struct Film {
    frames: Vec<Frame>,
    shown: Vec<slint::Rgb8Pixel>,
}

impl Film {
    /// Lets the display run for about this long.
    pub fn shoot(&mut self, display: &mut Display, milliseconds: u16) {
        for _ in 0..milliseconds.div_ceil(FRAME_MS) {
            display.step(FRAME_MS.into());
            match self.changes(display) {
                Some(frame) => self.frames.push(frame),
                None => self.frames.last_mut().into_iter().for_each(|last| last.milliseconds += FRAME_MS),
            }
            self.shown.clone_from(&display.pixels);
        }
    }

    fn changes(&self, display: &Display) -> Option<Frame> {
        let (pixels, stride) = (&display.pixels, display.width());
        let has_changed = |at: usize| self.shown.get(at) != Some(&pixels[at]);
        let changed: Vec<usize> = (0..pixels.len()).filter(|&at| has_changed(at)).collect();
        let columns = || changed.iter().map(|at| at % stride);
        let (across, down) =
            (columns().min()?..columns().max()? + 1, changed.first()? / stride..changed.last()? / stride + 1);
        let rgba = |at: usize| {
            if has_changed(at) { [pixels[at].r, pixels[at].g, pixels[at].b, 255] } else { [0; 4] }
        };
        Some(Frame {
            left: across.start,
            top: down.start,
            width: across.len(),
            height: down.len(),
            bytes: down.flat_map(|y| across.clone().flat_map(move |x| rgba(y * stride + x))).collect(),
            milliseconds: FRAME_MS,
        })
    }

    pub fn save(self, display: &Display, path: &Path) -> Result<()> {
        let mut encoder = display.encoder(path);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_animated(self.frames.len() as u32, 0)?;
        encoder.set_blend_op(png::BlendOp::Over)?;
        encoder.set_compression(png::Compression::High);
        // The colours are flat and the same cards come again and again, which filtering would only hide.
        encoder.set_filter(png::Filter::NoFilter);
        let mut file = encoder.write_header()?;
        for frame in self.frames {
            file.reset_frame_position()?;
            file.set_frame_dimension(frame.width as u32, frame.height as u32)?;
            file.set_frame_position(frame.left as u32, frame.top as u32)?;
            file.set_frame_delay(frame.milliseconds, 1000)?;
            file.write_image_data(&frame.bytes)?;
        }
        Ok(file.finish()?)
    }
}
