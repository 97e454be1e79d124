//! Pixels, and blending them.

/// Red, green, blue and alpha, with the colour already multiplied by the alpha.
pub type Pixel = [u8; 4];

/// A rectangle, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub fn new(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub fn width(self) -> usize {
        (self.right - self.left).max(0) as usize
    }

    pub fn height(self) -> usize {
        (self.bottom - self.top).max(0) as usize
    }

    pub(crate) fn is_empty(self) -> bool {
        self.width() == 0 || self.height() == 0
    }

    pub(crate) fn moved(self, x: i32, y: i32) -> Self {
        Self { left: self.left + x, top: self.top + y, right: self.right + x, bottom: self.bottom + y }
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}

pub fn is_opaque(pixels: &[Pixel]) -> bool {
    // With no early way out, the compiler can take many pixels at once.
    pixels.iter().fold(u32::MAX, |all, &pixel| all & u32::from_le_bytes(pixel)) >> 24 == 255
}

/// Copies pixels into the order that most displays have.
pub fn swap_red_and_blue(from: &[Pixel], to: &mut [Pixel]) {
    for (to, &from) in to.iter_mut().zip(from) {
        let pixel = u32::from_le_bytes(from);
        *to = (pixel & 0xff00_ff00 | (pixel & 0x00ff_00ff).rotate_left(16)).to_le_bytes();
    }
}

/// Multiplies all four channels by `share`, which is from 0 to 256, two at a time.
#[inline(always)]
pub fn scaled(pixel: u32, share: u32) -> u32 {
    const EVERY_OTHER: u32 = 0x00ff_00ff;
    ((pixel & EVERY_OTHER) * share) >> 8 & EVERY_OTHER | ((pixel >> 8 & EVERY_OTHER) * share) & !EVERY_OTHER
}

/// Lays `upper` over `lower`. An opaque pixel stays opaque.
#[inline(always)]
pub fn over(upper: Pixel, lower: Pixel) -> Pixel {
    let showing = scaled(u32::from_le_bytes(lower), 256 - u32::from(upper[3]));
    u32::from_le_bytes(upper).wrapping_add(showing).to_le_bytes()
}

/// `share` is from 0 to 1.
#[inline(always)]
pub fn faded(pixel: Pixel, share: f32) -> Pixel {
    scaled(u32::from_le_bytes(pixel), (share.clamp(0.0, 1.0) * 256.0) as u32).to_le_bytes()
}

/// From `from` when `share` is 0 to `to` when it is 256.
#[inline(always)]
pub fn mixed(from: u32, to: u32, share: u32) -> u32 {
    const EVERY_OTHER: u32 = 0x00ff_00ff;
    let mix = |from: u32, to: u32| (from & EVERY_OTHER) * (256 - share) + (to & EVERY_OTHER) * share;
    mix(from, to) >> 8 & EVERY_OTHER | mix(from >> 8, to >> 8) & !EVERY_OTHER
}
