//! The rotation of the window on the physical display.

use slint::platform::software_renderer::RenderingRotation;

#[derive(Clone, Copy)]
pub struct Rotation(pub RenderingRotation);

impl Rotation {
    pub fn new(degrees_clockwise: Option<u16>) -> Self {
        Self(match degrees_clockwise {
            Some(90) => RenderingRotation::Rotate90,
            Some(180) => RenderingRotation::Rotate180,
            Some(270) => RenderingRotation::Rotate270,
            _ => RenderingRotation::NoRotation,
        })
    }

    /// The window's width and height from the display's, or the other way round.
    pub fn turn_size(self, (width, height): (usize, usize)) -> (usize, usize) {
        match self.0 {
            RenderingRotation::Rotate90 | RenderingRotation::Rotate270 => (height, width),
            _ => (width, height),
        }
    }

    /// Converts fractions of the display's width and height to fractions of the window's.
    pub fn share_in_window(self, x: f64, y: f64) -> (f64, f64) {
        match self.0 {
            RenderingRotation::Rotate90 => (y, 1.0 - x),
            RenderingRotation::Rotate180 => (1.0 - x, 1.0 - y),
            RenderingRotation::Rotate270 => (1.0 - y, x),
            _ => (x, y),
        }
    }

    /// Converts a window pixel to a display pixel. `None` if it is outside the window.
    pub fn pixel_on_display(self, (x, y): (usize, usize), display: (usize, usize)) -> Option<(usize, usize)> {
        let (width, height) = self.turn_size(display);
        let (from_right, from_bottom) = (width.checked_sub(x + 1)?, height.checked_sub(y + 1)?);
        Some(match self.0 {
            RenderingRotation::Rotate90 => (from_bottom, x),
            RenderingRotation::Rotate180 => (from_right, from_bottom),
            RenderingRotation::Rotate270 => (y, from_right),
            _ => (x, y),
        })
    }
}
