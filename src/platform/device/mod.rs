//! A Slint platform for a display with no window system: DRM/KMS or the framebuffer, and libinput.
//!
//! Slint's own KMS backend shears the picture at some widths, repaints every frame in full, and needs a restart to
//! rotate. This one draws into ordinary memory and copies only what changed. It also follows the display from one
//! connector to another, repeats keys, and reads remotes and gamepads.

mod canvas;
mod console;
mod event_loop;
mod gamepad;
mod input;
mod ioctl;
mod key_codes;
mod keys;
mod mailbox;
mod opener;
mod output;
mod pointer_sprite;
mod rotation;
mod supervisor;

use std::cell::Cell;
use std::env;
use std::rc::Rc;

use console::Console;
use event_loop::EventLoop;
use input::Input;
use mailbox::Mailbox;
use slint::platform::software_renderer::{MinimalSoftwareWindow, RepaintBufferType};
use slint::platform::{EventLoopProxy, Platform, WindowAdapter, WindowEvent};
use slint::{ComponentHandle, PlatformError};
use supervisor::Supervisor;

use crate::controller::Launch;
use crate::window::LaunchError;
use crate::window::markup::AppWindow;

#[derive(Clone)]
pub struct Device {
    window: Rc<MinimalSoftwareWindow>,
    mailbox: Mailbox,
    event_loop: Rc<Cell<Option<EventLoop>>>,
}

impl Device {
    /// Call it before the window is made.
    pub fn connect() -> Result<Self, LaunchError> {
        let device = Self {
            window: MinimalSoftwareWindow::new(RepaintBufferType::ReusedBuffer),
            mailbox: Mailbox::new()?,
            event_loop: Rc::default(),
        };
        slint::platform::set_platform(Box::new(device.clone())).map_err(PlatformError::SetPlatformError)?;
        Ok(device)
    }

    /// Waits for a display, and gives the window its size.
    pub fn attach(&self, app: &AppWindow, launch: &Launch) -> Result<(), LaunchError> {
        let mut supervisor = Supervisor::new(launch.startup_error.clone());
        let output = output::wait_for_one(&mut supervisor)?;
        let scale_factor =
            variable::<f32>("SLINT_SCALE_FACTOR").filter(|factor| (0.1..=16.0).contains(factor));
        let scale_factor = scale_factor.unwrap_or(1.0) * launch.scale.unwrap_or(1.0);
        slint::platform::update_timers_and_animations();
        self.window.dispatch_event(WindowEvent::ScaleFactorChanged { scale_factor });
        gamepad::listen(self.mailbox.clone())?;
        let mut event_loop = EventLoop {
            app: app.as_weak(),
            window: self.window.clone(),
            mailbox: self.mailbox.clone(),
            input: Input::open()?,
            supervisor,
            rotation: launch.rotation.or_else(|| variable("SLINT_KMS_ROTATION")),
            canvas: None,
            _console: Console::take_over(launch.kiosk),
        };
        event_loop.move_to(output);
        self.event_loop.set(Some(event_loop));
        Ok(())
    }
}

impl Platform for Device {
    fn create_window_adapter(&self) -> Result<Rc<dyn WindowAdapter>, PlatformError> {
        Ok(self.window.clone())
    }

    fn run_event_loop(&self) -> Result<(), PlatformError> {
        let event_loop = self.event_loop.take().ok_or(PlatformError::NoEventLoopProvider)?;
        event_loop.run().map_err(|error| error.to_string().into())
    }

    fn new_event_loop_proxy(&self) -> Option<Box<dyn EventLoopProxy>> {
        Some(Box::new(self.mailbox.clone()))
    }
}

fn variable<T: std::str::FromStr>(name: &str) -> Option<T> {
    env::var(name).ok()?.trim().parse().ok()
}
