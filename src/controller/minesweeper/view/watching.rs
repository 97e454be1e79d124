//! A replay on the table. It has a connector of its own, so the player's game waits untouched.

use std::time::Duration;

use formats::SharedBoard;
use formats::replay::{Outcome, Playback, Replay, TimedMove};
use mines::{Flood, Game, Move, Snapshot};

use crate::controller::{Change, Notice, Outbox};
use crate::{Event, OperateConnector};

const TICK: Duration = Duration::from_millis(16);

pub struct Watching {
    replay: Replay,
    outcome: Outcome,
    connector: OperateConnector,
    playback: Playback,
    position: Duration,
    /// When it last moved on. `None` while it is paused.
    last_tick: Option<Duration>,
    /// It has been stopped just short of a move, and so does not show that move's press.
    is_before_a_move: bool,
    outbox: Outbox,
}

/// A point in a replay. Several moves can share a time, so it counts the inputs too.
#[derive(Clone, Copy)]
struct Point {
    time: Duration,
    inputs: usize,
}

const START: Point = Point { time: Duration::ZERO, inputs: 0 };

impl Watching {
    /// It starts to play at once.
    pub(super) fn new(replay: Replay, now: Duration, outbox: &Outbox) -> Self {
        let outcome = Outcome::of(&replay);
        if !replay.claim.is_met_by(&outcome) {
            outbox.tell(Notice::DoubtfulReplay);
        }
        Self {
            connector: connector_for(&replay),
            playback: Playback::new(&replay),
            replay,
            outcome,
            position: Duration::ZERO,
            last_tick: Some(now),
            is_before_a_move: false,
            outbox: outbox.clone(),
        }
    }

    pub fn connector(&self) -> &OperateConnector {
        &self.connector
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    pub fn inputs_played(&self) -> usize {
        self.playback.played()
    }

    pub fn is_playing(&self) -> bool {
        self.last_tick.is_some()
    }

    pub fn position(&self) -> Duration {
        self.position
    }

    pub fn length(&self) -> Duration {
        Duration::from_millis(self.outcome.length.into())
    }

    pub fn moves_made(&self) -> usize {
        self.outcome.moves_within(self.playback.played())
    }

    /// The pointer's x and y, in cards.
    pub fn pointer(&self) -> (f32, f32) {
        self.playback.pointer(&self.replay, self.position.as_millis() as u32).unwrap_or_default()
    }

    /// The replay's board, with its first card.
    pub fn board(&self) -> SharedBoard {
        SharedBoard {
            first: self.outcome.first_card(&self.replay.layout),
            ..self.replay.layout.clone().into()
        }
    }

    /// At the end, playing starts it again.
    pub fn play(&mut self, now: Duration) {
        self.last_tick = Some(now);
        self.outbox.changed(Change::Replay);
        if self.position >= self.length() && self.playback.played() > 0 {
            self.go_to(START);
        }
    }

    pub fn pause(&mut self) {
        if self.last_tick.take().is_some() {
            self.outbox.changed(Change::Replay);
        }
    }

    /// Jumps, with no card turning.
    pub fn seek(&mut self, time: Duration) {
        self.go_to(self.point_at(time));
        self.outbox.pass_on(&[Event::Restored]);
    }

    pub fn step(&mut self, moves: isize) {
        self.pause();
        self.go_to(self.point_after(self.moves_made().saturating_add_signed(moves)));
    }

    pub(super) fn tick(&mut self, now: Duration, speed: f32) {
        let Some(last_tick) = self.last_tick else { return };
        let point = self.point_at(self.position + now.saturating_sub(last_tick).mul_f32(speed));
        self.last_tick = (point.time < self.length()).then_some(now);
        self.go_to(point);
    }

    /// Stops at the time of the move with this index, with that move not yet made.
    pub(super) fn stop_before(&mut self, index: usize) {
        let Some(&TimedMove { milliseconds, inputs, .. }) = self.outcome.moves.get(index) else { return };
        self.pause();
        if !self.is_before_a_move || self.moves_made() != index {
            self.go_to(Point { time: Duration::from_millis(milliseconds.into()), inputs: inputs - 1 });
            self.is_before_a_move = true;
            self.outbox.pass_on(&[Event::Restored]);
        }
    }

    /// The game as far as it has played, for the player to go on with. `None` unless it is in progress.
    pub fn snapshot(&self) -> Option<Snapshot> {
        let mut snapshot = self.connector.snapshot()?;
        if self.replay.notes.flood() == Flood::TakesFlags {
            snapshot.game = by_our_flood(&snapshot.game).unwrap_or(snapshot.game);
        }
        Some(snapshot)
    }

    pub fn pending(&self) -> Option<Move> {
        self.playback.pending(&self.replay, self.connector.game()).filter(|_| !self.is_before_a_move)
    }

    pub fn next_tick(&self) -> Option<Duration> {
        self.last_tick.map(|last| last + TICK)
    }

    fn point_at(&self, time: Duration) -> Point {
        let time = time.min(self.length());
        let inputs =
            self.replay.inputs.partition_point(|input| u128::from(input.milliseconds) <= time.as_millis());
        Point { time, inputs }
    }

    fn point_after(&self, moves: usize) -> Point {
        let last = self.outcome.moves.iter().take(moves).next_back();
        last.map_or(START, |last| Point {
            time: Duration::from_millis(last.milliseconds.into()),
            inputs: last.inputs,
        })
    }

    /// Going back plays the replay again from its start, and shows no card turning.
    fn go_to(&mut self, point: Point) {
        let goes_back = point.inputs < self.playback.played();
        if goes_back {
            (self.playback, self.connector) = (Playback::new(&self.replay), connector_for(&self.replay));
        }
        while self.playback.played() < point.inputs
            && let Some((milliseconds, play)) = self.playback.next(&self.replay, self.connector.game())
        {
            self.connector.set_time(Duration::from_millis(milliseconds.into()));
            _ = play.map(|play| self.connector.play(play));
        }
        (self.position, self.is_before_a_move) = (point.time, false);
        self.connector.set_time(point.time);
        let events = self.connector.take_events();
        self.outbox.pass_on(if goes_back { &[Event::Restored] } else { &events });
        self.outbox.changed(Change::Replay);
    }
}

/// Our replays are written for the classic flood. This is the same game under our own, if that gives the same cards.
fn by_our_flood(played: &Game) -> Option<Game> {
    let mut game = played.restarted().with_flood(Flood::TakesFlags);
    played.moves().iter().try_for_each(|&play| game.apply(play, false).map(drop)).ok()?;
    (game.cards() == played.cards()).then_some(game)
}

fn connector_for(replay: &Replay) -> OperateConnector {
    let mut connector = OperateConnector::new(0);
    connector.begin(replay.start());
    connector.set_assisted(true);
    connector.take_events();
    connector
}
