//! Cuts a board into patches, so that a frame composes and copies only those in which something has changed.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::{Area, Page, Pixel};

/// A page, and the corner of its card.
#[derive(Clone)]
pub struct Stamp {
    pub page: Rc<Page>,
    pub x: i32,
    pub y: i32,
}

impl PartialEq for Stamp {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.page, &other.page) && (self.x, self.y) == (other.x, other.y)
    }
}

/// All that a frame shows. Places are in pixels from the board's corner.
pub struct Scene {
    pub board: Area,
    /// As far beyond the board as a card can be seen.
    pub reach: Area,
    /// The side of a patch.
    pub step: i32,
    /// The board's own colour, which is opaque.
    pub table: Pixel,
    /// From back to front.
    pub stamps: Vec<Stamp>,
}

#[derive(PartialEq)]
pub struct Patch {
    pub area: Area,
    /// A patch on the board is opaque, which is far quicker to copy to a screen. One beside it is transparent.
    pub background: Pixel,
    stamps: Vec<Stamp>,
}

impl Patch {
    /// `pixels` has one for each of the patch's, row by row.
    pub fn compose(&self, pixels: &mut [Pixel]) {
        pixels.fill(self.background);
        self.stamps.iter().for_each(|Stamp { page, x, y }| page.stamp(*x, *y, pixels, self.area));
    }
}

/// A patch keeps its slot for as long as it has anything in it.
#[derive(Default)]
pub struct Mosaic {
    slots: Vec<Option<((i32, i32), Patch)>>,
}

impl Mosaic {
    pub fn patch(&self, slot: usize) -> Option<&Patch> {
        self.slots.get(slot)?.as_ref().map(|(_, patch)| patch)
    }

    /// Returns the slots whose patch is new, different or gone. New slots come in order, after the old ones.
    pub fn arrange(&mut self, scene: Scene) -> Vec<usize> {
        let (mut patches, mut changed) = (cut(scene), Vec::new());
        for (slot, kept) in self.slots.iter_mut().enumerate() {
            let new = kept.as_ref().and_then(|(place, _)| patches.remove_entry(place));
            if new != *kept {
                *kept = new;
                changed.push(slot);
            }
        }
        for patch in patches {
            let slot = self.slots.iter().position(Option::is_none).unwrap_or(self.slots.len());
            self.slots.resize_with(self.slots.len().max(slot + 1), || None);
            self.slots[slot] = Some(patch);
            changed.push(slot);
        }
        changed
    }
}

/// The patches by column and row. Column -1 is all that is left of the board, and so on around it.
fn cut(Scene { board, reach, step, table, stamps }: Scene) -> BTreeMap<(i32, i32), Patch> {
    let step = step.max(1);
    let number = |at: i32, length: i32| {
        if at < length { at.div_euclid(step).max(-1) } else { (length + step - 1) / step }
    };
    let edge = |number: i32, length: i32| (number * step).min(length);
    let mut patches = BTreeMap::new();
    for stamp in stamps {
        let covered = stamp.page.area.moved(stamp.x, stamp.y);
        for row in number(covered.top, board.bottom)..=number(covered.bottom - 1, board.bottom) {
            for col in number(covered.left, board.right)..=number(covered.right - 1, board.right) {
                let [left, right] = [col, col + 1].map(|col| edge(col, board.right));
                let [top, bottom] = [row, row + 1].map(|row| edge(row, board.bottom));
                let is_on_board = col >= 0 && row >= 0 && left < right && top < bottom;
                // A patch beside the board is only as large as what it shows.
                let beside = Area {
                    left: if col < 0 { reach.left } else { left },
                    top: if row < 0 { reach.top } else { top },
                    right: if left < right { right } else { reach.right },
                    bottom: if top < bottom { bottom } else { reach.bottom },
                };
                let area = if is_on_board { beside } else { beside.intersection(covered) };
                if !area.is_empty() && !covered.is_empty() {
                    let background = if is_on_board { table } else { [0; 4] };
                    let patch = patches.entry((col, row)).or_insert_with(|| Patch {
                        area,
                        background,
                        stamps: Vec::new(),
                    });
                    patch.area = patch.area.union(area);
                    patch.stamps.push(stamp.clone());
                }
            }
        }
    }
    patches
}
