//! Fingers, for which Slint has no public event.

use i_slint_core::input::TouchPhase;
use i_slint_core::lengths::logical_point_from_api;
use i_slint_core::platform::InternalEvent;
use slint::platform::WindowEvent;
use slint::{LogicalPosition, Window};

pub fn send_touch(window: &Window, finger: i32, phase: TouchPhase, at: LogicalPosition) {
    if phase == TouchPhase::Cancelled {
        cancel_press(window);
    }
    let position = logical_point_from_api(at);
    window.dispatch_event(WindowEvent::internal(InternalEvent::Touch { id: finger, position, phase }));
}

/// Slint passes a cancelled touch on as a release, so whatever is pressed has to be let go of first.
pub fn cancel_press(window: &Window) {
    window.dispatch_event(WindowEvent::PointerExited);
}
