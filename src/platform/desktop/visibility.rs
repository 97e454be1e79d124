//! Notices when the window goes out of sight. No system has an event for that, so it is polled while it has no focus.

use std::rc::Rc;
use std::time::Duration;

use slint::winit_030::WinitWindowAccessor;
use slint::{ComponentHandle, Timer, TimerMode};

use super::x11::X11;
use crate::controller::Controller;
use crate::window::Link;

const POLL: Duration = Duration::from_millis(100);

pub struct Visibility {
    link: Link,
    poll: Timer,
    x11: Rc<X11>,
}

impl Visibility {
    pub fn new(link: Link, x11: Rc<X11>) -> Rc<Self> {
        Rc::new(Self { link, poll: Timer::default(), x11 })
    }

    pub(super) fn focus_changed(self: &Rc<Self>, focused: bool) {
        if focused {
            return self.poll.stop();
        }
        // Snake cannot be steered without the keys.
        self.link.act(|controller| controller.minigames.pause_snake());
        let this = Rc::downgrade(self);
        self.poll.start(TimerMode::Repeated, POLL, move || _ = this.upgrade().map(|this| this.check()));
    }

    fn check(&self) {
        let in_sight = self
            .link
            .look(|window, _| window.window().with_winit_window(|window| self.x11.is_in_sight(window))?);
        // Where the system does not say, losing the focus is the only sign.
        if in_sight != Some(true) {
            self.link.act(Controller::went_out_of_sight);
        }
        if !self.link.look(|_, controller| controller.mines.is_running()) {
            self.poll.stop();
        }
    }
}
