//! A software mouse pointer, drawn over each rendered frame and erased before the next.

use std::cell::OnceCell;

use slint::platform::software_renderer::{PremultipliedRgbaColor, TargetPixel};
use slint::{Image, PhysicalPosition, Rgba8Pixel, SharedPixelBuffer};

use super::output::Area;
use super::rotation::Rotation;
use crate::platform::slint_private::draw_svg;

const ARROW: &[u8] = include_bytes!("../../../ui/icons/pointer.svg");
const SIDE: f32 = 24.0;

pub struct PointerSprite {
    display: (usize, usize),
    rotation: Rotation,
    side: u32,
    /// Rasterised when a mouse first moves, since most panels have no mouse.
    arrow: OnceCell<Option<SharedPixelBuffer<Rgba8Pixel>>>,
    position: Option<PhysicalPosition>,
    /// The display coordinates and the original colour of each pixel that the arrow covers.
    covered: Vec<((usize, usize), PremultipliedRgbaColor)>,
}

impl PointerSprite {
    pub fn new(display: (usize, usize), rotation: Rotation, scale_factor: f32) -> Self {
        let side = (SIDE * scale_factor) as u32;
        Self { display, rotation, side, arrow: OnceCell::new(), position: None, covered: Vec::new() }
    }

    pub fn position(&self) -> Option<PhysicalPosition> {
        self.position
    }

    pub fn lift(&mut self, pixels: &mut [PremultipliedRgbaColor]) -> Option<Area> {
        let area = self.area();
        for ((x, y), colour) in self.covered.drain(..) {
            pixels[y * self.display.0 + x] = colour;
        }
        area
    }

    pub fn stamp(
        &mut self,
        pixels: &mut [PremultipliedRgbaColor],
        at: Option<PhysicalPosition>,
    ) -> Option<Area> {
        self.position = at;
        let tip = at?;
        let arrow = self
            .arrow
            .get_or_init(|| draw_svg(&Image::load_from_svg_data(ARROW).ok()?, self.side))
            .as_ref()?;
        let width = arrow.width() as usize;
        for (index, ink) in arrow.as_slice().iter().enumerate().filter(|(_, ink)| ink.a > 0) {
            let in_window = (tip.x.max(0) as usize + index % width, tip.y.max(0) as usize + index / width);
            let Some((x, y)) = self.rotation.pixel_on_display(in_window, self.display) else { continue };
            let pixel = &mut pixels[y * self.display.0 + x];
            self.covered.push(((x, y), *pixel));
            pixel.blend(PremultipliedRgbaColor { red: ink.r, green: ink.g, blue: ink.b, alpha: ink.a });
        }
        self.area()
    }

    fn area(&self) -> Option<Area> {
        let (columns, rows): (Vec<usize>, Vec<usize>) = self.covered.iter().map(|&(place, _)| place).unzip();
        let span = |places: &[usize]| Some(*places.iter().min()?..places.iter().max()? + 1);
        Some(Area { columns: span(&columns)?, rows: span(&rows)? })
    }
}
