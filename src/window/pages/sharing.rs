//! The markup's `Sharing`: boards and replays as files and as codes.

use std::rc::Rc;

use slint::ComponentHandle;

use crate::controller::{Change, Controller, Job, Notice};
use crate::platform::clipboard::Clipboard;
#[cfg(feature = "desktop")]
use crate::platform::file_dialogs;
use crate::window::markup::{AppWindow, Sharing};
use crate::window::presenter::{Link, Presenter};

pub struct SharingPresenter;

impl SharingPresenter {
    pub fn bind(window: &AppWindow, link: &Link, clipboard: Rc<dyn Clipboard>) -> Self {
        let (sharing, source, target) = (window.global::<Sharing>(), clipboard.clone(), clipboard.clone());
        sharing.on_copy_result(link.handler(move |controller, line: slint::SharedString| {
            controller.tell_of_copy(target.copy(&line), Notice::CopiedResult);
        }));
        sharing.on_copy_position(link.action({
            let clipboard = clipboard.clone();
            move |controller| controller.copy_position(|text| clipboard.copy(text))
        }));
        sharing
            .on_copy_code(link.action(move |controller| controller.copy_code(|code| clipboard.copy(code))));
        sharing.on_paste(link.action(move |controller| controller.paste(&source.paste())));
        sharing.on_stop_choosing(link.action(Controller::stop_choosing_file));
        #[cfg(feature = "desktop")]
        sharing.on_open(link.handler(|controller, filter: slint::SharedString| {
            controller.choose_file(move || file_dialogs::choose_to_open(&filter), Controller::open_file);
        }));
        #[cfg(feature = "desktop")]
        sharing.on_save(link.handler(|controller, extension: slint::SharedString| {
            controller.choose_file(move || file_dialogs::choose_to_save(&extension), Controller::save_file);
        }));
        Self
    }
}

impl Presenter for SharingPresenter {
    fn show(&self, window: &AppWindow, controller: &Controller, _: &[Change]) {
        let sharing = window.global::<Sharing>();
        sharing.set_choosing(controller.is_doing(Job::Dialog));
        sharing.set_costs_a_record(controller.sharing_costs_a_record());
    }
}
