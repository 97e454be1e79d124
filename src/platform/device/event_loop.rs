//! The event loop. It sleeps until there is input, a message or a timer, and draws at most once per display refresh.

use std::io;
use std::rc::Rc;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use slint::platform::software_renderer::MinimalSoftwareWindow;
use slint::platform::{duration_until_next_timer_update, update_timers_and_animations};
use slint::{ComponentHandle, Weak};

use super::canvas::Canvas;
use super::console::Console;
use super::input::Input;
use super::mailbox::{Mailbox, Message};
use super::supervisor;
use crate::window::markup::{AppWindow, IdleState, Kiosk};

pub struct EventLoop {
    pub app: Weak<AppWindow>,
    pub window: Rc<MinimalSoftwareWindow>,
    pub mailbox: Mailbox,
    pub input: Input,
    pub canvas: Canvas,
    pub _console: Console,
}

impl EventLoop {
    pub fn run(mut self) -> io::Result<()> {
        let Some(app) = self.app.upgrade() else { return Ok(()) };
        update_timers_and_animations();
        self.canvas.draw(&self.window, None)?;
        supervisor::report_ready();
        let heartbeat = supervisor::heartbeat();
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
            if now >= next_frame
                && (self.canvas.draw(&self.window, self.input.pointer())?
                    || self.window.has_active_animations())
            {
                next_frame = now + self.canvas.frame_period();
            }
            self.canvas.set_lit(app.global::<Kiosk>().get_idle_state() != IdleState::Blank);
            if now >= next_heartbeat {
                self.canvas.check_display()?;
                supervisor::feed_watchdog();
                next_heartbeat = now + heartbeat;
            }
            let wake_at = if next_frame > now { next_frame } else { next_heartbeat };
            let wait = wake_at.saturating_duration_since(Instant::now());
            self.sleep(duration_until_next_timer_update().map_or(wait, |timer| timer.min(wait)))?;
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
