//! The frame is rendered in ordinary memory, because blending reads pixels back, which is very slow in display memory.

use std::io;
use std::time::Duration;

use slint::PhysicalPosition;
use slint::platform::software_renderer::{MinimalSoftwareWindow, PremultipliedRgbaColor};

use super::output::{Area, FrameFormat, Output};
use super::pointer_sprite::PointerSprite;
use super::rotation::Rotation;
use crate::platform::slint_private::frame::Frame;

pub struct Canvas {
    output: Box<dyn Output>,
    format: FrameFormat,
    rotation: Rotation,
    pixels: Vec<PremultipliedRgbaColor>,
    pointer: PointerSprite,
    is_lit: bool,
}

impl Canvas {
    pub fn new(output: Box<dyn Output>, rotation: Rotation, scale_factor: f32) -> Self {
        let format = output.frame_format();
        let pixels = vec![PremultipliedRgbaColor::default(); format.size.0 * format.size.1];
        let pointer = PointerSprite::new(format.size, rotation, scale_factor);
        Self { output, format, rotation, pixels, pointer, is_lit: true }
    }

    /// Copies what has changed to the display, and returns whether anything was drawn.
    pub fn draw(
        &mut self,
        window: &MinimalSoftwareWindow,
        pointer: Option<PhysicalPosition>,
    ) -> io::Result<bool> {
        let (mut changed, width) = (Vec::new(), self.format.size.0);
        let pointer_has_moved = pointer != self.pointer.position();
        let pointer_was = self.pointer.lift(&mut self.pixels);
        let drew = window.draw_if_needed(|renderer| {
            renderer.set_rendering_rotation(self.rotation.0);
            let region = renderer.render_into_buffer(&mut Frame { pixels: &mut self.pixels, width });
            changed.extend(region.iter().map(|(corner, size)| Area {
                columns: corner.x as usize..corner.x as usize + size.width as usize,
                rows: corner.y as usize..corner.y as usize + size.height as usize,
            }));
        });
        let pointer_is = self.pointer.stamp(&mut self.pixels, pointer);
        if pointer_has_moved {
            changed.extend(pointer_was.into_iter().chain(pointer_is));
        }
        for area in &changed {
            self.format.copy(&self.pixels, area, self.output.frame());
        }
        if !changed.is_empty() {
            self.output.show(&changed)?;
        }
        Ok(drew || pointer_has_moved)
    }

    pub fn set_lit(&mut self, lit: bool) {
        if std::mem::replace(&mut self.is_lit, lit) != lit {
            // A display that cannot be switched off shows black instead.
            _ = self.output.set_lit(lit);
        }
    }

    pub fn frame_period(&self) -> Duration {
        Duration::from_secs(1) / self.output.refresh_rate()
    }

    /// Fails once the display has disappeared, as the firmware's framebuffer does when the real driver is loaded.
    pub fn check_display(&self) -> io::Result<()> {
        self.output.check()
    }
}
