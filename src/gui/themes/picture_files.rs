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
/// The first two can name a file. The others can ask for any amount of memory or time.
const FORBIDDEN_ELEMENTS: [&str; 6] =
    ["image", "feImage", "pattern", "feTurbulence", "feMorphology", "feConvolveMatrix"];
const MOST_SHAPES: usize = 10_000;
const SHAPES_A_FILTER_STEP: usize = 100;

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
    let uses = |name: &&str| document.descendants().any(|element| element.tag_name().name() == *name);
    if let Some(name) = FORBIDDEN_ELEMENTS.into_iter().find(uses) {
        return Err(Flaw::ForbiddenElement(name));
    }
    let tree = usvg::Tree::from_xmltree(&document, &usvg::Options::default()).map_err(Flaw::unreadable)?;
    let mut shapes_left = MOST_SHAPES;
    count_shapes(tree.root(), &mut shapes_left).ok_or(Flaw::TooIntricate)?;
    Image::load_from_svg_data(text.as_bytes()).map_err(Flaw::unreadable)
}

/// Counts them as they will be drawn, with every `<use>` expanded. `None` once there are too many.
fn count_shapes(group: &usvg::Group, left: &mut usize) -> Option<()> {
    let filter_steps: usize = group.filters().iter().map(|filter| filter.primitives().len()).sum();
    *left = left.checked_sub(group.children().len() + filter_steps * SHAPES_A_FILTER_STEP)?;
    for node in group.children() {
        let mut counted = Some(());
        node.subroots(|mask| counted = counted.and_then(|()| count_shapes(mask, left)));
        counted?;
        if let usvg::Node::Group(inner) = node {
            count_shapes(inner, left)?;
        }
    }
    Some(())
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
