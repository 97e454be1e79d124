//! The markup's `Screen`: the game and the page that are open.

use slint::{CloseRequestResponse, ComponentHandle};

use crate::controller::{Change, Controller};
use crate::platform::{quitting, slint_private};
use crate::window::markup::{AppWindow, Page, Screen};
use crate::window::presenter::Presenter;

pub struct ScreenPresenter;

impl ScreenPresenter {
    pub fn bind(window: &AppWindow) -> Self {
        let screen = window.global::<Screen>();
        screen.set_version(env!("CARGO_PKG_VERSION").into());
        screen.on_quit(quitting::quit);
        let weak = window.as_weak();
        screen.on_move_focus(move |direction| {
            weak.upgrade().is_some_and(|window| slint_private::move_focus(window.window(), direction))
        });
        let weak = window.as_weak();
        window.window().on_close_requested(move || match weak.upgrade() {
            Some(window) if window.global::<Screen>().get_kiosk() => CloseRequestResponse::KeepWindowShown,
            _ => CloseRequestResponse::HideWindow,
        });
        Self
    }
}

impl Presenter for ScreenPresenter {
    fn read(&self, window: &AppWindow, controller: &mut Controller) {
        let screen = window.global::<Screen>();
        controller.settings_mut().game = screen.get_game().into();
        controller.set_page_open(screen.get_page() != Page::Game);
    }

    fn show(&self, window: &AppWindow, controller: &Controller, _: &[Change]) {
        window.global::<Screen>().set_game(controller.settings().game.into());
    }
}
