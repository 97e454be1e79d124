//! The markup's `Screen`: the game and the page that are open.

use std::cell::Cell;

use slint::{CloseRequestResponse, ComponentHandle};

use crate::controller::Controller;
use crate::platform::{quitting, slint_private};
use crate::store::GameChoice;
use crate::window::markup::{AppWindow, GameKind, Page, Screen};
use crate::window::{App, Link};

pub fn bind(window: &AppWindow, link: &Link) {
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
    window.on_went_out_of_sight(link.action(Controller::went_out_of_sight));
    screen
        .on_choose_game(link.handler(|controller, game: GameKind| controller.settings.set_game(game.into())));
    let (link, last_page) = (link.clone(), Cell::new(Page::Game));
    screen.on_opened(move |page| {
        link.with_app(|app| {
            if last_page.replace(page) != Page::Game && page != Page::Game {
                slint_private::let_page_linger(app.window().window());
            }
            follow_page(app, page)
        })
    });
}

/// Only an open page is kept up to date, and it first asks for what other copies of the game have recorded.
fn follow_page(app: &App, page: Page) {
    app.act(|controller| {
        controller.mines.pauses.set_page_open(page != Page::Game);
        if matches!(page, Page::Daily | Page::Statistics) {
            controller.read_records();
        }
        if matches!(page, Page::Daily | Page::History) {
            controller.mines.games.set_aside.look_at_every_copy();
        }
        if page == Page::History { controller.read_history(None) } else { controller.history.close() }
    });
    app.presenters.calendar.set_open(app, page == Page::Daily);
    app.presenters.records.set_open(app, matches!(page, Page::Statistics | Page::LevelStatistics));
}

pub fn show_game(window: &AppWindow, game: GameChoice) {
    window.global::<Screen>().set_game(game.into());
}
