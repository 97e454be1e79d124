//! Drops the second half of a double click that closed another window over this one.

use std::cell::Cell;
use std::ops::Range;
use std::time::{Duration, Instant};

use slint::winit_030::winit::dpi::PhysicalPosition;
use slint::winit_030::winit::event::WindowEvent;

/// When a stray click can follow the gain of focus. An earlier click caused that focus, and a later one is deliberate.
const AFTER_THE_FOCUS: Range<Duration> = Duration::from_millis(40)..Duration::from_millis(500);
/// How many pixels the pointer may move and still count as stationary.
const SLIP: f64 = 6.0;

#[derive(Default)]
pub struct StrayClicks {
    focused_at: Cell<Option<Instant>>,
    /// Where the pointer appeared in the window, and whether it has left that place since.
    arrival: Cell<Option<(PhysicalPosition<f64>, bool)>>,
}

impl StrayClicks {
    /// Whether the event is a press just after the window gained the focus under a stationary pointer.
    pub fn is_stray(&self, event: &WindowEvent) -> bool {
        match event {
            WindowEvent::Focused(true) => self.focused_at.set(Some(Instant::now())),
            WindowEvent::CursorEntered { .. } => self.arrival.set(None),
            WindowEvent::CursorMoved { position, .. } => self.arrival.update(|arrival| {
                let (place, has_moved) = arrival.unwrap_or((*position, false));
                Some((place, has_moved || (position.x - place.x).hypot(position.y - place.y) > SLIP))
            }),
            WindowEvent::MouseInput { state, .. } if state.is_pressed() => {
                let is_soon =
                    self.focused_at.get().is_some_and(|time| AFTER_THE_FOCUS.contains(&time.elapsed()));
                let stood_still = self.arrival.get().is_some_and(|(_, has_moved)| !has_moved);
                if !is_soon {
                    self.focused_at.set(None);
                }
                return is_soon && stood_still;
            }
            _ => {}
        }
        false
    }
}
