//! Decodes a theme's pictures, with no way for one to reach another file.

use std::io::Cursor;

use formats::read_text;
use png::{Decoder, Transformations};
use roxmltree::{Document, ParsingOptions};
use slint::{Image, Rgba8Pixel, SharedPixelBuffer};

use crate::store::theme_folder::ThemeErrorKind;

/// SVG elements that can refer to other files.
const FORBIDDEN_ELEMENTS: [&str; 2] = ["image", "feImage"];

pub fn svg(bytes: &[u8]) -> Result<Image, ThemeErrorKind> {
    let text = read_text(bytes).map_err(ThemeErrorKind::unreadable)?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(&text, options).map_err(ThemeErrorKind::unreadable)?;
    let uses = |name: &&str| document.descendants().any(|element| element.tag_name().name() == *name);
    if let Some(name) = FORBIDDEN_ELEMENTS.into_iter().find(uses) {
        return Err(ThemeErrorKind::ForbiddenElement(name));
    }
    Image::load_from_svg_data(text.as_bytes()).map_err(ThemeErrorKind::unreadable)
}

pub fn png(bytes: &[u8], longest_side: u32) -> Result<Image, ThemeErrorKind> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info().map_err(ThemeErrorKind::unreadable)?;
    let (width, height) = reader.info().size();
    if width.max(height) > longest_side {
        return Err(ThemeErrorKind::TooManyPixels(longest_side));
    }
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let channels = reader.next_frame(&mut samples).map_err(ThemeErrorKind::unreadable)?.color_type.samples();
    let mut pixels = SharedPixelBuffer::<Rgba8Pixel>::new(width, height);
    for (pixel, samples) in pixels.make_mut_slice().iter_mut().zip(samples.chunks(channels)) {
        if let &[r @ g @ b, a] | &[r, g, b, a] = samples {
            // Scaling needs premultiplied alpha, and would otherwise make a converted copy each time.
            let [r, g, b] = [r, g, b].map(|colour| (u16::from(colour) * u16::from(a) / 255) as u8);
            *pixel = Rgba8Pixel { r, g, b, a };
        }
    }
    Ok(Image::from_rgba8_premultiplied(pixels))
}
