//! The markup's `Kiosk`: what the operator withholds, and whether anyone is there.

use slint::{ComponentHandle, Model};

use crate::controller::{Controller, KioskIdle, Launch};
use crate::platform::slint_private;
use crate::window::Link;
use crate::window::convert::list;
use crate::window::markup::{AppWindow, Kiosk};

/// Call it at the launch.
pub fn enforce(Launch { rules, calendar, .. }: &Launch, window: &AppWindow, link: &Link) {
    let kiosk = window.global::<Kiosk>();
    kiosk.on_has(|names, wanted| names.iter().any(|name| name == wanted));
    let needs_the_date = (!calendar.is_set()).then_some("daily");
    kiosk.set_withheld(list(rules.withheld().into_iter().chain(needs_the_date).map(Into::into)));
    if rules.idle_reset.or(rules.blank_after).is_some() {
        slint_private::listen_to_input(link.action(Controller::note_input));
    }
}

pub fn show(window: &AppWindow, kiosk: &KioskIdle) {
    window.global::<Kiosk>().set_idle_state(kiosk.state().into());
}
