//! Between the markup's values and the flip book's.

use std::rc::Rc;

use flipbook::{Area, Book, Picture, Pixel, Side};
use slint::{Color, Image, Model, ModelRc, Rgba8Pixel, SharedPixelBuffer};

use crate::window::markup::{CardPage, Layer, Lighting, Pose};

/// A layer is cut off this many pixels from its card, so that no arithmetic overflows.
const FARTHEST: f32 = 100_000.0;

impl From<&Pose> for flipbook::Pose {
    fn from(&Pose { grow, angle, tilt, spin, lift, shade, .. }: &Pose) -> Self {
        Self { grow, angle, tilt, spin, lift, shade }
    }
}

impl From<Lighting> for flipbook::Lighting {
    fn from(Lighting { perspective, thickness, shadow, shadow_x, shadow_y, shadow_blur }: Lighting) -> Self {
        Self {
            perspective,
            thickness,
            shadow: pixel(shadow),
            shadow_offset: [shadow_x, shadow_y],
            shadow_blur,
        }
    }
}

pub fn pixel(colour: Color) -> Pixel {
    let with_alpha = |channel: u8| (u16::from(channel) * u16::from(colour.alpha()) / 255) as u8;
    [with_alpha(colour.red()), with_alpha(colour.green()), with_alpha(colour.blue()), colour.alpha()]
}

pub fn opaque_pixel(colour: Color) -> Pixel {
    pixel(colour.with_alpha(1.0))
}

pub fn painted(layers: &ModelRc<Layer>, size: usize) -> Side {
    let shown = layers.iter().filter(|layer| layer.width > 0.0);
    let with_pixels = Vec::from_iter(shown.map(|layer| (layer.picture.to_rgba8_premultiplied(), layer)));
    let layers = with_pixels.iter().map(|(pixels, layer)| {
        let [x, y, width, height] = [layer.x, layer.y, layer.width, layer.height]
            .map(|length| length.clamp(-FARTHEST, FARTHEST).round() as i32);
        let picture = pixels.as_ref().map(|pixels| Picture {
            pixels: pixels.as_bytes().as_chunks().0,
            width: pixels.width() as usize,
        });
        flipbook::Layer {
            area: Area::new(x, y, width, height),
            radius: layer.radius,
            colour: pixel(layer.colour),
            picture,
        }
    });
    Side::paint(size, layers)
}

/// The few cards that are not on the board are drawn afresh whenever they change.
pub fn lone_page(layers: ModelRc<Layer>, size: f32, pose: Pose, lighting: Lighting) -> CardPage {
    let side = Rc::new(painted(&layers, size.round() as usize));
    let Some(page) = Book::new(lighting.into()).page(&side, (&pose).into()) else {
        return CardPage::default();
    };
    let mut pixels = buffer_for(page.area);
    pixels.make_mut_bytes().copy_from_slice(page.pixels.as_flattened());
    CardPage {
        picture: Image::from_rgba8_premultiplied(pixels),
        x: page.area.left as f32,
        y: page.area.top as f32,
    }
}

pub fn buffer_for(area: Area) -> SharedPixelBuffer<Rgba8Pixel> {
    SharedPixelBuffer::new(area.width() as u32, area.height() as u32)
}
