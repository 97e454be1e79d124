//! The markup's `Sharing`: boards and replays as files and as codes.

use std::rc::Rc;

use slint::{ComponentHandle, SharedString};

use crate::controller::{self, Notice, TableState};
use crate::platform::clipboard::Clipboard;
use crate::window::Link;
use crate::window::markup::{AppWindow, Sharing};

pub fn bind(window: &AppWindow, link: &Link, clipboard: Rc<dyn Clipboard>) {
    let global = window.global::<Sharing>();
    let [for_result, for_position, for_code] = std::array::from_fn(|_| clipboard.clone());
    global.on_copy_result(link.handler(move |controller, line: SharedString| {
        controller.tell_of_copy(for_result.copy(&line), Notice::CopiedResult);
    }));
    global.on_copy_position(
        link.action(move |controller| controller.copy_position(|text| for_position.copy(text))),
    );
    global.on_copy_code(link.handler(move |controller, sentence: SharedString| {
        controller.copy_code(|code| for_code.copy(format!("{sentence} {code}").trim_start()));
    }));
    global.on_paste(link.action(move |controller| controller.paste(&clipboard.paste())));
    global.on_stop_choosing(link.action(|controller| controller.sharing.stop_choosing_file()));
    #[cfg(feature = "desktop")]
    {
        use crate::controller::DialogPurpose::{Open, Save};
        use crate::platform::file_dialogs::{choose_to_open, choose_to_save};

        global.on_open(link.handler(|controller, filter: SharedString| {
            controller.sharing.choose_file(Open, move || choose_to_open(&filter));
        }));
        global.on_save(link.handler(|controller, extension: SharedString| {
            controller.sharing.choose_file(Save, move || choose_to_save(&extension));
        }));
    }
}

pub fn show_dialog(window: &AppWindow, sharing: &controller::Sharing) {
    window.global::<Sharing>().set_choosing(sharing.is_choosing_file());
}

pub fn show_cost(window: &AppWindow, state: TableState) {
    window.global::<Sharing>().set_costs_a_record(state.sharing_costs_a_record);
}
