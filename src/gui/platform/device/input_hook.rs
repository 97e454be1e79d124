//! Slint's backend has no rotated input, visible pointer or wheel, so fingers and the mouse are handled here.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;

use input::Event;
use input::event::keyboard::{KeyState, KeyboardEventTrait, KeyboardKeyEvent};
use input::event::pointer::{Axis, ButtonState, PointerScrollEvent};
use input::event::touch::{TouchEventPosition, TouchEventSlot};
use input::event::{KeyboardEvent, PointerEvent, TouchEvent};
use slint::platform::{PointerEventButton, WindowEvent};
use slint::{ComponentHandle, LogicalPosition, LogicalSize, Weak};

use crate::gui::markup::{AppWindow, Screen};
use crate::gui::platform::keyboard;
use crate::gui::platform::slint_private::{TouchPhase, send_touch};

// The kernel's codes. With Ctrl and Alt, the backend quits on Backspace or either Delete.
const QUITTING_KEYS: [u32; 3] = [14, 83, 111];
const ALT_KEYS: [u32; 2] = [56, 100];
/// Each row of letters on a US keyboard, with the code of its first key.
const LETTER_ROWS: [(u32, &str); 3] = [(16, "qwertyuiop"), (30, "asdfghjkl"), (44, "zxcvbnm")];
const BUTTONS: [(u32, PointerEventButton); 3] = [
    (0x110, PointerEventButton::Left),
    (0x111, PointerEventButton::Right),
    (0x112, PointerEventButton::Middle),
];
/// A notch of the wheel counts 120, and scrolls as far as on a desktop.
const PIXELS_A_WHEEL_STEP: f64 = 60.0 / 120.0;

#[derive(Default)]
pub struct InputHook {
    /// Clockwise, in degrees.
    rotation: u16,
    window: OnceCell<Weak<AppWindow>>,
    pointer: Cell<Option<LogicalPosition>>,
    /// A finger that lifts does not say where it was.
    fingers: RefCell<BTreeMap<u32, LogicalPosition>>,
    alt_held: Cell<[bool; 2]>,
}

impl InputHook {
    pub fn new(rotation: u16) -> Self {
        Self { rotation, ..Self::default() }
    }

    pub fn attach(&self, window: Weak<AppWindow>) {
        _ = self.window.set(window);
    }

    /// Whether the backend must not see the event.
    pub fn takes(&self, event: &Event) -> bool {
        let Some(app) = self.window.get().and_then(Weak::upgrade) else { return false };
        let (window, screen) = (app.window(), app.global::<Screen>());
        let size = window.size().to_logical(window.scale_factor());
        match event {
            Event::Pointer(event) => {
                if let Some(event) = self.mouse(event, size) {
                    window.dispatch_event(event);
                }
            }
            Event::Touch(event) => {
                if let Some((phase, (finger, position))) = self.touch(event, size) {
                    send_touch(window, finger as i32, phase, position);
                }
            }
            Event::Keyboard(KeyboardEvent::Key(key)) => {
                keyboard::announce(&app, us_letter(key.key()));
                return self.would_quit(key) && screen.get_kiosk();
            }
            _ => return false,
        }
        screen.set_pointer_shown(matches!(event, Event::Pointer(_)));
        self.pointer.get().into_iter().for_each(|position| screen.set_pointer(position));
        true
    }

    /// `x` and `y` are shares of the glass, whichever way the picture is turned.
    fn in_window(&self, x: f64, y: f64, size: LogicalSize) -> LogicalPosition {
        let (x, y) = match self.rotation {
            90 => (y, 1.0 - x),
            180 => (1.0 - x, 1.0 - y),
            270 => (1.0 - y, x),
            _ => (x, y),
        };
        LogicalPosition::new(x as f32 * size.width, y as f32 * size.height)
    }

    fn mouse(&self, event: &PointerEvent, size: LogicalSize) -> Option<WindowEvent> {
        let mut position = self.pointer.get().unwrap_or(self.in_window(0.5, 0.5, size));
        let translated = match event {
            PointerEvent::Motion(motion) => {
                position.x = (position.x + motion.dx() as f32).clamp(0.0, size.width);
                position.y = (position.y + motion.dy() as f32).clamp(0.0, size.height);
                WindowEvent::PointerMoved { position }
            }
            PointerEvent::MotionAbsolute(at) => {
                position = self.in_window(at.absolute_x_transformed(1), at.absolute_y_transformed(1), size);
                WindowEvent::PointerMoved { position }
            }
            PointerEvent::Button(change) => {
                let (_, button) = BUTTONS.into_iter().find(|&(code, _)| code == change.button())?;
                match change.button_state() {
                    ButtonState::Pressed => WindowEvent::PointerPressed { position, button },
                    ButtonState::Released => WindowEvent::PointerReleased { position, button },
                }
            }
            PointerEvent::ScrollWheel(wheel) => {
                let [delta_x, delta_y] = [Axis::Horizontal, Axis::Vertical].map(|axis| {
                    let steps = if wheel.has_axis(axis) { wheel.scroll_value_v120(axis) } else { 0.0 };
                    (-steps * PIXELS_A_WHEEL_STEP) as f32
                });
                WindowEvent::PointerScrolled { position, delta_x, delta_y }
            }
            _ => return None,
        };
        self.pointer.set(Some(position));
        Some(translated)
    }

    fn touch(&self, event: &TouchEvent, size: LogicalSize) -> Option<(TouchPhase, (u32, LogicalPosition))> {
        let mut fingers = self.fingers.borrow_mut();
        let mut place = |finger: u32, x, y| {
            let position = self.in_window(x, y, size);
            fingers.insert(finger, position);
            (finger, position)
        };
        Some(match event {
            TouchEvent::Down(at) => {
                (TouchPhase::Started, place(at.seat_slot(), at.x_transformed(1), at.y_transformed(1)))
            }
            TouchEvent::Motion(at) => {
                (TouchPhase::Moved, place(at.seat_slot(), at.x_transformed(1), at.y_transformed(1)))
            }
            TouchEvent::Up(lift) => (TouchPhase::Ended, fingers.remove_entry(&lift.seat_slot())?),
            TouchEvent::Cancel(lift) => (TouchPhase::Cancelled, fingers.remove_entry(&lift.seat_slot())?),
            _ => return None,
        })
    }

    fn would_quit(&self, key: &KeyboardKeyEvent) -> bool {
        let (mut alt_held, pressed) = (self.alt_held.get(), key.key_state() == KeyState::Pressed);
        if let Some(side) = ALT_KEYS.iter().position(|&alt| alt == key.key()) {
            alt_held[side] = pressed;
            self.alt_held.set(alt_held);
        }
        pressed && alt_held.contains(&true) && QUITTING_KEYS.contains(&key.key())
    }
}

fn us_letter(code: u32) -> Option<char> {
    LETTER_ROWS.iter().find_map(|(first, letters)| letters.chars().nth(code.checked_sub(*first)? as usize))
}
