//! Decodes a theme's pictures, with no way for one to reach another file.

use std::io::Cursor;

use formats::read_text;
use image::codecs::jpeg::JpegDecoder;
use image::{
    DynamicImage, GrayAlphaImage, GrayImage, ImageBuffer, ImageDecoder, ImageFormat, Pixel, RgbImage,
    RgbaImage, imageops,
};
use png::{ColorType, Decoder, Transformations};
use roxmltree::{Document, ParsingOptions};
use slint::{Image, SharedPixelBuffer};

use crate::store::theme_folder::ThemeErrorKind;

/// SVG elements that can refer to other files.
const FORBIDDEN_ELEMENTS: [&str; 2] = ["image", "feImage"];
/// The slowest comes first. Each has the name that a drawing program gives it.
const COSTLY_EFFECTS: [(&str, &str); 4] = [
    ("<feMorphology", "the spread of its shadow (feMorphology)"),
    ("<feTurbulence", "its noise or texture effect (feTurbulence)"),
    ("<feGaussianBlur", "its blurs and shadows (feGaussianBlur)"),
    ("<mask", "its masks"),
];
const LONGEST_SIDE: u32 = 8192;

pub fn parse_svg(text: &str) -> Result<Document<'_>, ThemeErrorKind> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(ThemeErrorKind::unreadable)
}

/// It does not parse the file, which has just proved too much for the trial.
pub fn costly_effect(bytes: &[u8]) -> Option<&'static str> {
    let text = read_text(bytes).ok()?;
    COSTLY_EFFECTS.into_iter().find(|(element, _)| text.contains(element)).map(|(_, name)| name)
}

pub fn svg(bytes: &[u8]) -> Result<Image, ThemeErrorKind> {
    let text = read_text(bytes).map_err(ThemeErrorKind::unreadable)?;
    let document = parse_svg(&text)?;
    let uses = |name: &&str| document.descendants().any(|element| element.tag_name().name() == *name);
    if let Some(name) = FORBIDDEN_ELEMENTS.into_iter().find(uses) {
        return Err(ThemeErrorKind::ForbiddenElement(name));
    }
    Image::load_from_svg_data(text.as_bytes()).map_err(ThemeErrorKind::unreadable)
}

/// A PNG or a JPEG, scaled down if it has a side longer than `longest_side`.
pub fn raster(bytes: &[u8], longest_side: u32) -> Result<Image, ThemeErrorKind> {
    let is_jpeg = image::guess_format(bytes).is_ok_and(|format| format == ImageFormat::Jpeg);
    let pixels = if is_jpeg { jpeg(bytes, longest_side)? } else { png(bytes, longest_side)? };
    Ok(Image::from_rgba8_premultiplied(SharedPixelBuffer::clone_from_slice(
        &pixels,
        pixels.width(),
        pixels.height(),
    )))
}

fn shrunk<P: Pixel<Subpixel = u8> + 'static>(
    picture: ImageBuffer<P, Vec<u8>>,
    longest_side: u32,
) -> RgbaImage {
    let longer = picture.width().max(picture.height());
    let [width, height] = [picture.width(), picture.height()]
        .map(|side| (side * longest_side / longer.max(longest_side)).max(1));
    let small = if longer > longest_side { imageops::thumbnail(&picture, width, height) } else { picture };
    RgbaImage::from_fn(width, height, |x, y| small.get_pixel(x, y).to_rgba())
}

fn jpeg(bytes: &[u8], longest_side: u32) -> Result<RgbaImage, ThemeErrorKind> {
    let mut decoder = JpegDecoder::new(Cursor::new(bytes)).map_err(ThemeErrorKind::unreadable)?;
    admit(decoder.dimensions())?;
    let orientation = decoder.orientation().map_err(ThemeErrorKind::unreadable)?;
    let whole = DynamicImage::from_decoder(decoder).map_err(ThemeErrorKind::unreadable)?.into_rgb8();
    let mut picture = DynamicImage::from(shrunk(whole, longest_side));
    picture.apply_orientation(orientation);
    Ok(picture.into_rgba8())
}

/// With premultiplied alpha, which scaling needs. The decoder in `image` would unpack a colour profile of any size.
fn png(bytes: &[u8], longest_side: u32) -> Result<RgbaImage, ThemeErrorKind> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info().map_err(ThemeErrorKind::unreadable)?;
    let (width, height) = admit(reader.info().size())?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let kind = reader.next_frame(&mut samples).map_err(ThemeErrorKind::unreadable)?.color_type;
    if matches!(kind, ColorType::GrayscaleAlpha | ColorType::Rgba) {
        for (&mut alpha, colours) in samples.chunks_mut(kind.samples()).filter_map(<[u8]>::split_last_mut) {
            colours
                .iter_mut()
                .for_each(|colour| *colour = (u16::from(*colour) * u16::from(alpha) / 255) as u8);
        }
    }
    let picture = match kind {
        ColorType::Grayscale => {
            GrayImage::from_raw(width, height, samples).map(|whole| shrunk(whole, longest_side))
        }
        ColorType::GrayscaleAlpha => {
            GrayAlphaImage::from_raw(width, height, samples).map(|whole| shrunk(whole, longest_side))
        }
        ColorType::Rgba => {
            RgbaImage::from_raw(width, height, samples).map(|whole| shrunk(whole, longest_side))
        }
        _ => RgbImage::from_raw(width, height, samples).map(|whole| shrunk(whole, longest_side)),
    };
    picture.ok_or(ThemeErrorKind::BadValue("PNG".into()))
}

fn admit((width, height): (u32, u32)) -> Result<(u32, u32), ThemeErrorKind> {
    (width.max(height) <= LONGEST_SIDE)
        .then_some((width, height))
        .ok_or(ThemeErrorKind::TooManyPixels(LONGEST_SIDE))
}
