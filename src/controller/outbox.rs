//! How the parts of the controller say what has happened, without knowing who listens.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use super::Notice;
use crate::Event;
use crate::store::Problem;

/// A piece of state that has changed, and has to be shown again. Changes are shown in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// Which of the three games is showing.
    GameChoice,
    /// The connector's properties, and the "Fit screen" level.
    NextDeal,
    /// The state of the game on the table, apart from its cards and its clock.
    Game,
    Clock,
    /// Every card has to be read again.
    AllCards,
    Preferences,
    /// The cards that the report's signals name.
    Move,
    PressedCards,
    /// Whatever is said about the cards and marked on them: a hint, a review's remark, or the guided game's step.
    Hint,
    Odds,
    /// Whether a replay is showing, and how far it has played.
    Replay,
    /// What is known of that replay as a whole.
    ReplayDetails,
    Records,
    History,
    SetAside,
    Drills,
    Puzzles,
    Twenty48,
    Snake,
    Notices,
    FileDialog,
    KioskIdle,
}

/// Something that happened once, and that the state does not tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// A signal of the connector whose cards are on the table.
    Connector(Event),
    NoFairBoard,
    /// The theme in the settings has to be read.
    ThemeChosen,
    /// A kiosk has been left alone, and has gone back to how its operator set it.
    NextVisitor,
}

/// All that has happened since a front end last asked.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub changes: BTreeSet<Change>,
    /// In the order in which they happened.
    pub signals: Vec<Signal>,
}

/// Every part holds a clone of the controller's one outbox.
#[derive(Clone, Default)]
pub struct Outbox(Rc<RefCell<Contents>>);

#[derive(Default)]
struct Contents {
    report: Report,
    /// `None` takes back the outcome of the player's last action.
    notices: Vec<Option<Notice>>,
}

impl Outbox {
    pub fn changed(&self, change: Change) {
        self.0.borrow_mut().report.changes.insert(change);
    }

    pub fn signal(&self, signal: Signal) {
        self.0.borrow_mut().report.signals.push(signal);
    }

    /// Passes on the events of the game on the table. New cards make the events about the old ones pointless.
    pub fn pass_on(&self, events: &[Event]) {
        let report = &mut self.0.borrow_mut().report;
        for &event in events {
            if matches!(event, Event::Dealt | Event::Restored) {
                report.signals.retain(|signal| !matches!(signal, Signal::Connector(_)));
                report.changes.remove(&Change::Move);
                report.changes.insert(Change::AllCards);
            }
            report.signals.push(Signal::Connector(event));
        }
        match events.last() {
            None => {}
            Some(Event::Dealt | Event::Restored) => report.changes.extend([Change::Game]),
            Some(_) => report.changes.extend([Change::Game, Change::Move]),
        }
    }

    pub fn tell(&self, notice: Notice) {
        self.0.borrow_mut().notices.push(Some(notice));
    }

    pub fn warn_of(&self, problems: Vec<Problem>) {
        problems.into_iter().for_each(|problem| self.tell(Notice::Store(problem)));
    }

    pub fn clear_feedback(&self) {
        self.0.borrow_mut().notices.push(None);
    }

    pub fn take_notices(&self) -> Vec<Option<Notice>> {
        std::mem::take(&mut self.0.borrow_mut().notices)
    }

    pub fn take_report(&self) -> Report {
        std::mem::take(&mut self.0.borrow_mut().report)
    }
}
