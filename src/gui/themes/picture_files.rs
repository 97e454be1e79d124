//! Decodes a theme's pictures, within limits, and with no way for one to reach another file.

use std::io::Cursor;

use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder};
use slint::{Image, SharedPixelBuffer};
use usvg::roxmltree::{Document, ParsingOptions};

use crate::formats::read_text;
use crate::formats::theme::{Flaw, ThemeError, ThemeFiles};

const MOST_SVG_MEGABYTES: u64 = 1;
const MOST_PNG_MEGABYTES: u64 = 8;
const LONGEST_SIDE: u32 = 1024;
const LONGEST_TABLE_SIDE: u32 = 2560;

/// `STEM.svg`, or else `STEM.png`.
pub fn read(files: &ThemeFiles, stem: &str) -> Result<Option<Image>, ThemeError> {
    let longest_side = if stem == "table" { LONGEST_TABLE_SIDE } else { LONGEST_SIDE };
    match files.read(&format!("{stem}.svg"), MOST_SVG_MEGABYTES, svg)? {
        None => files.read(&format!("{stem}.png"), MOST_PNG_MEGABYTES, |bytes| png(bytes, longest_side)),
        picture => Ok(picture),
    }
}

fn svg(bytes: Vec<u8>) -> Result<Image, Flaw> {
    let text = read_text(&bytes[..]).map_err(Flaw::unreadable)?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(&text, options).map_err(Flaw::unreadable)?;
    // Only these two elements can name a file, or carry a bitmap of any size.
    if document.descendants().any(|element| matches!(element.tag_name().name(), "image" | "feImage")) {
        return Err(Flaw::HoldsAPicture);
    }
    // Slint's own error does not give the cause.
    usvg::Tree::from_xmltree(&document, &usvg::Options::default()).map_err(Flaw::unreadable)?;
    Image::load_from_svg_data(text.as_bytes()).map_err(Flaw::unreadable)
}

fn png(bytes: Vec<u8>, longest_side: u32) -> Result<Image, Flaw> {
    let decoder = PngDecoder::new(Cursor::new(bytes)).map_err(Flaw::unreadable)?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > longest_side {
        return Err(Flaw::TooManyPixels(longest_side));
    }
    let pixels = DynamicImage::from_decoder(decoder).map_err(Flaw::unreadable)?.into_rgba8();
    Ok(Image::from_rgba8(SharedPixelBuffer::clone_from_slice(&pixels, width, height)))
}
