//! A side in a pose: the whole flat picture leans and spins in perspective, over a soft shadow.

use std::ops::Range;

use crate::canvas::{Pixel, faded, mixed, over};
use crate::{Area, Pose, Side};

/// No card is drawn with a longer side than this, unless it lies flat at that size.
const LONGEST_SIDE: f32 = 1024.0;
/// A narrow card takes this many samples across a pixel at most, which keeps it smooth when it is edge on.
const MOST_SAMPLES: f32 = 8.0;

/// How a pose is seen. Lengths are shares of the card's side.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lighting {
    /// How much larger an edge looks when it has risen all the way.
    pub perspective: f32,
    /// How thick a card looks edge on.
    pub thickness: f32,
    /// The shadow of a card that is lifted all the way: its colour, how far across and down it falls, and its blur.
    pub shadow: Pixel,
    pub shadow_offset: [f32; 2],
    pub shadow_blur: f32,
}

pub struct Page {
    /// From the corner of the card at rest.
    pub area: Area,
    pub pixels: Vec<Pixel>,
    rows: Vec<Row>,
}

/// The part of a row that shows at all, and within it a part that can be copied because it is opaque.
struct Row {
    shown: Range<usize>,
    opaque: Range<usize>,
}

impl Page {
    pub(crate) fn new(area: Area, pixels: Vec<Pixel>) -> Self {
        let row = |row: &[Pixel]| {
            let start = row.iter().position(|pixel| pixel[3] > 0).unwrap_or(0);
            let end = row.iter().rposition(|pixel| pixel[3] > 0).map_or(0, |last| last + 1);
            let first = row.iter().position(|pixel| pixel[3] == 255).unwrap_or(end);
            Row {
                shown: start..end,
                opaque: first..first + row[first..].iter().take_while(|pixel| pixel[3] == 255).count(),
            }
        };
        Self { area, rows: pixels.chunks(area.width().max(1)).map(row).collect(), pixels }
    }

    /// `None` if the pose hides the card.
    pub fn draw(side: &Side, pose: Pose, lighting: &Lighting) -> Option<Self> {
        let pose = pose.key()?.pose();
        let (view, texture) = (View::new(side.size, pose, lighting), Texture::of(side));
        let (area, middle) = (view.area(), side.size as f32 / 2.0);
        let (tint, strength) = (if pose.shade < 0.0 { 255 } else { 0 }, (pose.shade.abs() * 256.0) as u32);
        let shadow = faded(lighting.shadow, pose.lift);
        let mut pixels = Vec::with_capacity(area.width() * area.height());
        for y in (area.top..area.bottom).map(|y| y as f32 + 0.5 - middle) {
            pixels.extend((area.left..area.right).map(|x| {
                let x = x as f32 + 0.5 - middle;
                let card = view.sample(&texture, x, y);
                let alpha = card >> 24;
                let card =
                    mixed(card, ((alpha & tint) * 0x0001_0101) | (alpha << 24), strength).to_le_bytes();
                if alpha == 255 { card } else { over(card, faded(shadow, view.shadow_at(x, y))) }
            }));
        }
        Some(Self::new(area, pixels))
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.pixels[..]) + size_of_val(&self.rows[..])
    }

    /// Lays the page, for a card at `x` and `y`, over the pixels of `target`.
    pub(crate) fn stamp(&self, x: i32, y: i32, pixels: &mut [Pixel], target: Area) {
        let own = self.area.moved(x, y);
        let shared = own.intersection(target);
        let (first, last) = ((shared.left - own.left) as usize, (shared.right - own.left) as usize);
        for y in shared.top..shared.bottom {
            let Row { shown, opaque } = &self.rows[(y - own.top) as usize];
            let from = &self.pixels[(y - own.top) as usize * own.width()..][first..last];
            let to = &mut pixels
                [(y - target.top) as usize * target.width() + (shared.left - target.left) as usize..];
            let [start, solid_start, solid_end, end] =
                [shown.start, opaque.start, opaque.end, shown.end].map(|at| at.clamp(first, last) - first);
            to[solid_start..solid_end].copy_from_slice(&from[solid_start..solid_end]);
            for part in [start..solid_start, solid_end..end] {
                to[part.clone()].iter_mut().zip(&from[part]).for_each(|(to, &from)| *to = over(from, *to));
            }
        }
    }
}

/// A side's pixels inside a transparent border, so that sampling past its edge gives a smooth outline.
struct Texture {
    pixels: Vec<u32>,
    side: usize,
}

impl Texture {
    fn of(side: &Side) -> Self {
        let mut pixels = vec![0; (side.size + 2).pow(2)];
        for (to, from) in
            pixels.chunks_mut(side.size + 2).skip(1).zip(side.flat.pixels.chunks(side.size.max(1)))
        {
            to[1..].iter_mut().zip(from).for_each(|(to, &from)| *to = u32::from_le_bytes(from));
        }
        Self { pixels, side: side.size + 2 }
    }

    /// `u` and `v` go from -1 to 1 over the card.
    #[inline(always)]
    fn at(&self, u: f32, v: f32) -> u32 {
        // In 256ths of a pixel.
        let fixed = |at: f32| ((at + 1.0) * (self.side - 2) as f32 * 128.0 + 128.0) as i32;
        let (x, y) = (fixed(u), fixed(v));
        let (col, row) = ((x >> 8) as usize, (y >> 8) as usize);
        if col >= self.side - 1 || row >= self.side - 1 {
            return 0;
        }
        let across = |at: usize| mixed(self.pixels[at], self.pixels[at + 1], x as u32 & 255);
        mixed(across(row * self.side + col), across((row + 1) * self.side + col), y as u32 & 255)
    }
}

/// Maps between the screen and the card. Each pair is for the card's own two axes, and lengths are in pixels.
struct View {
    middle: f32,
    /// Half of the card's width and height, as they would look with no perspective.
    half: [f32; 2],
    /// How much nearer the eye the right and the lower edge are than the middle.
    nearness: [f32; 2],
    spin: (f32, f32),
    samples: [u32; 2],
    shadow_offset: [f32; 2],
    shadow_blur: f32,
}

impl View {
    fn new(size: usize, pose: Pose, lighting: &Lighting) -> Self {
        let size = size as f32;
        let side = (size * (1.0 + pose.grow)).min(LONGEST_SIDE.max(size));
        // Unlike `clamp`, this also catches a value that is not a number.
        let within = |value: f32, least: f32, most: f32| if value > least { value.min(most) } else { least };
        let turns = [pose.angle, pose.tilt].map(|degrees| degrees.to_radians().sin_cos());
        let half = turns.map(|(_, cos)| side / 2.0 * cos.max(within(lighting.thickness, 0.01, 1.0)));
        Self {
            middle: size / 2.0,
            half,
            nearness: turns.map(|(sin, _)| within(lighting.perspective, 0.0, 0.3) * sin),
            spin: pose.spin.to_radians().sin_cos(),
            samples: half.map(|half| within((size / 2.0 / half).round(), 1.0, MOST_SAMPLES) as u32),
            shadow_offset: lighting.shadow_offset.map(|share| within(share, -1.0, 1.0) * size * pose.lift),
            shadow_blur: 1.0 + within(lighting.shadow_blur, 0.0, 1.0) * size * pose.lift,
        }
    }

    /// All that the card and its shadow cover.
    fn area(&self) -> Area {
        let ((sin, cos), [mut left, mut top, mut right, mut bottom]) = (self.spin, [self.middle; 4]);
        for (u, v) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
            let depth = 1.0 - self.nearness[0] * u - self.nearness[1] * v;
            let card = (self.half.map(|half| half / depth + 1.0), [0.0; 2]);
            let shadow = (self.half.map(|half| half + self.shadow_blur), self.shadow_offset);
            for ([across, down], offset) in [card, shadow] {
                let x = self.middle + offset[0] + u * across * cos - v * down * sin;
                let y = self.middle + offset[1] + u * across * sin + v * down * cos;
                (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x), bottom.max(y));
            }
        }
        Area {
            left: left.floor() as i32,
            top: top.floor() as i32,
            right: right.ceil() as i32,
            bottom: bottom.ceil() as i32,
        }
    }

    #[inline(always)]
    fn unspun(&self, x: f32, y: f32) -> [f32; 2] {
        let (sin, cos) = self.spin;
        [x * cos + y * sin, y * cos - x * sin]
    }

    /// The card's colour at a pixel, which is given from the card's middle.
    #[inline(always)]
    fn sample(&self, texture: &Texture, x: f32, y: f32) -> u32 {
        let [x, y] = self.unspun(x, y);
        let [a, b] = [x / self.half[0], y / self.half[1]];
        let depth = 1.0 / (1.0 + self.nearness[0] * a + self.nearness[1] * b).max(0.1);
        let (u, v) = (a * depth, b * depth);
        if self.samples == [1, 1] {
            return texture.at(u, v);
        }
        let [cols, rows] = self.samples;
        let [u_step, v_step] = [depth / (self.half[0] * cols as f32), depth / (self.half[1] * rows as f32)];
        let (u, v) = (u - u_step * (cols - 1) as f32 / 2.0, v - v_step * (rows - 1) as f32 / 2.0);
        let mut sums = [0_u32; 4];
        for row in 0..rows {
            for col in 0..cols {
                let pixel = texture.at(u + u_step * col as f32, v + v_step * row as f32).to_le_bytes();
                sums.iter_mut().zip(pixel).for_each(|(sum, channel)| *sum += u32::from(channel));
            }
        }
        let share = 65_536_u32.div_ceil(cols * rows);
        u32::from_le_bytes(sums.map(|sum| ((sum * share) >> 16) as u8))
    }

    /// How much of the shadow's colour falls on that pixel: a blurred rectangle, which a narrow card casts faintly.
    #[inline(always)]
    fn shadow_at(&self, x: f32, y: f32) -> f32 {
        let [x, y] = self.unspun(x - self.shadow_offset[0], y - self.shadow_offset[1]);
        let edge = |inside: f32| {
            let share = (inside / self.shadow_blur * 0.5 + 0.5).clamp(0.0, 1.0);
            share * share * (3.0 - 2.0 * share)
        };
        let between_edges = |at: f32, half: f32| edge(half - at) + edge(half + at) - 1.0;
        between_edges(x, self.half[0]) * between_edges(y, self.half[1])
    }
}
