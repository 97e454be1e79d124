//! Turns what libinput reports into Slint's events.

use std::os::fd::{AsFd, BorrowedFd};
use std::{fs, io};

use input::event::keyboard::{KeyState, KeyboardEventTrait};
use input::event::pointer::{Axis, ButtonState, PointerScrollEvent};
use input::event::touch::{TouchEventPosition, TouchEventSlot};
use input::event::{KeyboardEvent, PointerEvent, TouchEvent};
use input::{Event, Libinput};
use slint::platform::{PointerEventButton, WindowEvent};
use slint::{ComponentHandle, LogicalPosition, LogicalSize, PhysicalPosition, Window};

use super::keys::Keys;
use super::opener::Opener;
use super::rotation::Rotation;
use crate::platform::fingers::Fingers;
use crate::system::terminal::complain;
use crate::window::markup::AppWindow;

const BUTTONS: [(u32, PointerEventButton); 3] = [
    (0x110, PointerEventButton::Left),
    (0x111, PointerEventButton::Right),
    (0x112, PointerEventButton::Middle),
];
/// libinput reports 120 steps for a notch of the wheel. A notch scrolls 60 pixels, as on a desktop.
const PIXELS_A_WHEEL_STEP: f64 = 60.0 / 120.0;

pub struct Input {
    devices: Libinput,
    rotation: Rotation,
    size: LogicalSize,
    scale_factor: f32,
    mouse: LogicalPosition,
    /// Whether the pointer is drawn: true from any mouse event until the next touch.
    shows_mouse: bool,
    fingers: Fingers,
    keys: Keys,
}

impl Input {
    pub fn open() -> io::Result<Self> {
        if fs::metadata("/run/udev").is_err() {
            complain("flipmine: udev is not running, so no input device will be found; start it");
        }
        let mut devices = Libinput::new_with_udev(Opener);
        devices
            .udev_assign_seat("seat0")
            .map_err(|()| io::Error::other("libinput cannot watch for devices"))?;
        Ok(Self {
            devices,
            rotation: Rotation::new(None),
            size: LogicalSize::default(),
            scale_factor: 1.0,
            mouse: LogicalPosition::default(),
            shows_mouse: false,
            fingers: Fingers::default(),
            keys: Keys::default(),
        })
    }

    /// Call it once the window has the size of a new display.
    pub fn fit(&mut self, window: &Window, rotation: Rotation) {
        (self.rotation, self.scale_factor) = (rotation, window.scale_factor());
        self.size = window.size().to_logical(self.scale_factor);
        self.mouse = LogicalPosition::new(self.size.width / 2.0, self.size.height / 2.0);
    }

    /// A descriptor to poll, which is readable while input events are waiting.
    pub fn wake_fd(&self) -> BorrowedFd<'_> {
        self.devices.as_fd()
    }

    pub fn pointer(&self) -> Option<PhysicalPosition> {
        self.shows_mouse.then(|| self.mouse.to_physical(self.scale_factor))
    }

    pub fn gamepad_key(&mut self, app: &AppWindow, text: char, is_down: bool) {
        self.keys.send(app, text, None, is_down);
    }

    pub fn deliver(&mut self, app: &AppWindow) -> io::Result<()> {
        self.devices.dispatch()?;
        while let Some(event) = self.devices.next() {
            match event {
                Event::Pointer(event) => {
                    self.shows_mouse = true;
                    self.mouse(&event).into_iter().for_each(|event| app.window().dispatch_event(event));
                }
                Event::Touch(event) => {
                    self.shows_mouse = false;
                    self.touch(app.window(), &event);
                }
                Event::Keyboard(KeyboardEvent::Key(key)) => {
                    self.keys.take(app, key.key(), key.key_state() == KeyState::Pressed);
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Converts to window coordinates. `x` and `y` are fractions of the physical panel's size, before rotation.
    fn in_window(&self, x: f64, y: f64) -> LogicalPosition {
        let (x, y) = self.rotation.share_in_window(x, y);
        LogicalPosition::new(x as f32 * self.size.width, y as f32 * self.size.height)
    }

    fn mouse(&mut self, event: &PointerEvent) -> Option<WindowEvent> {
        let position = self.mouse;
        Some(match event {
            PointerEvent::Motion(motion) => {
                self.mouse.x = (position.x + motion.dx() as f32).min(self.size.width - 1.0).max(0.0);
                self.mouse.y = (position.y + motion.dy() as f32).min(self.size.height - 1.0).max(0.0);
                WindowEvent::PointerMoved { position: self.mouse }
            }
            PointerEvent::MotionAbsolute(at) => {
                self.mouse = self.in_window(at.absolute_x_transformed(1), at.absolute_y_transformed(1));
                WindowEvent::PointerMoved { position: self.mouse }
            }
            PointerEvent::Button(change) => {
                let (_, button) = BUTTONS.into_iter().find(|&(code, _)| code == change.button())?;
                match change.button_state() {
                    ButtonState::Pressed => WindowEvent::PointerPressed { position, button },
                    ButtonState::Released => WindowEvent::PointerReleased { position, button },
                }
            }
            PointerEvent::ScrollWheel(wheel) => {
                scrolled(position, wheel, |axis| wheel.scroll_value_v120(axis) * PIXELS_A_WHEEL_STEP)
            }
            PointerEvent::ScrollFinger(pad) => scrolled(position, pad, |axis| pad.scroll_value(axis)),
            PointerEvent::ScrollContinuous(ball) => scrolled(position, ball, |axis| ball.scroll_value(axis)),
            _ => return None,
        })
    }

    fn touch(&mut self, window: &Window, event: &TouchEvent) {
        match event {
            TouchEvent::Down(at) => {
                let position = self.in_window(at.x_transformed(1), at.y_transformed(1));
                self.fingers.land(window, at.seat_slot().into(), position);
            }
            TouchEvent::Motion(at) => {
                let position = self.in_window(at.x_transformed(1), at.y_transformed(1));
                self.fingers.slide(window, at.seat_slot().into(), position);
            }
            TouchEvent::Up(lift) => self.fingers.lift(window, lift.seat_slot().into()),
            TouchEvent::Cancel(lift) => self.fingers.cancel(window, lift.seat_slot().into()),
            _ => {}
        }
    }
}

fn scrolled(
    position: LogicalPosition,
    event: &impl PointerScrollEvent,
    pixels: impl Fn(Axis) -> f64,
) -> WindowEvent {
    let along = |axis| if event.has_axis(axis) { -pixels(axis) as f32 } else { 0.0 };
    WindowEvent::PointerScrolled {
        position,
        delta_x: along(Axis::Horizontal),
        delta_y: along(Axis::Vertical),
    }
}
