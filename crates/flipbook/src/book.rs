//! Keeps the pages that have been drawn.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::pose::PoseKey;
use crate::{Lighting, Page, Pose, Side};

/// A frame draws about this many new pixels, which takes a few milliseconds. After that a page that is nearly right
/// stands in, for that frame only, so that a flip which has never been seen does not stutter.
const NEW_PIXELS_A_FRAME: usize = 120_000;
/// How many steps of pose such a page may be out by.
const NEARLY_RIGHT: u16 = 4;

struct Kept {
    page: Rc<Page>,
    /// Its key is the side's address, which no other side can get while this is held.
    _side: Rc<Side>,
    last_used: u64,
}

#[derive(Default)]
pub struct Book {
    lighting: Lighting,
    pages: BTreeMap<(*const Side, PoseKey), Kept>,
    bytes: usize,
    frame: u64,
    new_pixels: usize,
    draws_exactly: bool,
}

impl Book {
    pub fn new(lighting: Lighting) -> Self {
        Self { lighting, ..Self::default() }
    }

    /// The memory that its pages hold.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Drops the pages that were used longest ago, until at most `most_bytes` are left.
    pub fn begin_frame(&mut self, most_bytes: usize) {
        (self.frame, self.new_pixels, self.draws_exactly) = (self.frame + 1, 0, false);
        if self.bytes > most_bytes {
            let mut by_age = Vec::from_iter(self.pages.iter().map(|(&key, kept)| (kept.last_used, key)));
            by_age.sort_unstable_by(|a, b| b.cmp(a));
            // Making some room at once spares the next frames this work.
            while self.bytes > most_bytes / 8 * 7
                && let Some(oldest) = by_age.pop().and_then(|(_, key)| self.pages.remove(&key))
            {
                self.bytes -= oldest.page.bytes();
            }
        }
    }

    /// Draws every page of this frame exactly, however long that takes. It is for a frame that stays on show.
    pub fn draw_exactly(&mut self) {
        self.draws_exactly = true;
    }

    /// `None` if the pose hides the card.
    pub fn page(&mut self, side: &Rc<Side>, pose: Pose) -> Option<Rc<Page>> {
        // Most cards lie flat in most frames, and working out a key is the larger part of their cost.
        let key = if pose == Pose::default() { PoseKey::default() } else { pose.key()? };
        let address = Rc::as_ptr(side);
        if key == PoseKey::default() {
            return Some(side.flat.clone());
        }
        let is_hurried = !self.draws_exactly
            && self.new_pixels > NEW_PIXELS_A_FRAME
            && !self.pages.contains_key(&(address, key));
        let stand_in = is_hurried.then(|| self.nearest(address, key)).flatten();
        if let Some(kept) = self.pages.get_mut(&(address, stand_in.unwrap_or(key))) {
            kept.last_used = self.frame;
            return Some(kept.page.clone());
        }
        let page = Rc::new(Page::draw(side, pose, &self.lighting)?);
        self.new_pixels += page.pixels.len();
        self.bytes += page.bytes();
        self.pages
            .insert((address, key), Kept { page: page.clone(), _side: side.clone(), last_used: self.frame });
        Some(page)
    }

    fn nearest(&self, side: *const Side, wanted: PoseKey) -> Option<PoseKey> {
        let of_side = self.pages.range((side, PoseKey::FIRST)..).take_while(|((other, _), _)| *other == side);
        let nearest = of_side.map(|(&(_, key), _)| (key.distance(wanted), key)).min();
        nearest.filter(|&(distance, _)| distance <= NEARLY_RIGHT).map(|(_, key)| key)
    }
}
