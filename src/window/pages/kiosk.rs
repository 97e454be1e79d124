//! The markup's `Kiosk`: what the operator withholds, and whether anyone is there.

use slint::{ComponentHandle, Model};

use crate::controller::{Change, Controller};
use crate::platform::slint_private;
use crate::store::KioskRules;
use crate::window::convert::list;
use crate::window::markup::{AppWindow, Kiosk};
use crate::window::presenter::{Link, Presenter};

pub struct KioskPresenter;

impl KioskPresenter {
    /// Call it at the launch.
    pub fn enforce(rules: &KioskRules, window: &AppWindow, link: &Link) {
        let kiosk = window.global::<Kiosk>();
        kiosk.on_has(|names, wanted| names.iter().any(|name| name == wanted));
        kiosk.set_withheld(list(rules.withheld().into_iter().map(Into::into)));
        if rules.idle_reset.or(rules.blank_after).is_some() {
            slint_private::listen_to_input(link.action(Controller::note_input));
        }
    }
}

impl Presenter for KioskPresenter {
    fn show(&self, window: &AppWindow, controller: &Controller, _: &[Change]) {
        window.global::<Kiosk>().set_idle_state(controller.rest().into());
    }

    fn signal(&self, window: &AppWindow, change: Change) {
        if change == Change::NextVisitor {
            window.invoke_welcome_next_visitor();
        }
    }
}
