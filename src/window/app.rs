//! Joins the window, the presenters and the controller.

use std::cell::{Ref, RefCell};
use std::rc::Rc;
use std::time::Duration;

use slint::{ComponentHandle, PlatformError, Timer, TimerMode};

use super::markup::{AppWindow, Screen};
use super::presenter::{Link, Presenter};
use super::themes::ThemesPresenter;
use super::{mines, minigames, pages};
use crate::controller::{Change, Controller, Launch, StartError};
use crate::platform::clipboard::Clipboard;
use crate::platform::sounds::Sounds;
use crate::{OperateConnector, platform};

pub struct App {
    window: AppWindow,
    controller: RefCell<Controller>,
    presenters: Vec<Box<dyn Presenter>>,
    themes: ThemesPresenter,
    clock: Box<dyn Fn() -> Duration>,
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
        let app = Rc::new_cyclic(|app| {
            let link = Link(app.clone());
            window.on_state_changed(link.action(|_| ()));
            window.on_went_out_of_sight(link.action(Controller::went_out_of_sight));
            platform::keyboard::bind(&window);
            platform::pictures::bind(&window);
            platform::fonts::add_regional(window.window());
            let themes = ThemesPresenter::bind(&window, &link);
            let mut presenters = mines::presenters(&window, &link);
            presenters.push(Box::new(themes.clone()));
            presenters.extend(pages::presenters(&window, &link, clipboard));
            presenters.extend(minigames::presenters(&window, &link));
            let controller = RefCell::new(Controller::new(connector));
            Self {
                window,
                controller,
                presenters,
                themes,
                clock: Box::new(clock),
                alarm: Timer::default(),
                link,
            }
        });
        app.show();
        Ok(app)
    }

    /// Reads the saved settings and games. Call it once, before the window is shown.
    pub fn launch(&self, launch: Launch) -> Result<(), StartError> {
        let screen = self.window.global::<Screen>();
        screen.set_full(launch.fullscreen || launch.kiosk || launch.on_device);
        screen.set_kiosk(launch.kiosk);
        screen.set_on_device(launch.on_device);
        pages::KioskPresenter::enforce(&launch.rules, &self.window, &self.link);
        self.themes.look_in(&self.window, &launch);
        let themes = self.theme_names();
        self.act(|controller| controller.launch(&launch, &themes))?;
        self.window.invoke_explain_refusal();
        Ok(())
    }

    /// Shows the window until it is closed, then saves.
    pub fn run(&self) -> Result<(), PlatformError> {
        let (doorbell, take_answers) =
            (self.controller().doorbell(), self.link.action(Controller::take_answers));
        let answering = async move {
            while doorbell.recv().await.is_ok() {
                take_answers();
            }
        };
        // If the bell rings after the loop has ended, Slint drops the task from inside the ring, which deadlocks.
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

    /// Runs `action` on the controller. It sees what the markup has set, and the markup sees what it does.
    pub fn act<T>(&self, action: impl FnOnce(&mut Controller) -> T) -> T {
        let (mut controller, now) = (self.controller.borrow_mut(), (self.clock)());
        controller.act(now, |controller| {
            for presenter in &self.presenters {
                presenter.read(&self.window, controller);
            }
        });
        let outcome = controller.act(now, action);
        for presenter in &self.presenters {
            presenter.follow(&self.window, &mut controller);
        }
        drop(controller);
        self.show();
        outcome
    }

    pub fn with_connector<T>(&self, action: impl FnOnce(&mut OperateConnector) -> T) -> T {
        self.act(|controller| action(controller.connector_mut()))
    }

    /// The first follows the system.
    pub fn theme_names(&self) -> Vec<String> {
        self.themes.names(&self.window)
    }

    pub(super) fn sounds(&self) -> Rc<RefCell<Sounds>> {
        self.themes.sounds()
    }

    #[cfg(feature = "desktop")]
    pub(crate) fn link(&self) -> &Link {
        &self.link
    }

    fn show(&self) {
        let changes = self.controller.borrow_mut().take_changes();
        for presenter in &self.presenters {
            presenter.show(&self.window, &self.controller(), &changes);
        }
        self.set_alarm();
        self.signal(&changes);
    }

    pub(super) fn signal(&self, changes: &[Change]) {
        for &change in changes {
            for presenter in &self.presenters {
                presenter.signal(&self.window, change);
            }
        }
    }

    fn set_alarm(&self) {
        let Some(due) = self.controller().next_wake() else { return self.alarm.stop() };
        // Slint drops fractions of a millisecond, and would wake too early.
        let milliseconds = due.saturating_sub((self.clock)()).as_micros().div_ceil(1000);
        let wait = Duration::from_millis(milliseconds as u64);
        self.alarm.start(TimerMode::SingleShot, wait, self.link.action(Controller::wake));
    }
}
