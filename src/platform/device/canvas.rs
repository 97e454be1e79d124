//! The frame is rendered in ordinary memory, because blending reads pixels back, which is very slow in display memory.

use std::time::Duration;
use std::{io, mem};

use slint::PhysicalPosition;
use slint::platform::software_renderer::{MinimalSoftwareWindow, PremultipliedRgbaColor, RepaintBufferType};

use super::output::{Area, Output};
use super::pointer_sprite::PointerSprite;
use super::rotation::Rotation;
use crate::platform::slint_private::frame::Frame;

pub struct Canvas {
    output: Box<dyn Output>,
    width: usize,
    rotation: Rotation,
    pixels: Vec<PremultipliedRgbaColor>,
    pointer: PointerSprite,
    is_lit: bool,
    /// Whether `pixels` has the whole of the last frame.
    is_painted: bool,
}

impl Canvas {
    pub fn new(output: Box<dyn Output>, rotation: Rotation, scale_factor: f32) -> Self {
        let size = output.frame_format().size;
        let pixels = vec![PremultipliedRgbaColor::default(); size.0 * size.1];
        let pointer = PointerSprite::new(size, rotation, scale_factor);
        Self { output, width: size.0, rotation, pixels, pointer, is_lit: true, is_painted: false }
    }

    /// Copies what has changed to the display, and returns whether anything was drawn.
    pub fn draw(
        &mut self,
        window: &MinimalSoftwareWindow,
        pointer: Option<PhysicalPosition>,
    ) -> io::Result<bool> {
        let (mut changed, width) = (Vec::new(), self.width);
        let pointer_has_moved = pointer != self.pointer.position();
        let pointer_was = self.pointer.lift(&mut self.pixels);
        let drew = window.draw_if_needed(|renderer| {
            renderer.set_rendering_rotation(self.rotation.0);
            if !mem::replace(&mut self.is_painted, true) {
                // Changing the type makes the renderer forget what it has drawn.
                renderer.set_repaint_buffer_type(RepaintBufferType::NewBuffer);
                renderer.set_repaint_buffer_type(RepaintBufferType::ReusedBuffer);
            }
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
        if !changed.is_empty() {
            self.output.show(&self.pixels, &changed)?;
        }
        Ok(drew || pointer_has_moved)
    }

    pub fn set_lit(&mut self, lit: bool) {
        if mem::replace(&mut self.is_lit, lit) != lit {
            // A display that cannot be switched off shows black instead.
            _ = self.output.set_lit(lit);
        }
    }

    pub fn frame_period(&self) -> Duration {
        Duration::from_secs(1) / self.output.refresh_rate()
    }

    pub fn is_connected(&self) -> bool {
        self.output.is_connected()
    }
}
