//! Converts the rendered frame to a display's pixel format.

use std::ops::Range;

use slint::platform::software_renderer::PremultipliedRgbaColor;

#[derive(Clone)]
pub struct Area {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Area {
    /// Left, top, right and bottom. The last two lie just outside.
    pub fn corners(&self) -> [usize; 4] {
        [self.columns.start, self.rows.start, self.columns.end, self.rows.end]
    }

    pub fn contains(&self, other: &Self) -> bool {
        let spans =
            |outer: &Range<usize>, inner: &Range<usize>| outer.start <= inner.start && inner.end <= outer.end;
        spans(&self.columns, &other.columns) && spans(&self.rows, &other.rows)
    }
}

#[derive(Clone, Copy)]
pub struct FrameFormat {
    /// Width and height.
    pub size: (usize, usize),
    /// The bytes from one row to the next. Drivers pad rows, so it cannot be worked out from the width.
    pub pitch: usize,
    pub pixel: PixelFormat,
}

/// Where red, green and blue lie in a pixel, read as a little-endian number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PixelFormat {
    Xrgb8888,
    Xbgr8888,
    Rgb888,
    Rgb565,
    Bgr565,
}

impl FrameFormat {
    pub fn whole(&self) -> Area {
        Area { columns: 0..self.size.0, rows: 0..self.size.1 }
    }

    pub fn copy(&self, picture: &[PremultipliedRgbaColor], areas: &[Area], frame: &mut [u8]) {
        areas.iter().for_each(|area| self.copy_area(picture, area, frame));
    }

    fn copy_area(&self, picture: &[PremultipliedRgbaColor], area: &Area, frame: &mut [u8]) {
        match self.pixel {
            // The usual format has a loop in a crate that is compiled for speed.
            PixelFormat::Xrgb8888 => self.copy_rows(picture, area, frame, |from, to| {
                flipbook::swap_red_and_blue(bytemuck::cast_slice(from), to)
            }),
            PixelFormat::Xbgr8888 => self.copy_as(picture, area, frame, |r, g, b| [r, g, b, 255]),
            PixelFormat::Rgb888 => self.copy_as(picture, area, frame, |r, g, b| [b, g, r]),
            PixelFormat::Rgb565 => self.copy_as(picture, area, frame, five_six_five),
            PixelFormat::Bgr565 => self.copy_as(picture, area, frame, |r, g, b| five_six_five(b, g, r)),
        }
    }

    fn copy_as<const BYTES: usize>(
        &self,
        picture: &[PremultipliedRgbaColor],
        area: &Area,
        frame: &mut [u8],
        pack: impl Fn(u8, u8, u8) -> [u8; BYTES],
    ) {
        self.copy_rows(picture, area, frame, |from, to| {
            to.iter_mut().zip(from).for_each(|(to, from)| *to = pack(from.red, from.green, from.blue));
        });
    }

    fn copy_rows<const BYTES: usize>(
        &self,
        picture: &[PremultipliedRgbaColor],
        area: &Area,
        frame: &mut [u8],
        copy_row: impl Fn(&[PremultipliedRgbaColor], &mut [[u8; BYTES]]),
    ) {
        for row in area.rows.clone() {
            let from = &picture[row * self.size.0..][area.columns.clone()];
            let to = &mut frame[row * self.pitch..].as_chunks_mut().0[area.columns.clone()];
            copy_row(from, to);
        }
    }
}

fn five_six_five(high: u8, middle: u8, low: u8) -> [u8; 2] {
    (u16::from(high >> 3) << 11 | u16::from(middle >> 2) << 5 | u16::from(low >> 3)).to_le_bytes()
}
