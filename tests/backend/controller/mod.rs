//! `Run` drives a controller by a made-up clock.

mod credit;
mod help;
mod launching;
mod parts;
mod pauses;
mod positions;
mod recording;
mod set_aside;
mod snake;
mod table;
mod two_copies;

use std::path::Path;
use std::time::Duration;

use flipmine::OperateConnector;
use flipmine::controller::{Controller, Launch, Properties};
use flipmine::store::Tally;
use mines::{Deal, Level, Move};
use support::{on_board, picture};

/// A controller with a clock that moves when it is told to.
struct Run {
    controller: Controller,
    now: Duration,
    flag_mode: bool,
}

impl Run {
    fn new(connector: OperateConnector) -> Self {
        Self { controller: Controller::new(connector), now: Duration::ZERO, flag_mode: false }
    }

    /// One card is face up, and the clock is running.
    fn under_way() -> Self {
        let mut run = Self::new(on_board("*..*..*."));
        run.turn(1);
        run
    }

    fn launched(folder: &Path) -> Self {
        let mut run = Self::new(OperateConnector::new(1));
        run.act(|this| this.launch(&Launch::in_folder(folder), &["system".into()])).unwrap();
        run
    }

    fn start<T>(&mut self, action: impl FnOnce(&mut Controller) -> T) -> T {
        self.controller.act(self.now, action)
    }

    /// Also waits for the jobs that it starts, woken only through their channel.
    fn act<T>(&mut self, action: impl FnOnce(&mut Controller) -> T) -> T {
        let outcome = self.start(action);
        while self.controller.is_busy() {
            self.controller.workers.wake_channel().recv_blocking().unwrap();
            self.start(Controller::take_answers);
        }
        outcome
    }

    fn turn(&mut self, card: usize) {
        self.act(|this| make(this, Move::Turn(card)));
    }

    /// Returns how many whole seconds the game's clock moved.
    fn wait(&mut self, seconds: u64) -> u64 {
        let (end, before) = (self.now + Duration::from_secs(seconds), self.controller.mines.own().elapsed());
        while let Some(due) = self.controller.next_wake().filter(|&due| due <= end) {
            self.now = due;
            self.act(Controller::wake);
        }
        self.now = end;
        self.act(|this| this.mines.own().elapsed().saturating_sub(before).as_secs())
    }

    fn picture(&self) -> String {
        picture(self.controller.mines.shown_connector().game())
    }

    fn is_assisted(&self) -> bool {
        self.controller.mines.own().assisted()
    }

    /// Deals a board and turns its first card.
    fn begin_game(&mut self) {
        self.act(new_game);
        self.turn(40);
    }

    fn win(&mut self) {
        self.act(|this| this.mines.set_paused(false));
        self.turn(40);
        let values = self.controller.mines.own().map_bomb().unwrap().to_vec();
        (0..values.len()).filter(|&card| values[card] >= 0).for_each(|card| self.turn(card));
    }

    fn open_daily(&mut self) {
        self.act(|this| this.mines.play_daily(this.mines.games.calendar().today(), Level::Beginner));
    }

    fn streak(&mut self) -> usize {
        self.act(Controller::read_records);
        self.controller
            .mines
            .games
            .records
            .first_tries()
            .unwrap()
            .streak(self.controller.mines.games.calendar().today())
    }

    fn tally(&mut self) -> Tally {
        self.act(Controller::read_records);
        self.controller
            .mines
            .games
            .records
            .statistics()
            .unwrap()
            .tally(Level::Beginner.setup(Deal::NoGuess).into(), Deal::NoGuess)
    }
}

fn make(controller: &mut Controller, play: Move) -> Option<i8> {
    controller.mines.playable()?.make(play)
}

fn new_game(controller: &mut Controller) {
    controller.mines.games.play.deal_level();
}

fn retry(controller: &mut Controller) {
    controller.mines.games.play.retry();
}

fn undo(controller: &mut Controller) {
    controller.mines.undo(controller.settings.preferences());
}

/// Asks for a hint, or follows the one on show.
fn press_hint(Controller { mines, settings, .. }: &mut Controller) {
    match mines.advisor.hint() {
        Some(_) => mines.follow_hint(settings.preferences()),
        None => mines.ask_for_hint(settings.preferences()),
    }
}

fn set_question_marks(controller: &mut Controller, question_marks: bool) {
    let play = &mut controller.mines.games.play;
    play.set_properties(Properties { question_marks, ..play.properties() });
}
