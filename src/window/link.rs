//! How the markup's callbacks reach the controller.

use std::rc::Weak;

use super::App;
use super::markup::AppWindow;
use crate::controller::Controller;

/// A callback's way to the app. It is weak, since the app owns the window that owns the callback.
#[derive(Clone)]
pub struct Link(pub(super) Weak<App>);

impl Link {
    pub fn with_app<T: Default>(&self, action: impl FnOnce(&App) -> T) -> T {
        self.0.upgrade().map(|app| action(&app)).unwrap_or_default()
    }

    pub fn act<T: Default>(&self, action: impl FnOnce(&mut Controller) -> T) -> T {
        self.with_app(|app| app.act(action))
    }

    /// Reads the controller, and changes nothing in it.
    pub fn look<T: Default>(&self, read: impl FnOnce(&AppWindow, &Controller) -> T) -> T {
        self.with_app(|app| read(app.window(), &app.controller()))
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
