//! One side of a card, painted flat.

use std::rc::Rc;

use crate::canvas::{Pixel, faded, over};
use crate::{Area, Page};

/// Pixels at the size at which they are drawn.
#[derive(Clone, Copy)]
pub struct Picture<'a> {
    pub pixels: &'a [Pixel],
    pub width: usize,
}

/// A rounded rectangle of one colour, or a picture. A picture takes on the colour, unless that is transparent.
#[derive(Clone, Copy)]
pub struct Layer<'a> {
    pub area: Area,
    pub radius: f32,
    pub colour: Pixel,
    pub picture: Option<Picture<'a>>,
}

pub struct Side {
    pub(crate) size: usize,
    /// The side as it lies on the table.
    pub flat: Rc<Page>,
}

impl Side {
    /// The layers go from back to front, on a square of `size` pixels.
    pub fn paint<'a>(size: usize, layers: impl IntoIterator<Item = Layer<'a>>) -> Self {
        let (mut pixels, square) = (vec![[0; 4]; size * size], Area::new(0, 0, size as i32, size as i32));
        for layer in layers {
            let inside = layer.area.intersection(square);
            for y in inside.top..inside.bottom {
                for x in inside.left..inside.right {
                    let pixel = &mut pixels[y as usize * size + x as usize];
                    *pixel = over(layer.at(x - layer.area.left, y - layer.area.top), *pixel);
                }
            }
        }
        Self { size, flat: Rc::new(Page::new(square, pixels)) }
    }
}

impl Layer<'_> {
    #[inline]
    fn at(&self, x: i32, y: i32) -> Pixel {
        let Some(Picture { pixels, width }) = self.picture else {
            return faded(self.colour, self.coverage(x, y));
        };
        let pixel = pixels
            .get(y as usize * width + x as usize)
            .filter(|_| (x as usize) < width)
            .copied()
            .unwrap_or_default();
        if self.colour[3] == 0 { pixel } else { faded(self.colour, f32::from(pixel[3]) / 255.0) }
    }

    /// How much of a pixel is inside the rounded corners.
    #[inline]
    fn coverage(&self, x: i32, y: i32) -> f32 {
        let (width, height) = (self.area.width() as f32, self.area.height() as f32);
        let radius = self.radius.min(width.min(height) / 2.0);
        let into_corner = |at: i32, length: f32| radius - (at as f32 + 0.5).min(length - at as f32 - 0.5);
        let (across, down) = (into_corner(x, width), into_corner(y, height));
        if across > 0.0 && down > 0.0 { radius + 0.5 - (across * across + down * down).sqrt() } else { 1.0 }
    }
}
