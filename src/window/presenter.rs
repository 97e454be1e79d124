//! What every presenter is, and how its callbacks reach the controller.

use std::rc::Weak;

use super::App;
use super::markup::AppWindow;
use crate::controller::{Change, Controller};

/// Keeps one of the markup's globals in step with the controller. [`App`] calls these in turn around each action.
pub trait Presenter {
    /// Takes in whatever the markup has set by itself.
    fn read(&self, _window: &AppWindow, _controller: &mut Controller) {}

    /// Does what the action leaves for it to do, where that has to tell the controller something.
    fn follow(&self, _window: &AppWindow, _controller: &mut Controller) {}

    /// Sets the global. It is called for every input, so anything costly should wait for one of the `changes`.
    fn show(&self, window: &AppWindow, controller: &Controller, changes: &[Change]);

    /// Runs the markup's handler for a change. That handler may call back into the controller.
    fn signal(&self, _window: &AppWindow, _change: Change) {}
}

/// A callback's way to the app. It is weak, since the app owns the window that owns the callback.
#[derive(Clone)]
pub struct Link(pub(super) Weak<App>);

impl Link {
    pub fn act<T: Default>(&self, action: impl FnOnce(&mut Controller) -> T) -> T {
        self.0.upgrade().map(|app| app.act(action)).unwrap_or_default()
    }

    /// Reads the controller, and changes nothing in it.
    pub fn look<T: Default>(&self, read: impl FnOnce(&AppWindow, &Controller) -> T) -> T {
        self.0.upgrade().map(|app| read(app.window(), &app.controller())).unwrap_or_default()
    }

    /// Runs the markup's handlers for changes that have been shown before.
    pub fn signal_again(&self, changes: &[Change]) {
        self.0.upgrade().inspect(|app| app.signal(changes));
    }

    /// A callback with no argument.
    pub fn action<F: Fn(&mut Controller)>(&self, action: F) -> impl Fn() + use<F> {
        let link = self.clone();
        move || link.act(&action)
    }

    /// A callback with one argument.
    pub fn handler<A, R: Default, F: Fn(&mut Controller, A) -> R>(
        &self,
        handle: F,
    ) -> impl Fn(A) -> R + use<A, R, F> {
        let link = self.clone();
        move |argument| link.act(|controller| handle(controller, argument))
    }
}
