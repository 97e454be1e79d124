//! The pixels of the board's patches. Slint fills a new buffer slowly, so one that it has let go of is used again.

use std::collections::BTreeMap;

use flipbook::Patch;
use slint::{Image, Rgba8Pixel, SharedPixelBuffer};

use super::convert;

type Buffer = SharedPixelBuffer<Rgba8Pixel>;

/// Both are by the patch's slot. Slint still holds the picture that is shown while it asks for the next.
#[derive(Default)]
pub struct Buffers {
    shown: BTreeMap<usize, Buffer>,
    spare: BTreeMap<usize, Buffer>,
}

impl Buffers {
    pub fn compose(&mut self, slot: usize, patch: &Patch) -> Image {
        let size = (patch.area.width() as u32, patch.area.height() as u32);
        let spare = self.spare.remove(&slot).filter(|spare| (spare.width(), spare.height()) == size);
        let mut pixels = spare.unwrap_or_else(|| convert::buffer_for(patch.area));
        patch.compose(pixels.make_mut_bytes().as_chunks_mut().0);
        self.spare.extend(self.shown.insert(slot, pixels.clone()).map(|before| (slot, before)));
        // Opaque pixels are the same either way, and Slint copies them three times as fast if they are not premultiplied.
        if patch.background[3] == 255 {
            Image::from_rgba8(pixels)
        } else {
            Image::from_rgba8_premultiplied(pixels)
        }
    }
}
