use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::time::Duration;

use slint::{ComponentHandle, Timer, TimerMode};

use super::cards::CardsInView;
use super::convert::NO_VALUE;
use super::markup::{self, AppWindow};
use crate::OperateConnector;
use crate::mines::{Mouse, Move};

/// The window and everything behind it.
pub struct App {
    pub(super) window: AppWindow,
    pub(super) connector: RefCell<OperateConnector>,
    pub(super) cards: CardsInView,
    pub(super) mouse: Cell<Mouse>,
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
            this: this.clone(),
            now: Box::new(now),
            next_second: Timer::default(),
        });
        app.bind_connector();
        app.bind_pointer();
        app.send_properties();
        app.connector.borrow_mut().take_events();
        app.show_new_game();
        app.publish();
        Ok(app)
    }

    pub fn window(&self) -> &AppWindow {
        &self.window
    }

    /// Runs `action` on the connector. It sees what the markup has set, and the markup sees what it does.
    pub fn with_connector<T>(&self, action: impl FnOnce(&mut OperateConnector) -> T) -> T {
        let outcome = {
            let mut connector = self.connector.borrow_mut();
            connector.set_time((self.now)());
            self.receive_properties(&mut connector);
            action(&mut connector)
        };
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

    /// Makes a move. Returns the value of the card that it turned directly, if any.
    pub(super) fn play(&self, play: Move) -> Option<i8> {
        self.with_connector(|connector| {
            connector.play(play).ok().and_then(|()| connector.cards()[play.index()].value)
        })
    }

    fn bind_connector(&self) {
        let global = self.global();
        let play_at =
            |app: &Self, play: fn(usize) -> Move, index: i32| app.play(play(usize::try_from(index).ok()?));
        global.on_reconstruction(self.action(|app| {
            let refusal = app.with_connector(OperateConnector::reconstruction).err();
            app.global().set_refusal(refusal.map(Into::into).unwrap_or_default());
        }));
        global.on_is_bomb(
            self.handler(move |app, index| play_at(app, Move::Turn, index).map_or(NO_VALUE, i32::from)),
        );
        global.on_chord(self.handler(move |app, index| _ = play_at(app, Move::Chord, index)));
        global.on_cycle_mark(self.handler(move |app, index| _ = play_at(app, Move::Mark, index)));
        global.on_retry(self.action(|app| app.with_connector(OperateConnector::retry)));
        self.table().on_show(self.handler(|app, range| {
            let range = app.cards.show(range, app.connector.borrow().game());
            app.table().set_range(range);
        }));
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
