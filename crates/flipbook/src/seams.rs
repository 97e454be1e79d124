//! Joins opened cards into one sheet. Its outline follows the cards' own corners, and curves around a card that is
//! still face down.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::canvas::{Pixel, mixed, over};
use crate::{Area, Layer, Page, Side, Stamp};

/// A seam fades in, in this many steps.
const STEPS: u32 = 8;

/// What fills the gap between cards: to the right of one, below it, or where four meet. A bed lies under the card.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Piece {
    Bed,
    Right,
    Below,
    Crossing,
    /// A crossing of three, which curves around the card at this corner. That card's own seam has got to `its_step`.
    Curve {
        is_right: bool,
        is_below: bool,
        its_step: u32,
    },
}

/// Lengths are in pixels.
#[derive(Default)]
pub struct Seams {
    size: i32,
    gap: i32,
    radius: i32,
    table: Pixel,
    seam: Pixel,
    pieces: BTreeMap<(Piece, u32), Rc<Page>>,
}

impl Seams {
    pub fn new(size: i32, gap: i32, radius: f32, table: Pixel, seam: Pixel) -> Self {
        Self {
            size,
            gap,
            radius: (radius.ceil() as i32).clamp(0, size / 2),
            table,
            seam,
            pieces: BTreeMap::new(),
        }
    }

    /// Adds the seams of the card at `x` and `y`. `joined` says how far it has landed face up, from 0 to 1, and then
    /// the same for the cards to its right, below it, and diagonally between those.
    pub fn add(&mut self, x: i32, y: i32, joined: [f32; 4], stamps: &mut Vec<Stamp>) {
        if joined.iter().all(|&share| share <= 0.0) {
            return;
        }
        let steps = joined.map(step_for);
        let [own, right, below, _] = steps;
        let last = (0..4).min_by_key(|&corner| steps[corner]).unwrap_or(0);
        let of_the_other_three =
            (0..4).filter(|&corner| corner != last).map(|corner| steps[corner]).min().unwrap_or(0);
        let curve = Piece::Curve { is_right: last % 2 == 1, is_below: last >= 2, its_step: steps[last] };
        let pieces = [
            (Piece::Right, own.min(right)),
            (Piece::Below, own.min(below)),
            (curve, if steps[last] < of_the_other_three { of_the_other_three } else { 0 }),
            (Piece::Crossing, if steps[last] == of_the_other_three { steps[last] } else { 0 }),
        ];
        stamps.extend(pieces.into_iter().filter_map(|(piece, step)| self.stamp(piece, step, x, y)));
    }

    /// What shows in the place of a joined card that has moved, so that the sheet has no hole.
    pub fn bed_for(&mut self, x: i32, y: i32, joined: f32) -> Option<Stamp> {
        self.stamp(Piece::Bed, step_for(joined), x, y)
    }

    /// Drops the pieces that only this cache still refers to.
    pub fn keep_only_those_shown(&mut self) {
        self.pieces.retain(|_, page| Rc::strong_count(page) > 1);
    }

    fn stamp(&mut self, piece: Piece, step: u32, x: i32, y: i32) -> Option<Stamp> {
        if step > 0 && !self.pieces.contains_key(&(piece, step)) {
            self.pieces.insert((piece, step), Rc::new(self.draw(piece, step)));
        }
        self.pieces.get(&(piece, step)).map(|page| Stamp { page: page.clone(), x, y })
    }

    fn bed(&self, colour: Pixel) -> Page {
        let area = Area::new(0, 0, self.size, self.size);
        let layer = Layer { area, radius: self.radius as f32, colour, picture: None };
        Page::new(area, Side::paint(self.size as usize, [layer]).flat.pixels.clone())
    }

    fn draw(&self, piece: Piece, step: u32) -> Page {
        let Self { size, gap, radius, table, .. } = *self;
        let seam = over(self.seam, table);
        let colour_at = |step: u32| {
            mixed(u32::from_le_bytes(table), u32::from_le_bytes(seam), step * 256 / STEPS).to_le_bytes()
        };
        let colour = colour_at(step);
        // Each piece reaches under the cards as far as their rounded corners do.
        let (start, span) = (size - radius, gap + 2 * radius);
        let area = match piece {
            Piece::Bed => return self.bed(colour),
            Piece::Right => Area::new(start, 0, span, size),
            Piece::Below => Area::new(0, start, size, span),
            Piece::Crossing | Piece::Curve { .. } => Area::new(start, start, span, span),
        };
        let Piece::Curve { is_right, is_below, its_step } = piece else {
            return Page::new(area, vec![colour; area.width() * area.height()]);
        };
        // The hole for the fourth card is larger than it by the gap all round.
        let hole = size + 2 * gap;
        let corner = |is_after: bool| if is_after { radius } else { radius + gap - hole };
        let layer = |area, radius, colour| Layer { area, radius, colour, picture: None };
        let layers = [
            layer(Area::new(0, 0, span, span), 0.0, colour),
            layer(
                Area::new(corner(is_right), corner(is_below), hole, hole),
                if radius > 0 { (radius + gap) as f32 } else { 0.0 },
                colour_at(its_step),
            ),
        ];
        Page::new(area, Side::paint(span as usize, layers).flat.pixels.clone())
    }
}

fn step_for(joined: f32) -> u32 {
    (joined.clamp(0.0, 1.0) * STEPS as f32) as u32
}
