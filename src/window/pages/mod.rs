//! The presenters of the pages, and of what all three games share.

mod kiosk;
mod learning;
mod levels;
mod notices;
mod records;
mod screen;
mod settings;
mod sharing;
mod special_game;
mod storage;

use std::rc::Rc;

pub use kiosk::KioskPresenter;

use super::markup::AppWindow;
use super::presenter::{Link, Presenter};
use crate::platform::clipboard::Clipboard;

pub fn presenters(window: &AppWindow, link: &Link, clipboard: Rc<dyn Clipboard>) -> Vec<Box<dyn Presenter>> {
    vec![
        Box::new(screen::ScreenPresenter::bind(window)),
        Box::new(settings::SettingsPresenter::bind(window)),
        Box::new(KioskPresenter),
        Box::new(levels::LevelsPresenter::bind(window, link)),
        Box::new(learning::LearningPresenter::bind(window, link)),
        Box::new(special_game::SpecialGamePresenter::bind(window, link)),
        Box::new(records::RecordsPresenter::bind(window, link)),
        Box::new(sharing::SharingPresenter::bind(window, link, clipboard)),
        Box::new(storage::StoragePresenter::bind(window, link)),
    ]
}
