//! The markup's `Designer`: shows the last move or deal again, and leaves the game as it is.

use std::cell::RefCell;
use std::time::Duration;

use slint::{ComponentHandle, Timer, TimerMode};

use crate::Event;
use crate::controller::{Change, Report, Signal};
use crate::window::markup::{AppWindow, Designer, Ending, StagedWin, Table};
use crate::window::{App, Link};

/// How long the cards lie face down before they turn again.
const FACE_DOWN_TIME: Duration = Duration::from_millis(350);

#[derive(Default)]
pub struct Repeater {
    last: RefCell<Report>,
    timer: Timer,
}

impl Repeater {
    pub fn bind(&self, window: &AppWindow, link: &Link) {
        let link = link.clone();
        window
            .global::<Designer>()
            .on_repeat_last(move || link.with_app(|app| app.presenters.repeater.repeat(app)));
    }

    pub fn remember(&self, window: &AppWindow, report: &Report) {
        let replaces_cards = report.changes.contains(&Change::AllCards);
        if window.global::<Designer>().get_present() && (replaces_cards || turned(report).next().is_some()) {
            self.last.replace(report.clone());
        }
        // Cards that a repeat has turned face down still have to turn back after a move, but not after a new deal.
        if replaces_cards {
            self.timer.stop();
            window.global::<Designer>().set_staged_win(StagedWin::None);
        }
    }

    fn repeat(&self, app: &App) {
        let (report, link) = (self.last.borrow().clone(), app.link().clone());
        turned(&report).for_each(|index| app.presenters.cards.turn_face_down(index));
        app.presenters.cards.draw(app.window());
        app.window().global::<Table>().set_ending(Ending::None);
        self.timer.start(TimerMode::SingleShot, FACE_DOWN_TIME, move || {
            link.with_app(|app| app.show(&report));
        });
    }
}

fn turned(report: &Report) -> impl Iterator<Item = usize> {
    report.signals.iter().filter_map(|signal| match *signal {
        Signal::Connector(Event::BlankClearing { index, .. }) => Some(index),
        _ => None,
    })
}
