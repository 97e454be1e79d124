//! What only a desktop window has to do.

use std::rc::Rc;
use std::time::Duration;

use slint::winit_030::winit::event::WindowEvent;
use slint::winit_030::{EventResult, WinitWindowAccessor};
use slint::{ComponentHandle, Timer, TimerMode};

use super::App;
use super::worker::Work;

const MINIMISE_POLL: Duration = Duration::from_millis(100);

impl App {
    /// X11 sends no event on minimising, so a window without the focus is asked while its clock runs.
    pub(super) fn pause_when_minimised(&self) {
        let poll = Rc::new(Timer::default());
        let watching = Rc::downgrade(&poll);
        let check = Rc::new(self.action(move |app| {
            // Wayland never says, and there losing the focus is the only sign.
            if app.window.window().with_winit_window(|window| window.is_minimized()).flatten().unwrap_or(true)
            {
                app.global().invoke_set_paused(true);
            }
            if !app.connector.borrow().clock_running() && !app.is_doing(Work::Deal) {
                watching.upgrade().inspect(|poll| poll.stop());
            }
        }));
        let pause_snake = self.action(|app| app.snake_global().invoke_set_paused(true));
        self.window.window().on_winit_window_event(move |_, event| {
            match event {
                WindowEvent::Focused(false) => {
                    pause_snake();
                    let check = check.clone();
                    poll.start(TimerMode::Repeated, MINIMISE_POLL, move || check());
                }
                WindowEvent::Focused(true) => poll.stop(),
                _ => {}
            }
            EventResult::Propagate
        });
    }
}
