//! The event loop. It sleeps until there is input, a message or a timer, and draws at most once per display refresh.

use std::io;
use std::rc::Rc;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use slint::platform::software_renderer::MinimalSoftwareWindow;
use slint::platform::{duration_until_next_timer_update, update_timers_and_animations};
use slint::{ComponentHandle, PhysicalSize, Weak};

use super::canvas::Canvas;
use super::console::Console;
use super::input::Input;
use super::mailbox::{Mailbox, Message};
use super::output::{self, Output};
use super::rotation::Rotation;
use super::supervisor::Supervisor;
use crate::window::markup::{AppWindow, IdleState, Kiosk};

pub struct EventLoop {
    pub app: Weak<AppWindow>,
    pub window: Rc<MinimalSoftwareWindow>,
    pub mailbox: Mailbox,
    pub input: Input,
    pub supervisor: Supervisor,
    /// The rotation that the user asked for, in degrees.
    pub rotation: Option<u16>,
    /// `None` while there is no display.
    pub canvas: Option<Canvas>,
    pub _console: Console,
}

impl EventLoop {
    /// Gives the window the display's size.
    pub fn move_to(&mut self, output: Box<dyn Output>) {
        let rotation = Rotation::new(self.rotation.or(output.upright_turn()));
        let (width, height) = rotation.turn_size(output.frame_format().size);
        self.window.set_size(PhysicalSize::new(width as u32, height as u32));
        self.window.request_redraw();
        self.input.fit(&self.window, rotation);
        self.canvas = Some(Canvas::new(output, rotation, self.window.scale_factor()));
    }

    pub fn run(mut self) -> io::Result<()> {
        let Some(app) = self.app.upgrade() else { return Ok(()) };
        let (mut next_frame, mut next_heartbeat) = (Instant::now(), Instant::now());
        loop {
            // Update before input, so that its animations start at the right time, and again after it.
            update_timers_and_animations();
            self.input.deliver(&app)?;
            for message in self.mailbox.take() {
                match message {
                    Message::Call(call) => call(),
                    Message::Key { text, is_down } => self.input.gamepad_key(&app, text, is_down),
                    Message::Quit => return Ok(()),
                }
            }
            update_timers_and_animations();

            let now = Instant::now();
            if now >= next_frame {
                next_frame = now + self.draw(&app).unwrap_or_default();
            }
            if now >= next_heartbeat {
                next_heartbeat = now + self.look_after_the_display(&app);
                self.supervisor.feed_watchdog();
            }
            let wake_at = if next_frame > now { next_frame } else { next_heartbeat };
            let wait = wake_at.saturating_duration_since(Instant::now());
            self.sleep(duration_until_next_timer_update().map_or(wait, |timer| timer.min(wait)))?;
        }
    }

    /// Returns the time until the next frame, or `None` if the picture is at rest.
    fn draw(&mut self, app: &AppWindow) -> Option<Duration> {
        let canvas = self.canvas.as_mut()?;
        let Ok(drew) = canvas.draw(&self.window, self.input.pointer()) else {
            self.lose_the_display(app);
            return None;
        };
        canvas.set_lit(app.global::<Kiosk>().get_idle_state() != IdleState::Blank);
        (drew || self.window.has_active_animations()).then(|| canvas.frame_period())
    }

    /// Moves to another display if this one has gone. Returns the time until it should be called again.
    fn look_after_the_display(&mut self, app: &AppWindow) -> Duration {
        if self.canvas.as_ref().is_some_and(Canvas::is_connected) {
            self.supervisor.report_showing();
            return self.supervisor.heartbeat();
        }
        self.lose_the_display(app);
        match output::open() {
            Ok(output) => self.move_to(output),
            Err(obstacle) => self.supervisor.report_waiting(&obstacle),
        }
        output::RETRY
    }

    fn lose_the_display(&mut self, app: &AppWindow) {
        if self.canvas.take().is_some() {
            app.invoke_went_out_of_sight();
        }
    }

    fn sleep(&self, at_most: Duration) -> io::Result<()> {
        let mut sources = [self.input.wake_fd(), self.mailbox.wake_fd()]
            .map(|wake_fd| PollFd::from_borrowed_fd(wake_fd, PollFlags::IN));
        match poll(&mut sources, Timespec::try_from(at_most).ok().as_ref()) {
            Ok(_) | Err(rustix::io::Errno::INTR) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }
}
