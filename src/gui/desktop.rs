//! What only a desktop window has to do.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use slint::winit_030::winit::event::WindowEvent;
use slint::winit_030::{EventResult, WinitWindowAccessor};
use slint::{ComponentHandle, ModelRc, Timer, TimerMode};

use super::App;
use super::worker::Work;

/// The name of the desktop entry, by which a task bar finds the icon.
const APP_ID: &str = "org.flipmine.Flipmine";
const RESIZE_SETTLES: Duration = Duration::from_millis(300);
const MINIMISE_POLL: Duration = Duration::from_millis(100);

impl App {
    /// Call it before the window is shown.
    pub(super) fn join_desktop(&self) -> Result<(), slint::PlatformError> {
        let (pause, bring_cards) = (self.pause_when_minimised(), self.hold_cards_for_one_frame());
        let (settled, remember) = (Timer::default(), Rc::new(self.action(Self::remember_window_size)));
        if !self.screen().get_on_device() {
            self.restore_window_size();
        }
        self.window.window().on_winit_window_event(move |_, event| {
            if let WindowEvent::Resized(_) = event {
                let remember = remember.clone();
                settled.start(TimerMode::SingleShot, RESIZE_SETTLES, move || remember());
            }
            pause(event);
            bring_cards(event);
            EventResult::Propagate
        });
        slint::set_xdg_app_id(APP_ID)
    }

    /// No card has arrived in the first frame of a deal, so the window need not wait for them to be built.
    fn hold_cards_for_one_frame(&self) -> impl Fn(&WindowEvent) + use<> {
        let (has_window, dealing) = (!self.screen().get_on_device(), self.table().get_dealing());
        let bring = Cell::new((has_window && dealing).then(|| {
            self.table().set_cards(ModelRc::default());
            self.action(|app| {
                app.table().set_cards(app.cards.model());
                app.rebuild_table();
            })
        }));
        move |event| {
            if let Some(bring) = (*event == WindowEvent::RedrawRequested).then(|| bring.take()).flatten() {
                Timer::single_shot(Duration::ZERO, bring);
            }
        }
    }

    /// X11 sends no event on minimising, so a window without the focus is asked while its clock runs.
    fn pause_when_minimised(&self) -> impl Fn(&WindowEvent) + use<> {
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
        move |event| match event {
            WindowEvent::Focused(false) => {
                pause_snake();
                let check = check.clone();
                poll.start(TimerMode::Repeated, MINIMISE_POLL, move || check());
            }
            WindowEvent::Focused(true) => poll.stop(),
            _ => {}
        }
    }
}
