//! Minesweeper's table. [`Minesweeper`] holds the player's games and what is shown of them, and routes between those.

mod advisor;
mod assistance;
mod games;
mod guide;
mod help;
mod pauses;
mod play;
mod pointer;
mod pointing;
mod records;
mod set_aside;
mod view;

use std::time::Duration;

use chrono::NaiveDate;
use formats::replay::Replay;
use formats::{Cause, Document, FormatError};
use mines::solver::daily_game;
use mines::{Game, Level, Move, Status};

pub use self::advisor::{Advisor, Conflict};
pub use self::games::Games;
pub use self::guide::Guide;
pub use self::pauses::Pauses;
pub use self::play::{Play, Properties};
pub use self::pointer::{Aim, Intent, Pointer};
pub use self::pointing::Pointing;
pub use self::records::Records;
pub use self::set_aside::SetAside;
use self::view::ViewChange;
pub use self::view::{Commentary, Reviewing, Solving, Study, View, Watching};
use super::job::{Job, Workers};
use super::{Change, Notice, Outbox};
use crate::store::Preferences;
use crate::{Event, OperateConnector, learning};

/// Facts about the table that follow from several parts at once. They are worked out after every action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TableState {
    pub is_dealing: bool,
    pub is_paused: bool,
    /// The game would still be paused if the page over it were closed.
    pub stays_paused: bool,
    pub is_assisted: bool,
    pub withholds_help: bool,
    /// Giving out the bombs now would make a game assisted: this one, or a first try that is set aside.
    pub sharing_costs_a_record: bool,
}

pub struct Minesweeper {
    pub games: Games,
    pub view: View,
    pub advisor: Advisor,
    pub guide: Guide,
    pub pointer: Pointer,
    pub pauses: Pauses,
    dealing_daily: Job<Game>,
    state: TableState,
    /// The clock of the game on the table.
    seconds: u64,
    now: Duration,
    outbox: Outbox,
}

impl Minesweeper {
    pub fn new(connector: OperateConnector, outbox: &Outbox, workers: &Workers) -> Self {
        outbox.pass_on(&[Event::Dealt]);
        Self {
            games: Games::new(connector, outbox, workers),
            view: View::new(outbox, workers),
            advisor: Advisor::new(outbox, workers),
            guide: Guide::new(outbox),
            pointer: Pointer::new(outbox),
            pauses: Pauses::default(),
            dealing_daily: workers.job(),
            state: TableState::default(),
            seconds: 0,
            now: Duration::ZERO,
            outbox: outbox.clone(),
        }
    }

    /// The player's own game, which waits untouched while something else is on the table.
    pub fn own(&self) -> &OperateConnector {
        self.games.play.connector()
    }

    /// The player's connector, or else that of the replay or the position.
    pub fn shown_connector(&self) -> &OperateConnector {
        self.view.connector().unwrap_or(self.own())
    }

    pub fn shown_game(&self) -> &Game {
        self.shown_connector().game()
    }

    pub fn state(&self) -> TableState {
        self.state
    }

    /// Whether going out of sight would stop anything.
    pub fn is_running(&self) -> bool {
        self.own().clock_running() || self.state.is_dealing || self.view.is_playing()
    }

    /// The player's own game to make a move in, or `None` while a replay or a position has its place.
    pub fn playable(&mut self) -> Option<&mut Play> {
        self.view.shows_own_game().then_some(&mut self.games.play)
    }

    /// Makes a move on whatever is on the table. Returns the card's value if the player's game now has it face up.
    pub fn make(&mut self, play: Move) -> Option<i8> {
        self.view.click(play);
        if self.guide.catches(self.games.play.connector().game(), play) {
            return None;
        }
        self.playable()?.make(play)
    }

    /// What the Pause and Resume buttons do.
    pub fn set_paused(&mut self, paused: bool) {
        if self.view.shows_own_game() {
            self.pauses.set_waiting_for_resume(paused);
        } else if paused {
            self.view.set_playing(false);
        }
    }

    pub fn start_guide(&mut self) {
        if let Some(game) = learning::guide::game() {
            self.guide.set_has_read_a_number(false);
            self.games.play.begin(game);
            self.games.play.mark_assisted();
        }
    }

    /// Goes on from the guide's step that only explains.
    pub fn go_on_with_guide(&mut self) {
        self.guide.set_has_read_a_number(true);
        self.follow_with_guide();
    }

    pub fn play_daily(&mut self, date: NaiveDate, level: Level) {
        self.dealing_daily.start(move || daily_game(date, level));
    }

    pub fn play_special_game(&mut self, game: Game) {
        self.view.close_all();
        self.games.play_special_game(game);
    }

    pub fn show_document(&mut self, document: Document) -> Result<(), FormatError> {
        match document {
            Document::Board(board) => {
                self.view.close_all();
                self.games.play_shared_board(board);
            }
            Document::Replay(replay) => {
                let board = replay.layout.fingerprint();
                if self.review(replay) {
                    self.games.reveal(Some(board));
                }
            }
            Document::Position(seen) => self.view.show_position(seen).map_err(Cause::Setup)?,
        }
        Ok(())
    }

    pub fn review_this_game(&mut self) {
        self.games.play.replay().map(|replay| self.review(replay));
    }

    /// Goes on from the replay's present move, as the player's own assisted game.
    pub fn take_over(&mut self) {
        let Some(watching) = self.view.watching() else { return };
        match watching.snapshot() {
            Some(snapshot) => self.games.take_over(snapshot),
            None => self.games.play_shared_board(watching.board()),
        }
    }

    pub fn set_time(&mut self, now: Duration) {
        self.now = now;
        self.games.play.set_time(now);
        self.view.set_time(now);
    }

    pub fn next_wake(&self) -> Option<Duration> {
        let until_next_second = Duration::from_millis((1000 - self.own().elapsed().subsec_millis()).into());
        let next_second = self.own().clock_running().then(|| self.now + until_next_second);
        next_second.into_iter().chain(self.view.watching().and_then(Watching::next_tick)).min()
    }

    pub fn wake(&mut self) {
        if self.own().clock_running() {
            self.pauses.pause_if_walked_away(self.now);
        }
        self.view.tick();
    }

    /// Takes any board that another thread has dealt.
    pub fn take_boards(&mut self) {
        self.games.play.take_dealt_board();
        if let Some(game) = self.dealing_daily.take_answer() {
            self.play_special_game(game);
        }
    }

    pub fn take_advice(&mut self) {
        self.view.take_answers();
        self.follow_view();
        if self.advisor.take_answers(self.now) {
            self.count_help();
        }
    }

    /// Lets each part react to the last action, and returns the game if that action ended it. The player `is_away`
    /// while another game or a file dialog shows.
    pub fn settle(&mut self, preferences: &Preferences, is_away: bool) -> Option<Game> {
        let events = self.games.follow_play();
        if let Some(&arrival) = events.iter().rfind(|event| matches!(event, Event::Dealt | Event::Restored)) {
            self.on_new_game(arrival);
        }
        let pause_has_changed = self.apply_pauses(is_away);
        self.follow_view();
        if !events.is_empty() {
            self.start_advice_over();
        }
        if !events.is_empty() || pause_has_changed {
            self.pauses.note_play(self.now);
            self.games.note_change();
            self.follow_with_guide();
        }
        let (withholds_help, shown) =
            (self.withholds_help(preferences), self.view.connector().unwrap_or(self.games.play.connector()));
        self.advisor.set_hidden(self.view.is_playing() || shown.paused() || withholds_help);
        self.advisor.update_odds(shown.game(), self.view.study(), withholds_help);
        self.update_state(withholds_help);
        matches!(events.last(), Some(Event::GameWin | Event::GameFailure)).then(|| self.own().game().clone())
    }

    fn on_new_game(&mut self, arrival: Event) {
        // A game that comes back arrives paused, and waits to be resumed. One that had a move undone does not.
        let is_paused = self.own().paused();
        self.pauses.set_waiting_for_resume(is_paused);
        let is_undo = arrival == Event::Restored && !is_paused && self.view.shows_own_game();
        // Left on, the odds would make another game assisted without being asked for.
        self.advisor.set_wants_odds(self.advisor.wants_odds() && is_undo);
        self.view.give_way();
        self.advisor.judge_board(self.games.play.connector().game());
        self.dealing_daily.cancel();
        self.pointer.let_go();
    }

    /// Returns whether the review has opened. It does not while it would give away a game that can still set a record.
    fn review(&mut self, replay: Replay) -> bool {
        let is_free = !self.games.has_clean_try_under_way(&replay.layout);
        if is_free {
            self.view.review(replay)
        } else {
            self.outbox.tell(Notice::ReviewWithheld)
        }
        is_free
    }

    fn follow_view(&mut self) {
        let Some(change) = self.view.take_change() else { return };
        if change == ViewChange::Board {
            self.games.play.cancel_deal();
            self.pointer.let_go();
            self.advisor.set_wants_odds(self.view.study().is_some());
            self.advisor.drop_odds();
            self.follow_with_guide();
        }
        self.advisor.set_hidden(self.view.is_playing());
        self.start_advice_over();
    }

    /// Returns whether the player's game has been paused or resumed by this.
    fn apply_pauses(&mut self, is_away: bool) -> bool {
        if is_away || self.pauses.page_is_open() {
            self.view.set_playing(false);
        }
        let (was_paused, play) = (self.own().paused(), &mut self.games.play);
        let is_under_way = play.connector().game().in_progress() || play.is_dealing();
        play.set_paused(self.pauses.update(is_under_way, is_away || !self.view.shows_own_game()));
        self.own().paused() != was_paused
    }

    fn start_advice_over(&mut self) {
        let game = self.games.play.connector().game();
        self.advisor.start_over(
            Some(game).filter(|game| game.status() == Status::Lost && self.view.shows_own_game()),
        );
    }

    fn follow_with_guide(&mut self) {
        let own = self.games.play.connector();
        self.guide.follow(own.game(), self.view.shows_own_game() && !own.paused());
    }

    fn update_state(&mut self, withholds_help: bool) {
        let (shown, is_own) = (self.shown_connector(), self.view.shows_own_game());
        let seconds = shown.elapsed().as_secs();
        let state = TableState {
            is_dealing: self.games.play.is_dealing(),
            is_paused: shown.paused(),
            stays_paused: is_own && self.pauses.waits_for_resume(),
            is_assisted: shown.assisted(),
            withholds_help,
            sharing_costs_a_record: is_own && self.games.has_clean_try(),
        };
        if std::mem::replace(&mut self.state, state) != state {
            self.outbox.changed(Change::Game);
        }
        if std::mem::replace(&mut self.seconds, seconds) != seconds {
            self.outbox.changed(Change::Clock);
        }
    }
}
