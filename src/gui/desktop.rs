//! What only a desktop window has to do.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use slint::winit_030::winit::event::WindowEvent;
use slint::winit_030::{EventResult, WinitWindowAccessor};
use slint::{ComponentHandle, Model, ModelRc, Timer, TimerMode};

use super::App;
use super::worker::Work;
use crate::store::WindowChoice;

/// The name of the desktop entry, by which a task bar finds the icon.
const APP_ID: &str = "org.flipmine.Flipmine";
const RESIZE_SETTLES: Duration = Duration::from_millis(300);
const MINIMISE_POLL: Duration = Duration::from_millis(100);

impl App {
    /// Call it before the window is shown.
    pub(super) fn join_desktop(&self) -> Result<(), slint::PlatformError> {
        if self.screen().get_on_device() {
            return Ok(());
        }
        self.restore_window_size();
        // No card has arrived in the first frame of a deal, so the window need not wait for them to be built.
        if self.table().get_dealing() {
            self.table().set_cards(ModelRc::default());
        }
        let (pause, finish_opening) =
            (self.pause_when_minimised(), Cell::new(Some(self.action(Self::finish_opening))));
        let (settled, remember) = (Timer::default(), Rc::new(self.action(Self::remember_window_size)));
        self.window.window().on_winit_window_event(move |_, event| {
            match event {
                WindowEvent::RedrawRequested => {
                    finish_opening
                        .take()
                        .into_iter()
                        .for_each(|finish| Timer::single_shot(Duration::ZERO, finish));
                }
                WindowEvent::Resized(_) => {
                    let remember = remember.clone();
                    settled.start(TimerMode::SingleShot, RESIZE_SETTLES, move || remember());
                }
                WindowEvent::Focused(focused) => pause(*focused),
                _ => {}
            }
            EventResult::Propagate
        });
        slint::set_xdg_app_id(APP_ID)
    }

    fn finish_opening(&self) {
        if self.table().get_cards().row_count() == 0 {
            self.table().set_cards(self.cards.model());
            self.rebuild_table();
        }
        // X11 forgets this if it is asked before the window shows.
        if self.sizing.chosen.get() == WindowChoice::Maximised {
            self.window.window().set_maximized(true);
        }
    }

    /// X11 sends no event on minimising, so a window without the focus is asked while its clock runs.
    fn pause_when_minimised(&self) -> impl Fn(bool) + use<> {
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
        move |focused| {
            if focused {
                return poll.stop();
            }
            pause_snake();
            let check = check.clone();
            poll.start(TimerMode::Repeated, MINIMISE_POLL, move || check());
        }
    }
}
