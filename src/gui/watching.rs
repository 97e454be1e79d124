//! Shows a replay on the table. It has a connector of its own, so the player's game waits untouched.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use slint::{ComponentHandle, LogicalPosition, ModelRc, Timer, TimerMode, VecModel};

use super::App;
use super::markup::{Guess, Viewer};
use super::worker::Work;
use crate::replay::{NeedlessGuesses, Outcome, Playback, Replay, TimedMove, first_card, needless_guesses};
use crate::{Layout, OperateConnector, Status};

const TICK: Duration = Duration::from_millis(16);
/// Each is an element on the screen.
const MOST_GUESSES: usize = 200;

pub struct Watching {
    session: RefCell<Option<Session>>,
    connector: RefCell<OperateConnector>,
    timer: Timer,
}

struct Session {
    replay: Arc<Replay>,
    outcome: Outcome,
    playback: Playback,
    position: Duration,
    ticked: Duration,
}

impl Default for Watching {
    fn default() -> Self {
        Self {
            session: RefCell::default(),
            connector: OperateConnector::new(0).into(),
            timer: Timer::default(),
        }
    }
}

impl Session {
    fn moves_made(&self) -> usize {
        self.outcome.moves.partition_point(|made| made.inputs <= self.playback.played())
    }

    fn length(&self) -> Duration {
        Duration::from_millis(self.outcome.length.into())
    }

    /// The place at a time: that time within the replay, and the inputs up to it.
    fn place_at(&self, time: Duration) -> (Duration, usize) {
        let time = time.min(self.length());
        (time, self.replay.inputs.partition_point(|input| u128::from(input.milliseconds) <= time.as_millis()))
    }

    fn place_after(&self, moves: usize) -> (Duration, usize) {
        let last = self.outcome.moves.iter().take(moves).next_back();
        last.map_or((Duration::ZERO, 0), |made| {
            (Duration::from_millis(made.milliseconds.into()), made.inputs)
        })
    }
}

impl App {
    pub(super) fn viewer(&self) -> Viewer<'_> {
        self.window.global()
    }

    pub(super) fn is_watching(&self) -> bool {
        self.watching.session.borrow().is_some()
    }

    /// The connector whose cards are on the table.
    pub(super) fn shown_connector(&self) -> &RefCell<OperateConnector> {
        if self.is_watching() { &self.watching.connector } else { &self.connector }
    }

    pub(super) fn watched_replay(&self) -> Option<Replay> {
        self.watching.session.borrow().as_ref().map(|session| Replay::clone(&session.replay))
    }

    /// The board on the table with its first card, or `None` until the bombs are placed.
    pub(super) fn shown_board(&self) -> Option<(Layout, Option<usize>)> {
        let (session, connector) = (self.watching.session.borrow(), self.shown_connector().borrow());
        let (game, layout) = (connector.game(), connector.game().layout()?);
        let first = match session.as_ref() {
            Some(session) => session.outcome.first_card(layout),
            None => game.dealt_around().or_else(|| first_card(game.moves().iter().copied(), layout)),
        };
        Some((layout.clone(), first))
    }

    pub(super) fn bind_viewer(&self) {
        let viewer = self.viewer();
        viewer.on_watch_this_game(self.action(|app| {
            let replay = Replay::of(&app.connector.borrow());
            replay.into_iter().for_each(|replay| app.watch(replay));
        }));
        viewer.on_set_playing(self.handler(Self::set_playing));
        viewer.on_seek(self.handler(|app, seconds: f32| {
            app.go_to(false, |session| {
                session.place_at(Duration::try_from_secs_f32(seconds).unwrap_or_default())
            });
        }));
        viewer.on_step(self.handler(|app, moves: i32| {
            app.set_playing(false);
            app.go_to(true, |session| {
                session.place_after(session.moves_made().saturating_add_signed(moves as isize))
            });
        }));
        viewer.on_take_over(self.action(Self::take_over));
        viewer.on_close(self.action(Self::stop_watching));
    }

    pub(super) fn watch(&self, replay: Replay) {
        self.stop_watching();
        self.global().invoke_set_paused(true);
        let (outcome, replay) = (Outcome::of(&replay), Arc::new(replay));
        let playback = Playback::start(&replay, &mut self.watching.connector.borrow_mut());
        let (moves, watched, layout) =
            (outcome.moves.clone(), Arc::downgrade(&replay), replay.layout.clone());
        self.viewer().set_length(outcome.length as f32 / 1000.0);
        self.viewer().set_guesses(ModelRc::default());
        self.viewer().set_guesses_cut_short(false);
        self.viewer().set_watching(true);
        let session = Session { replay, outcome, playback, position: Duration::ZERO, ticked: self.now() };
        self.watching.session.replace(Some(session));
        self.advisor().set_odds_shown(false);
        self.refresh_odds();
        self.leave_game();
        self.go_to(false, |session| session.place_after(0));
        self.start_work(
            Work::Guesses,
            move || (needless_guesses(&layout, &moves, || watched.strong_count() > 0), layout.cols(), moves),
            |app, (guesses, cols, moves)| app.show_guesses(&guesses, cols, &moves),
        );
        self.set_playing(true);
    }

    fn show_guesses(&self, guesses: &NeedlessGuesses, cols: usize, moves: &[TimedMove]) {
        self.viewer()
            .set_guesses_cut_short(guesses.stopped_at.is_some() || guesses.found.len() > MOST_GUESSES);
        let guesses = guesses.found.iter().take(MOST_GUESSES).map(|guess| Guess {
            row: (guess.play.index() / cols) as i32,
            col: (guess.play.index() % cols) as i32,
            seconds: guess.milliseconds as f32 / 1000.0,
            r#move: moves.partition_point(|made| made.inputs <= guess.inputs) as i32,
        });
        self.viewer().set_guesses(ModelRc::new(guesses.collect::<VecModel<_>>()));
    }

    pub(super) fn set_playing(&self, playing: bool) {
        let at_end = self.watching.session.borrow_mut().as_mut().map(|session| {
            session.ticked = self.now();
            session.position >= session.length() && session.playback.played() > 0
        });
        self.viewer().set_playing(playing && at_end.is_some());
        if !self.viewer().get_playing() {
            return self.watching.timer.stop();
        }
        if at_end == Some(true) {
            self.go_to(false, |session| session.place_after(0));
        }
        self.watching.timer.start(TimerMode::Repeated, TICK, self.action(Self::tick));
    }

    fn tick(&self) {
        let (speed, mut at_end) = (self.viewer().get_speed().clamp(0.0, 1000.0), false);
        self.go_to(true, |session| {
            let passed = self.now().saturating_sub(std::mem::replace(&mut session.ticked, self.now()));
            let place = session.place_at(session.position + passed.mul_f32(speed));
            at_end = place.0 == session.length();
            place
        });
        if at_end {
            self.set_playing(false);
        }
    }

    /// Going back plays the replay again from its start, and only going on can show the cards turning.
    fn go_to(&self, with_flips: bool, place: impl FnOnce(&mut Session) -> (Duration, usize)) {
        let mut session = self.watching.session.borrow_mut();
        let Some(watched) = session.as_mut() else { return };
        let ((position, inputs), mut connector) = (place(watched), self.watching.connector.borrow_mut());
        let goes_back = inputs < watched.playback.played();
        if goes_back {
            watched.playback = Playback::start(&watched.replay, &mut connector);
        }
        while watched.playback.played() < inputs
            && watched.playback.play_next(&watched.replay, &mut connector).is_some()
        {}
        watched.position = position;
        connector.set_time(position);
        let (pending, moves) = (watched.playback.pending(&watched.replay), watched.moves_made());
        let (x, y) =
            watched.playback.pointer(&watched.replay, position.as_millis() as u32).unwrap_or_default();
        drop((session, connector));
        if goes_back || !with_flips {
            self.show_afresh();
        } else {
            self.publish();
        }
        self.show_pressed(pending);
        self.viewer().set_position(position.as_secs_f32());
        self.viewer().set_moves(moves as i32);
        self.viewer().set_pointer(LogicalPosition::new(x, y));
    }

    fn show_afresh(&self) {
        self.shown_connector().borrow_mut().take_events();
        self.publish();
        self.rebuild_table();
        self.global().invoke_restored();
        let status = self.shown_connector().borrow().status();
        if status != Status::Playing {
            self.table().invoke_finish(status == Status::Won);
        }
    }

    /// Leaves the table as it is, for a caller that is about to change it.
    pub(super) fn end_session(&self) -> bool {
        self.set_playing(false);
        self.cancel_work(Work::Guesses);
        self.viewer().set_watching(false);
        self.watching.session.take().is_some()
    }

    fn stop_watching(&self) {
        if self.end_session() {
            self.show_afresh();
            self.cards_changed();
        }
    }

    fn take_over(&self) {
        let Some((layout, first)) = self.shown_board().filter(|_| self.is_watching()) else { return };
        let snapshot = self.watching.connector.borrow().snapshot();
        self.replace_game(|connector| match snapshot {
            Some(snapshot) => connector.restore(snapshot),
            None => connector.load_shared(layout, first),
        });
        self.global().invoke_set_paused(false);
    }
}
