//! A replay on the table. It has a connector of its own, so the player's game waits untouched.

use std::sync::Arc;
use std::time::Duration;

use formats::replay::{NeedlessGuesses, Outcome, Playback, Replay, needless_guesses};
use mines::{Flood, Game, Move};

use super::{Change, Controller, Job, Notice, Showing};
use crate::{Event, OperateConnector};

const TICK: Duration = Duration::from_millis(16);
const TOP_SPEED: f32 = 1000.0;

pub struct Watching {
    replay: Arc<Replay>,
    player: String,
    outcome: Outcome,
    connector: OperateConnector,
    playback: Playback,
    position: Duration,
    speed: f32,
    /// When it last moved on. `None` while it is paused.
    last_tick: Option<Duration>,
    guesses: NeedlessGuesses,
}

/// A point in a replay. Several moves can share a time, so it counts the inputs too.
#[derive(Clone, Copy)]
struct Point {
    time: Duration,
    inputs: usize,
}

const START: Point = Point { time: Duration::ZERO, inputs: 0 };

impl Watching {
    pub fn connector(&self) -> &OperateConnector {
        &self.connector
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn player(&self) -> &str {
        &self.player
    }

    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    pub fn guesses(&self) -> &NeedlessGuesses {
        &self.guesses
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

    pub(super) fn pending(&self) -> Option<Move> {
        self.playback.pending(&self.replay, self.connector.game())
    }

    pub(super) fn next_tick(&self) -> Option<Duration> {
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

    /// Returns the signals on the way. Going back plays the replay again from its start, and shows no card turning.
    fn go_to(&mut self, point: Point) -> Vec<Event> {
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
        self.position = point.time;
        self.connector.set_time(point.time);
        let events = self.connector.take_events();
        if goes_back { vec![Event::Restored] } else { events }
    }
}

impl Controller {
    pub fn watching(&self) -> Option<&Watching> {
        match &self.showing {
            Showing::Replay(watching) => Some(watching),
            _ => None,
        }
    }

    pub fn watch_this_game(&mut self) {
        if let Some(replay) = self.own_replay() {
            self.watch(replay);
        }
    }

    /// At the end, playing starts it again.
    pub fn set_replay_playing(&mut self, playing: bool) {
        let Showing::Replay(watching) = &mut self.showing else { return };
        watching.last_tick = playing.then_some(self.now);
        if playing && watching.position >= watching.length() && watching.playback.played() > 0 {
            self.move_replay(|_| START);
        }
    }

    pub fn set_replay_speed(&mut self, speed: f32) {
        if let Showing::Replay(watching) = &mut self.showing
            && (0.0..=TOP_SPEED).contains(&speed)
        {
            watching.speed = speed;
        }
    }

    /// Jumps, with no card turning.
    pub fn seek_replay(&mut self, time: Duration) {
        if self.watching().is_some() {
            self.move_replay(|watching| watching.point_at(time));
            self.report(Change::Signal(Event::Restored));
        }
    }

    pub fn step_replay(&mut self, moves: isize) {
        self.set_replay_playing(false);
        self.move_replay(|watching| watching.point_after(watching.moves_made().saturating_add_signed(moves)));
    }

    /// Goes back to the player's game from a replay or a position.
    pub fn stop_watching(&mut self) {
        if !self.shows_own_game() {
            self.put_on_table(Showing::OwnGame);
        }
    }

    /// Goes on from the replay's present move, as the player's own assisted game.
    pub fn take_over(&mut self) {
        let Some(watching) = self.watching() else { return };
        match (watching.connector.snapshot(), self.shown_board()) {
            (Some(mut snapshot), _) => {
                if watching.replay.notes.flood() == Flood::TakesFlags {
                    snapshot.game = by_our_flood(&snapshot.game).unwrap_or(snapshot.game);
                }
                snapshot.try_id = super::new_try_id();
                let archived =
                    self.statistics().and_then(|all| all.archived_game(watching.replay.layout.fingerprint()));
                archived.inspect(|record| record.pass_on_to(&mut snapshot));
                self.tell_that_the_game_is_kept();
                self.connector.restore(snapshot);
                self.wait_for_resume(false);
            }
            (None, Some(board)) => self.play_shared_board(board),
            (None, None) => {}
        }
    }

    pub(super) fn watch(&mut self, replay: Replay) {
        let (outcome, playback, connector) =
            (Outcome::of(&replay), Playback::new(&replay), connector_for(&replay));
        let replay = Arc::new(replay);
        let (start, moves, watched) = (replay.start(), outcome.moves.clone(), Arc::downgrade(&replay));
        let search = move || needless_guesses(start, &moves, || watched.strong_count() > 0);
        if !replay.claim.is_met_by(&outcome) {
            self.notices.give_feedback(Notice::DoubtfulReplay);
        }
        self.put_on_table(Showing::Replay(Box::new(Watching {
            player: replay.notes.player(self.settings.language.in_use().folder()).unwrap_or_default(),
            replay,
            outcome,
            connector,
            playback,
            position: Duration::ZERO,
            speed: 1.0,
            last_tick: Some(self.now),
            guesses: NeedlessGuesses::default(),
        })));
        self.jobs.start(Job::Guesses, search, Self::take_guesses);
    }

    pub(super) fn play_replay_on(&mut self) {
        let Showing::Replay(watching) = &mut self.showing else { return };
        let Some(last_tick) = watching.last_tick else { return };
        let point =
            watching.point_at(watching.position + self.now.saturating_sub(last_tick).mul_f32(watching.speed));
        watching.last_tick = (point.time < watching.length()).then_some(self.now);
        self.move_replay(|_| point);
    }

    pub(super) fn put_on_table(&mut self, showing: Showing) {
        self.jobs.cancel(Job::Guesses);
        self.drop_deal_under_way();
        self.showing = showing;
        self.advice.wants_odds = self.shows_position();
        self.report(Change::Signal(Event::Restored));
        self.report(Change::Guesses);
        self.refresh_advice();
    }

    fn move_replay(&mut self, to: impl FnOnce(&Watching) -> Point) {
        let Showing::Replay(watching) = &mut self.showing else { return };
        for event in watching.go_to(to(watching)) {
            self.report(Change::Signal(event));
        }
    }

    fn take_guesses(&mut self, guesses: NeedlessGuesses) {
        if let Showing::Replay(watching) = &mut self.showing {
            watching.guesses = guesses;
            self.report(Change::Guesses);
        }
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
    connector.mark_assisted();
    connector.take_events();
    connector
}
