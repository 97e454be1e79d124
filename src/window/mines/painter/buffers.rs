//! The pixels of the board's patches. Slint fills a new buffer slowly, so one that it has let go of is used again.

use std::collections::BTreeMap;

use flipbook::Patch;
use slint::{Image, Rgba8Pixel, SharedPixelBuffer};

use super::convert;

type Buffer = SharedPixelBuffer<Rgba8Pixel>;

#[derive(Default)]
pub struct Buffers {
    /// By the patch's slot. Slint still holds this picture while it asks for the next.
    shown: BTreeMap<usize, Buffer>,
    /// By size. What one patch lets go of serves the next, so a few are enough.
    spare: BTreeMap<(u32, u32), Buffer>,
}

impl Buffers {
    pub fn compose(&mut self, slot: usize, patch: &Patch) -> Image {
        let size = (patch.area.width() as u32, patch.area.height() as u32);
        let is_opaque = patch.background[3] == 255;
        let mut pixels = self.spare.remove(&size).unwrap_or_else(|| convert::buffer_for(patch.area));
        patch.compose(pixels.make_mut_bytes().as_chunks_mut().0);
        // A patch beside the board, which is not opaque, changes its size in every frame.
        let before = self.shown.insert(slot, pixels.clone()).filter(|_| is_opaque);
        self.spare.extend(before.map(|before| ((before.width(), before.height()), before)));
        // Opaque pixels are the same either way, and Slint copies them three times as fast if they are not premultiplied.
        if is_opaque { Image::from_rgba8(pixels) } else { Image::from_rgba8_premultiplied(pixels) }
    }
}
