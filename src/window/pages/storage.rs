//! The markup's `Storage`: the notices, and the games that can be brought back.

use std::cell::RefCell;

use slint::ComponentHandle;

use crate::controller::{self, Change, Controller};
use crate::window::convert::list;
use crate::window::markup::{AppWindow, Notice, Storage};
use crate::window::presenter::{Link, Presenter};

#[derive(Default)]
pub struct StoragePresenter {
    shown: RefCell<Vec<controller::Notice>>,
}

impl StoragePresenter {
    pub fn bind(window: &AppWindow, link: &Link) -> Self {
        let storage = window.global::<Storage>();
        storage.on_bring_back(link.action(Controller::bring_back));
        storage.on_count_games(link.action(Controller::count_games_left_by_others));
        storage.on_dismiss(link.action(Controller::dismiss_notice));
        Self::default()
    }
}

impl Presenter for StoragePresenter {
    fn show(&self, window: &AppWindow, controller: &Controller, _: &[Change]) {
        let (storage, notices) = (window.global::<Storage>(), controller.notices());
        storage.set_games_set_aside(controller.games_to_bring_back() as i32);
        if *self.shown.borrow() != notices {
            self.shown.replace(notices.to_vec());
            storage.set_notices(list(notices.iter().cloned().map(Notice::from)));
        }
    }
}
