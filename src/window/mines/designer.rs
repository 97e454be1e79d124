//! The markup's `Designer`: shows the last move or deal again, and leaves the game as it is.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use slint::{ComponentHandle, Timer, TimerMode};

use super::cards::CardsInView;
use crate::Event;
use crate::controller::{Change, Controller};
use crate::window::markup::{AppWindow, Designer, Ending, Table};
use crate::window::presenter::{Link, Presenter};

/// How long the cards lie face down before they turn again.
const BREATH: Duration = Duration::from_millis(350);

#[derive(Clone, Default)]
pub struct DesignerPresenter {
    last: Rc<RefCell<Vec<Change>>>,
    repeat: Rc<Timer>,
}

impl DesignerPresenter {
    pub fn bind(window: &AppWindow, link: &Link, cards: Rc<CardsInView>) -> Self {
        let presenter = Self::default();
        let (this, link, weak) = (presenter.clone(), link.clone(), window.as_weak());
        window.global::<Designer>().on_repeat_last(move || {
            let changes = this.last.borrow().clone();
            for change in &changes {
                if let Change::Signal(Event::BlankClearing { index, .. }) = *change {
                    cards.update(index, |card| card.face_up = false);
                }
            }
            weak.upgrade().inspect(|window| window.global::<Table>().set_ending(Ending::None));
            let link = link.clone();
            this.repeat.start(TimerMode::SingleShot, BREATH, move || link.signal_again(&changes));
        });
        presenter
    }
}

impl Presenter for DesignerPresenter {
    fn show(&self, window: &AppWindow, _: &Controller, changes: &[Change]) {
        let moves_cards = changes.iter().any(|change| {
            change.replaces_cards() || matches!(change, Change::Signal(Event::BlankClearing { .. }))
        });
        if moves_cards && window.global::<Designer>().get_present() {
            self.last.replace(changes.to_vec());
        }
        // Cards that a repeat has turned face down are still owed their flip after a move, but not after a new deal.
        if changes.iter().any(|change| change.replaces_cards()) {
            self.repeat.stop();
        }
    }
}
