//! A frame that copies the board's patches row by row. Slint would sample and blend each of their pixels.

use flipbook::Pixel;
use i_slint_renderer_software::{DrawTextureArgs, TargetPixelBuffer, TexturePixelFormat};
use slint::Brush;
use slint::platform::software_renderer::{PhysicalRegion, PremultipliedRgbaColor, RenderingRotation};

pub struct Frame<'a> {
    pub pixels: &'a mut [PremultipliedRgbaColor],
    pub width: usize,
}

impl TargetPixelBuffer for Frame<'_> {
    type TargetPixel = PremultipliedRgbaColor;

    fn line_slice(&mut self, line: usize) -> &mut [PremultipliedRgbaColor] {
        &mut self.pixels[line * self.width..][..self.width]
    }

    fn num_lines(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// Copying a row takes far fewer instructions than filling it.
    fn fill_background(&mut self, brush: &Brush, region: &PhysicalRegion) -> bool {
        let Brush::SolidColor(colour) = *brush else { return false };
        for (corner, size) in region.iter() {
            let start = corner.y as usize * self.width + corner.x as usize;
            let first_row = start..start + size.width as usize;
            self.pixels[first_row.clone()].fill(colour.into());
            for row in 1..size.height as usize {
                self.pixels.copy_within(first_row.clone(), start + row * self.width);
            }
        }
        true
    }

    /// Returns false for a picture that needs more than a copy, which Slint then draws.
    fn draw_texture(&mut self, picture: &DrawTextureArgs, clip: &PhysicalRegion) -> bool {
        let source = picture.source();
        let (width, height) = (source.width as usize, source.height as usize);
        let pixels: &[Pixel] = source.data.as_chunks().0;
        let is_plain = source.pixel_format == TexturePixelFormat::Rgba
            && (width, height) == (picture.dst_width, picture.dst_height)
            && (picture.alpha, picture.colorize, picture.rotation)
                == (255, None, RenderingRotation::NoRotation)
            && picture.tiling.is_none();
        if !is_plain || !flipbook::is_opaque(pixels) {
            return false;
        }
        let within = |start: i32, length: u32, own_start: isize, own_length: usize| {
            let edge = |at: isize| (at - own_start).clamp(0, own_length as isize) as usize;
            edge(start as isize)..edge(start as isize + length as isize)
        };
        for (corner, size) in clip.iter() {
            let columns = within(corner.x, size.width, picture.dst_x, width);
            for row in within(corner.y, size.height, picture.dst_y, height).filter(|_| !columns.is_empty()) {
                let from = &pixels[row * source.byte_stride / 4..][columns.clone()];
                let line = self.line_slice(row.saturating_add_signed(picture.dst_y));
                let to = &mut line[columns.start.saturating_add_signed(picture.dst_x)..][..from.len()];
                to.copy_from_slice(bytemuck::cast_slice(from));
            }
        }
        true
    }
}
