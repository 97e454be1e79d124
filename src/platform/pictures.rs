//! The markup's `Pictures`: each picture is drawn once at the size that is wanted, and then kept as pixels.

use std::collections::VecDeque;

use image::imageops::{self, FilterType};
use image::{ImageBuffer, Rgba, RgbaImage};
use slint::{ComponentHandle, Image, SharedPixelBuffer};

use super::slint_private;
use crate::window::markup::{AppWindow, Pictures};

/// The cache's size: enough for every picture of a theme at two sizes. Zooming evicts the older sizes.
const MOST_KEPT: usize = 64;
const LONGEST_SIDE: f32 = 4096.0;
const LONGEST_FINELY_SHRUNK_SIDE: u32 = 1024;
/// The largest sizes at which an SVG is rasterised, since a theme's trial tests no larger. Beyond them it is scaled up.
pub const LONGEST_SVG_SIDE: u32 = if cfg!(feature = "desktop") { 2560 } else { 1280 };
pub const LONGEST_SVG_SIDE_ON_A_CARD: u32 = 512;

pub fn bind(window: &AppWindow) {
    let pictures = window.global::<Pictures>();
    pictures.on_scaled(|picture, side| drawn(&picture, pixels_in(side)));
    pictures.on_square(in_a_square(|_| 1.0));
    pictures.on_cover(in_a_square(|picture| {
        let (width, height) = picture.size().to_f32().to_tuple();
        width.max(height) / width.min(height).max(1.0)
    }));
}

/// Rasterises or scales the picture so that its longer side is `longer_side` pixels.
pub fn drawn(picture: &Image, longer_side: u32) -> Image {
    scaled(picture, longer_side, LONGEST_SVG_SIDE).map(into_image).unwrap_or_default()
}

/// A callback that centres a picture in a square, with its longer side `stretch` times the square's.
fn in_a_square(stretch: fn(&Image) -> f32) -> impl FnMut(Image, f32) -> Image {
    let mut kept = VecDeque::<(Image, u32, Image)>::new();
    move |picture, side| {
        let (longer_side, side) = (pixels_in(side.round() * stretch(&picture)), pixels_in(side));
        if let Some((.., square)) = kept.iter().find(|kept| kept.1 == side && kept.0 == picture) {
            return square.clone();
        }
        let Some(scaled) = scaled(&picture, longer_side, LONGEST_SVG_SIDE_ON_A_CARD) else {
            return Image::default();
        };
        let mut square = RgbaImage::new(side, side);
        let margin = |length: u32| (i64::from(side) - i64::from(length)) / 2;
        imageops::replace(&mut square, &scaled, margin(scaled.width()), margin(scaled.height()));
        let square = into_image(square);
        kept.truncate(MOST_KEPT - 1);
        kept.push_front((picture, side, square.clone()));
        square
    }
}

fn pixels_in(length: f32) -> u32 {
    length.round().min(LONGEST_SIDE) as u32
}

/// With premultiplied alpha. `None` if there would be nothing to see.
fn scaled(picture: &Image, longer_side: u32, longest_svg_side: u32) -> Option<RgbaImage> {
    if longer_side == 0 || picture.size().is_empty() {
        return None;
    }
    let pixels = slint_private::draw_svg(picture, longer_side.min(longest_svg_side))
        .or_else(|| picture.to_rgba8_premultiplied())?;
    let (width, height) = (pixels.width(), pixels.height());
    if width.max(height) == longer_side {
        return RgbaImage::from_raw(width, height, pixels.as_bytes().into());
    }
    let pixels = ImageBuffer::<Rgba<u8>, _>::from_raw(width, height, pixels.as_bytes())?;
    let scale = |side: u32| (side * longer_side).div_ceil(width.max(height));
    // The finer filter needs 16 bytes a pixel while it works, which is too much for a large photograph.
    if longer_side.max(LONGEST_FINELY_SHRUNK_SIDE) < width.max(height) {
        return Some(imageops::thumbnail(&pixels, scale(width), scale(height)));
    }
    Some(imageops::resize(&pixels, scale(width), scale(height), FilterType::Triangle))
}

fn into_image(pixels: RgbaImage) -> Image {
    Image::from_rgba8_premultiplied(SharedPixelBuffer::clone_from_slice(
        &pixels,
        pixels.width(),
        pixels.height(),
    ))
}
