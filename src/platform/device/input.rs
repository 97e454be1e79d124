//! Turns what libinput reports into Slint's events.

use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::Path;
use std::{fs, io};

use input::event::keyboard::{KeyState, KeyboardEventTrait};
use input::event::pointer::{Axis, ButtonState, PointerScrollEvent};
use input::event::touch::{TouchEventPosition, TouchEventSlot};
use input::event::{KeyboardEvent, PointerEvent, TouchEvent};
use input::{Event, Libinput, LibinputInterface};
use rustix::fs::{Mode, OFlags};
use slint::platform::{PointerEventButton, WindowEvent};
use slint::{ComponentHandle, LogicalPosition, LogicalSize, PhysicalPosition, Window};

use super::keys::Keys;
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

struct Opener;

impl LibinputInterface for Opener {
    fn open_restricted(&mut self, path: &Path, flags: i32) -> Result<OwnedFd, i32> {
        let flags = OFlags::from_bits_retain(flags as u32);
        rustix::fs::open(path, flags, Mode::empty()).map_err(|error| -error.raw_os_error())
    }

    fn close_restricted(&mut self, _: OwnedFd) {}
}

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
    pub fn open(app: &AppWindow, rotation: Rotation) -> io::Result<Self> {
        if fs::metadata("/run/udev").is_err() {
            complain("flipmine: udev is not running, so no input device will be found; start it");
        }
        let mut devices = Libinput::new_with_udev(Opener);
        devices
            .udev_assign_seat("seat0")
            .map_err(|()| io::Error::other("libinput cannot watch for devices"))?;
        let scale_factor = app.window().scale_factor();
        let size = app.window().size().to_logical(scale_factor);
        Ok(Self {
            devices,
            rotation,
            size,
            scale_factor,
            mouse: LogicalPosition::new(size.width / 2.0, size.height / 2.0),
            shows_mouse: false,
            fingers: Fingers::default(),
            keys: Keys::default(),
        })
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
                let [delta_x, delta_y] = [Axis::Horizontal, Axis::Vertical].map(|axis| {
                    let steps = if wheel.has_axis(axis) { wheel.scroll_value_v120(axis) } else { 0.0 };
                    (-steps * PIXELS_A_WHEEL_STEP) as f32
                });
                WindowEvent::PointerScrolled { position, delta_x, delta_y }
            }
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
