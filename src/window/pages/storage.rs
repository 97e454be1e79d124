//! The markup's `Storage`: the notices, and the games that can be brought back.

use slint::ComponentHandle;

use crate::controller::{Notices, SetAside};
use crate::window::Link;
use crate::window::convert::list;
use crate::window::markup::{AppWindow, Notice, Storage};

pub fn bind(window: &AppWindow, link: &Link) {
    let storage = window.global::<Storage>();
    storage.on_bring_back(link.action(|controller| controller.mines.games.bring_back()));
    storage.on_count_games(
        link.action(|controller| controller.mines.games.set_aside.count_games_left_by_others()),
    );
    storage.on_dismiss(link.action(|controller| controller.notices.dismiss_first()));
}

pub fn show_games(window: &AppWindow, set_aside: &SetAside) {
    window.global::<Storage>().set_games_set_aside(set_aside.count() as i32);
}

pub fn show_notices(window: &AppWindow, notices: &Notices) {
    window.global::<Storage>().set_notices(list(notices.all().iter().cloned().map(Notice::from)));
}
