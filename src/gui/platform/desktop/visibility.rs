//! Notices when the window goes out of sight. No system has an event for that, so it is polled while it has no focus.

use std::rc::Rc;
use std::time::Duration;

use slint::winit_030::WinitWindowAccessor;
use slint::winit_030::winit::window::Window;
use slint::{ComponentHandle, Timer, TimerMode};

use crate::controller::Controller;
use crate::gui::presenter::Link;

const POLL: Duration = Duration::from_millis(100);

pub struct Visibility {
    link: Link,
    poll: Timer,
    #[cfg(target_os = "linux")]
    workspaces: std::cell::OnceCell<Option<x11::Workspaces>>,
}

impl Visibility {
    pub fn new(link: Link) -> Rc<Self> {
        Rc::new(Self {
            link,
            poll: Timer::default(),
            #[cfg(target_os = "linux")]
            workspaces: Default::default(),
        })
    }

    pub(super) fn focus_changed(self: &Rc<Self>, focused: bool) {
        if focused {
            return self.poll.stop();
        }
        // Snake cannot be steered without the keys.
        self.link.act(Controller::pause_snake);
        let this = Rc::downgrade(self);
        self.poll.start(TimerMode::Repeated, POLL, move || _ = this.upgrade().map(|this| this.check()));
    }

    fn check(&self) {
        let in_sight = self
            .link
            .look(|window, _| window.window().with_winit_window(|window| self.is_in_sight(window))?);
        // Where the system does not say, losing the focus is the only sign.
        if in_sight != Some(true) {
            self.link.act(Controller::went_out_of_sight);
        }
        if !self.link.look(|_, controller| controller.is_running()) {
            self.poll.stop();
        }
    }

    #[cfg(target_os = "linux")]
    fn is_in_sight(&self, window: &Window) -> Option<bool> {
        let id = x11::id_of(window)?;
        let workspaces = self.workspaces.get_or_init(x11::Workspaces::connect).as_ref()?;
        Some(!window.is_minimized()? && workspaces.shows(id))
    }

    #[cfg(not(target_os = "linux"))]
    fn is_in_sight(&self, _: &Window) -> Option<bool> {
        None
    }
}

#[cfg(target_os = "linux")]
mod x11 {
    use slint::winit_030::winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
    use x11rb::connection::Connection;
    use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, Window};
    use x11rb::rust_connection::RustConnection;

    const EVERY_WORKSPACE: u32 = u32::MAX;

    /// `None` on Wayland.
    pub fn id_of(window: &super::Window) -> Option<Window> {
        match window.window_handle().ok()?.as_raw() {
            RawWindowHandle::Xlib(handle) => Some(handle.window as Window),
            _ => None,
        }
    }

    pub struct Workspaces {
        server: RustConnection,
        root: Window,
    }

    impl Workspaces {
        pub fn connect() -> Option<Self> {
            let (server, screen) = RustConnection::connect(None).ok()?;
            Some(Self { root: server.setup().roots.get(screen)?.root, server })
        }

        pub fn shows(&self, window: Window) -> bool {
            match (self.number(window, "_NET_WM_DESKTOP"), self.number(self.root, "_NET_CURRENT_DESKTOP")) {
                (Some(own), Some(current)) => own == current || own == EVERY_WORKSPACE,
                _ => true,
            }
        }

        fn number(&self, window: Window, name: &str) -> Option<u32> {
            let name = self.server.intern_atom(true, name.as_bytes()).ok()?.reply().ok()?.atom;
            let request = self.server.get_property(false, window, name, AtomEnum::CARDINAL, 0, 1).ok()?;
            request.reply().ok()?.value32()?.next()
        }
    }
}
