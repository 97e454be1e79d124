//! Joins the window, the presenters and the controller.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;
use std::time::Duration;

use slint::{ComponentHandle, PlatformError, Timer, TimerMode};

use super::Link;
use super::markup::{AppWindow, Designer, Screen};
use super::pages::{kiosk, levels};
use super::presenters::Presenters;
use super::themes::EDITION;
use crate::controller::{Controller, Launch, Report, StartError};
use crate::platform::clipboard::Clipboard;
use crate::store::ThemeName;
use crate::{OperateConnector, platform};

pub struct App {
    window: AppWindow,
    controller: RefCell<Controller>,
    pub(super) presenters: Presenters,
    clock: Box<dyn Fn() -> Duration>,
    /// The time that the studio has skipped.
    skipped: Cell<Duration>,
    /// Set for the controller's next wake.
    alarm: Timer,
    link: Link,
}

impl App {
    /// Opens no window yet. `clock` is any steady one.
    pub fn new(
        connector: OperateConnector,
        clock: impl Fn() -> Duration + 'static,
        clipboard: Rc<dyn Clipboard>,
    ) -> Result<Rc<Self>, PlatformError> {
        let window = AppWindow::new()?;
        platform::keyboard::bind(&window);
        platform::pictures::bind(&window);
        platform::fonts::add_regional(window.window());
        let app = Rc::new_cyclic(|app| Self {
            window,
            controller: RefCell::new(Controller::new(connector)),
            presenters: Presenters::default(),
            clock: Box::new(clock),
            skipped: Cell::default(),
            alarm: Timer::default(),
            link: Link(app.clone()),
        });
        app.presenters.bind(&app.window, &app.link, clipboard);
        app.act(|controller| levels::set_room(controller, app.window.get_room()));
        Ok(app)
    }

    /// Reads the saved settings and games. Call it once, before the window is shown.
    pub fn launch(&self, launch: Launch) -> Result<(), StartError> {
        let screen = self.window.global::<Screen>();
        screen.set_full(launch.fullscreen || launch.kiosk || launch.on_device);
        screen.set_kiosk(launch.kiosk);
        screen.set_on_device(launch.on_device);
        if launch.edits_a_theme() {
            self.window.global::<Designer>().set_present(true);
        }
        kiosk::enforce(&launch, &self.window, &self.link);
        self.presenters.themes.look_in(&self.window, &launch);
        let themes = self.theme_names();
        self.act(|controller| {
            levels::set_room(controller, self.window.get_room());
            if themes.iter().any(|name| name == EDITION) {
                // The default theme is now another, though its name is the same.
                controller.settings.set_new_theme(ThemeName::default());
            }
            controller.launch(&launch, &themes)
        })?;
        self.window.invoke_explain_refusal();
        Ok(())
    }

    /// Shows the window until it is closed, then saves.
    pub fn run(&self) -> Result<(), PlatformError> {
        let (wake_channel, link) = (self.controller().workers.wake_channel(), self.link.clone());
        let answering = async move {
            while wake_channel.recv().await.is_ok() {
                link.with_app(Self::take_answers);
            }
        };
        // If a job ends after the event loop has, Slint drops this task from inside its waker, which deadlocks.
        // A handle that is never dropped keeps the task alive.
        std::mem::forget(slint::spawn_local(answering).map_err(|error| error.to_string())?);
        let outcome = self.window.run();
        self.act(Controller::finish);
        outcome
    }

    pub fn window(&self) -> &AppWindow {
        &self.window
    }

    pub fn controller(&self) -> Ref<'_, Controller> {
        self.controller.borrow()
    }

    /// Runs `action` on the controller, and then the presenter of each thing that has changed.
    pub fn act<T>(&self, action: impl FnOnce(&mut Controller) -> T) -> T {
        let outcome = self.controller.borrow_mut().act(self.now(), action);
        let report = self.controller.borrow_mut().take_report();
        self.show(&report);
        outcome
    }

    pub fn show(&self, report: &Report) {
        self.presenters.show(&self.window, &self.controller(), report);
        self.set_alarm();
        self.presenters.signal(&self.window, &self.link, report);
    }

    /// Takes in what other threads have finished, and any save of the theme.
    pub fn take_answers(&self) {
        self.act(|controller| {
            controller.take_answers();
            self.presenters.themes.load_if_saved(&self.window, controller);
        });
    }

    /// Every theme's name. The first is the choice that follows the system's light or dark setting.
    pub fn theme_names(&self) -> Vec<String> {
        self.presenters.themes.names(&self.window)
    }

    pub(crate) fn link(&self) -> &Link {
        &self.link
    }

    /// Puts the game's clock forward, as if a player had taken that long.
    pub(super) fn skip(&self, time: Duration) {
        self.skipped.set(self.skipped.get() + time);
    }

    fn now(&self) -> Duration {
        (self.clock)() + self.skipped.get()
    }

    fn set_alarm(&self) {
        let Some(due) = self.controller().next_wake() else { return self.alarm.stop() };
        // Slint drops fractions of a millisecond, and would wake too early.
        let milliseconds = due.saturating_sub(self.now()).as_micros().div_ceil(1000);
        let wait = Duration::from_millis(milliseconds as u64);
        self.alarm.start(TimerMode::SingleShot, wait, self.link.action(Controller::wake));
    }
}
