//! The markup's `Pictures`: each SVG on a card is drawn once, and then kept as pixels.

use std::collections::VecDeque;

use slint::{ComponentHandle, Image};

use super::slint_private;
use crate::gui::markup::{AppWindow, Pictures};

/// Enough for every picture at two sizes. Zooming pushes the older sizes out.
const MOST_KEPT: usize = 40;

pub fn bind(window: &AppWindow) {
    let mut kept = VecDeque::<(Image, u32, Image)>::new();
    window.global::<Pictures>().on_pixels(move |picture, side| {
        let side = side.round() as u32;
        if let Some((.., pixels)) = kept.iter().find(|kept| kept.1 == side && kept.0 == picture) {
            return pixels.clone();
        }
        let Some(pixels) = slint_private::rasterise(&picture, side) else { return picture };
        kept.truncate(MOST_KEPT - 1);
        kept.push_front((picture, side, pixels.clone()));
        pixels
    });
}
