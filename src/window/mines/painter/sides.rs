//! Each side that the markup has described, painted once.

use std::collections::BTreeMap;
use std::rc::Rc;

use flipbook::Side;

use super::convert;
use crate::window::markup::{CardData, FlipBook, Held};

/// A glow is painted in this many strengths.
const GLOW_STEPS: f32 = 8.0;

/// All of a card that a side can show: its value or its risk, its mark, its glow, and a bit for each fact about it.
type Key = (i32, u8, u8, u8);

pub struct Sides {
    size: usize,
    /// Each with whether a seam joins it to its neighbours.
    painted: BTreeMap<Key, (Rc<Side>, bool)>,
}

impl Sides {
    pub fn new(size: usize) -> Self {
        Self { size, painted: BTreeMap::new() }
    }

    pub fn get(
        &mut self,
        markup: &FlipBook,
        card: &CardData,
        is_front: bool,
        held: &Held,
    ) -> (Rc<Side>, bool) {
        let glow = (held.pose.glow.clamp(0.0, 1.0) * GLOW_STEPS).round() as u8;
        let (card, gilded) = (seen_from(card, is_front), held.gilded && !is_front);
        let CardData { value, risk, mark, fatal, unopened, dimmed, pressed, start, has_common_risk, .. } =
            card;
        let facts = [is_front, gilded, fatal, unopened, dimmed, pressed, start, has_common_risk];
        let facts = facts.iter().fold(0, |bits, &fact| bits << 1 | u8::from(fact));
        let key = (if is_front { value } else { risk }, mark as u8, glow, facts);
        let paint = || {
            let side =
                markup.invoke_side(card, is_front, gilded, f32::from(glow) / GLOW_STEPS, self.size as f32);
            (Rc::new(convert::painted(&side.layers, self.size)), side.joins)
        };
        self.painted.entry(key).or_insert_with(paint).clone()
    }

    /// A side that is shown has its flat page held by the board too.
    pub fn keep_only_those_shown(&mut self) {
        self.painted.retain(|_, (side, _)| Rc::strong_count(&side.flat) > 1);
    }
}

/// Leaves out what is not this side's business. Cards share a picture, so it must not depend on which of them asked first.
fn seen_from(card: &CardData, is_front: bool) -> CardData {
    let &CardData { value, risk, mark, fatal, unopened, dimmed, pressed, start, has_common_risk, .. } = card;
    if is_front {
        CardData { face_up: true, value, mark, fatal, unopened, dimmed, risk: -1, ..CardData::default() }
    } else {
        CardData { risk, mark, pressed, start, has_common_risk, ..CardData::default() }
    }
}
