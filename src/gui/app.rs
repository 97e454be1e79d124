use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::time::Duration;

use slint::{ComponentHandle, Timer, TimerMode};

use super::advisor::Advising;
use super::cards::CardsInView;
use super::markup::{self, AppWindow};
use super::records::Standings;
use super::replaced::Replaced;
use super::saving::Saving;
use super::snake::Snake;
use super::statistics::StatisticsPage;
use super::twenty48::Twenty48;
use super::watching::Watching;
use super::worker::{Work, Workers};
use crate::OperateConnector;
use crate::mines::{Game, Mouse};
use crate::store::WindowChoice;

/// The window and everything behind it.
pub struct App {
    pub(super) window: AppWindow,
    pub(super) connector: RefCell<OperateConnector>,
    pub(super) cards: CardsInView,
    pub(super) mouse: Cell<Mouse>,
    pub(super) advising: Advising,
    pub(super) workers: Workers,
    pub(super) saving: Saving,
    pub(super) replaced: Replaced,
    pub(super) standings: Standings,
    pub(super) statistics_page: StatisticsPage,
    pub(super) watching: Watching,
    pub(super) twenty48: Twenty48,
    pub(super) snake: Snake,
    pub(super) refused_first_card: Cell<Option<usize>>,
    /// A seed was given, so `flipmine generate` can print the boards of this run.
    pub(super) seeded: Cell<bool>,
    pub(super) window_choice: Cell<WindowChoice>,
    this: Weak<Self>,
    now: Box<dyn Fn() -> Duration>,
    next_second: Timer,
}

impl App {
    /// Opens no window yet. `now` reads a steady clock.
    pub fn new(
        connector: OperateConnector,
        now: impl Fn() -> Duration + 'static,
    ) -> Result<Rc<Self>, slint::PlatformError> {
        let window = AppWindow::new()?;
        let app = Rc::new_cyclic(|this| Self {
            window,
            connector: RefCell::new(connector),
            cards: CardsInView::default(),
            mouse: Cell::default(),
            advising: Advising::default(),
            workers: Workers::default(),
            saving: Saving::default(),
            replaced: Replaced::default(),
            standings: Standings::default(),
            statistics_page: StatisticsPage::default(),
            watching: Watching::default(),
            twenty48: Twenty48::default(),
            snake: Snake::default(),
            refused_first_card: Cell::default(),
            seeded: Cell::default(),
            window_choice: Cell::default(),
            this: this.clone(),
            now: Box::new(now),
            next_second: Timer::default(),
        });
        app.table().set_cards(app.cards.model());
        app.window.global::<markup::Program>().set_version(env!("CARGO_PKG_VERSION").into());
        app.bind_moves();
        app.bind_advisor();
        app.bind_pointer();
        app.bind_settings();
        app.bind_storage();
        app.bind_statistics();
        app.bind_viewer();
        app.bind_sharing();
        app.bind_focus();
        super::keyboard::bind(&app.window);
        app.bind_quitting();
        app.send_properties();
        app.connector.borrow_mut().take_events();
        app.publish();
        app.show_new_game();
        Ok(app)
    }

    /// Shows the window until it is closed, then saves.
    pub fn run(&self) -> Result<(), slint::PlatformError> {
        #[cfg(feature = "live")]
        let _live = self.help_live_reload();
        let outcome = self.window.run();
        self.wait_for(Work::Export);
        self.save();
        outcome
    }

    pub(super) fn now(&self) -> Duration {
        (self.now)()
    }

    pub fn window(&self) -> &AppWindow {
        &self.window
    }

    /// Runs `action` on the connector. It sees what the markup has set, and the markup sees what it does.
    pub fn with_connector<T>(&self, action: impl FnOnce(&mut OperateConnector) -> T) -> T {
        let outcome = {
            let mut connector = self.connector.borrow_mut();
            connector.set_time(self.now());
            self.receive_properties(&mut connector);
            action(&mut connector)
        };
        if self.connector.borrow().has_events() {
            self.end_session();
        }
        self.send_properties();
        self.publish();
        outcome
    }

    pub(super) fn global(&self) -> markup::OperateConnector<'_> {
        self.window.global()
    }

    pub(super) fn table(&self) -> markup::Table<'_> {
        self.window.global()
    }

    /// Wraps a callback's handler so that the window does not keep the app alive.
    pub(super) fn handler<A, R: Default, F: Fn(&Self, A) -> R>(
        &self,
        handle: F,
    ) -> impl Fn(A) -> R + use<A, R, F> {
        let this = self.this.clone();
        move |arguments| this.upgrade().map(|app| handle(&app, arguments)).unwrap_or_default()
    }

    pub(super) fn action<F: Fn(&Self)>(&self, handle: F) -> impl Fn() + use<F> {
        let handler = self.handler(move |app, ()| handle(app));
        move || handler(())
    }

    /// The game whose cards are on the table, which during a review is an earlier state.
    pub(super) fn with_shown_game<T>(&self, read: impl FnOnce(&Game) -> T) -> T {
        read(self.advising.reviewed.borrow().as_ref().unwrap_or(self.shown_connector().borrow().game()))
    }

    /// Wakes when the clock's display changes, and not at all while it stands still.
    pub(super) fn schedule_clock(&self, running_for: Option<Duration>) {
        match running_for {
            Some(elapsed) => {
                let wait = Duration::from_millis((1000 - elapsed.subsec_millis()).into());
                self.next_second.start(
                    TimerMode::SingleShot,
                    wait,
                    self.action(|app| app.with_connector(|_| ())),
                );
            }
            None => self.next_second.stop(),
        }
    }
}
