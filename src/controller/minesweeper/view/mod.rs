//! Whose cards are on the table.

use std::time::Duration;

use formats::replay::Replay;
use mines::Game;

use super::Watching;
use crate::controller::{Change, Outbox, Workers};
use crate::{Event, OperateConnector};

const TOP_SPEED: f32 = 1000.0;

enum Showing {
    OwnGame,
    Replay(Box<Watching>),
    /// A position from a file, which has no bombs behind it. It can be studied, but not played.
    Position(Box<OperateConnector>),
}

pub struct View {
    showing: Showing,
    /// It carries over from one replay to the next.
    replay_speed: f32,
    outbox: Outbox,
    workers: Workers,
}

impl View {
    pub fn new(outbox: &Outbox, workers: &Workers) -> Self {
        Self {
            showing: Showing::OwnGame,
            replay_speed: 1.0,
            outbox: outbox.clone(),
            workers: workers.clone(),
        }
    }

    pub fn shows_own_game(&self) -> bool {
        matches!(self.showing, Showing::OwnGame)
    }

    pub fn shows_position(&self) -> bool {
        matches!(self.showing, Showing::Position(_))
    }

    /// The connector of the replay or the position.
    pub fn connector(&self) -> Option<&OperateConnector> {
        match &self.showing {
            Showing::OwnGame => None,
            Showing::Replay(watching) => Some(watching.connector()),
            Showing::Position(connector) => Some(connector),
        }
    }

    pub fn watching(&self) -> Option<&Watching> {
        if let Showing::Replay(watching) = &self.showing { Some(watching) } else { None }
    }

    /// Does nothing unless a replay is showing.
    pub fn control_replay(&mut self, control: impl FnOnce(&mut Watching)) {
        if let Showing::Replay(watching) = &mut self.showing {
            control(watching);
        }
    }

    pub fn replay_speed(&self) -> f32 {
        self.replay_speed
    }

    pub fn set_replay_speed(&mut self, speed: f32) {
        if (0.0..=TOP_SPEED).contains(&speed) {
            self.replay_speed = speed;
            self.outbox.changed(Change::Replay);
        }
    }

    pub(super) fn watch(&mut self, replay: Replay, now: Duration) {
        self.show(Showing::Replay(Box::new(Watching::new(replay, now, &self.outbox, &self.workers))));
        self.outbox.pass_on(&[Event::Restored]);
    }

    pub(super) fn show_position(&mut self, game: Game) {
        let mut connector = OperateConnector::new(0);
        connector.begin(game);
        self.show(Showing::Position(Box::new(connector)));
        self.outbox.pass_on(&[Event::Restored]);
    }

    /// The caller reports the cards, since they may be those of a new deal.
    pub(super) fn show_own_game(&mut self) {
        if !self.shows_own_game() {
            self.show(Showing::OwnGame);
        }
    }

    fn show(&mut self, showing: Showing) {
        self.showing = showing;
        self.outbox.changed(Change::Replay);
        self.outbox.changed(Change::ReplayDetails);
    }
}
