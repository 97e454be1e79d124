//! Everything between the rules and the window: what is on the table, why the game is paused, what counts as help,
//! the settings, saving and slow jobs. It names no Slint type, and is told the time for the game's clock.
//!
//! A front end calls [`Controller::act`] for each input, and then draws from the controller's state.

mod advice;
mod assistance;
mod dealing;
mod jobs;
mod launch;
mod learning;
mod minigames;
mod notices;
mod on_demand;
mod pauses;
mod pointer;
mod positions;
mod saving;
mod set_aside;
mod settings;
mod sharing;
mod special_games;
mod standings;
mod waiting_room;
mod watching;

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

pub use advice::Verdict;
use formats::replay::{MouseLog, Replay};
pub use jobs::Job;
pub use launch::{Launch, StartError};
use mines::Game;
pub use notices::Notice;
pub use waiting_room::IdleState;
pub use watching::Watching;

use crate::store::Settings;
use crate::system::calendar::Calendar;
use crate::{Event, OperateConnector};

/// What has happened that a front end cannot tell from the state, or only at some cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// A signal of the connector whose cards are on the table.
    Signal(Event),
    /// It comes before the signals of a move, or of several that are made at once.
    Move,
    /// A look back at a loss has begun or ended.
    Review,
    NoFairBoard,
    Hint,
    Odds,
    /// The needless guesses of the replay on the table.
    Guesses,
    Statistics,
    /// The drill on show, or the progress in the lessons.
    Learning,
    Snake,
    /// A kiosk has been left alone, and has gone back to how its operator set it.
    NextVisitor,
}

impl Change {
    /// Whether every card has to be read again.
    pub fn replaces_cards(self) -> bool {
        matches!(self, Self::Signal(Event::Dealt | Event::Restored) | Self::Review)
    }
}

/// Whose cards are on the table.
enum Showing {
    OwnGame,
    /// The player's lost game, as it was before the fatal move, and which of the hints about it is shown.
    Review {
        game: Box<Game>,
        step: usize,
    },
    Replay(Box<Watching>),
    /// A position from a file, which has no bombs behind it.
    Position(Box<OperateConnector>),
}

pub struct Controller {
    /// The player's own game, which waits untouched while something else is on the table.
    connector: OperateConnector,
    showing: Showing,
    settings: Settings,
    pauses: pauses::Pauses,
    dealing: dealing::Dealing,
    pointer: pointer::Pointer,
    /// What the mouse has done in the player's game since it came to the table.
    mouse_log: MouseLog,
    advice: advice::Advising,
    assistance: assistance::Assistance,
    set_aside: set_aside::SetAside,
    notices: notices::Notices,
    standings: standings::Standings,
    learning: learning::Learning,
    minigames: minigames::Minigames,
    /// `None` until the launch.
    saving: Option<saving::Saving>,
    waiting_room: waiting_room::WaitingRoom,
    jobs: jobs::Jobs,
    changes: Vec<Change>,
    now: Duration,
    calendar: Calendar,
}

impl Controller {
    /// Nothing is read or saved until [`Self::launch`].
    pub fn new(mut connector: OperateConnector) -> Self {
        connector.take_events();
        let mut controller = Self {
            connector,
            showing: Showing::OwnGame,
            settings: Settings::default(),
            pauses: Default::default(),
            dealing: Default::default(),
            pointer: Default::default(),
            mouse_log: MouseLog::default(),
            advice: Default::default(),
            assistance: Default::default(),
            set_aside: Default::default(),
            notices: Default::default(),
            standings: Default::default(),
            learning: Default::default(),
            minigames: Default::default(),
            saving: None,
            waiting_room: Default::default(),
            jobs: Default::default(),
            changes: vec![Change::Signal(Event::Dealt)],
            now: Duration::ZERO,
            calendar: Calendar::default(),
        };
        controller.settle();
        controller
    }

    /// Does something at the time `now`, and then whatever follows from it.
    pub fn act<T>(&mut self, now: Duration, action: impl FnOnce(&mut Self) -> T) -> T {
        self.now = now;
        self.connector.set_time(now);
        let outcome = action(self);
        self.settle();
        outcome
    }

    pub fn take_changes(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.changes)
    }

    /// When [`Self::wake`] is next due. At rest it never is.
    pub fn next_wake(&self) -> Option<Duration> {
        let until_next_second =
            Duration::from_millis((1000 - self.connector.elapsed().subsec_millis()).into());
        let next_second = self.connector.clock_running().then(|| self.now + until_next_second);
        [
            next_second,
            self.next_save(),
            self.watching().and_then(Watching::next_tick),
            self.waiting_room.next_wake(),
        ]
        .into_iter()
        .flatten()
        .min()
    }

    /// Does whatever has come due.
    pub fn wake(&mut self) {
        self.pause_if_walked_away();
        self.save_if_due();
        self.play_replay_on();
        self.rest_if_due();
    }

    pub fn calendar(&self) -> &Calendar {
        &self.calendar
    }

    pub fn connector(&self) -> &OperateConnector {
        &self.connector
    }

    pub fn connector_mut(&mut self) -> &mut OperateConnector {
        &mut self.connector
    }

    /// The player's connector, or else that of the replay or the position.
    pub fn shown_connector(&self) -> &OperateConnector {
        match &self.showing {
            Showing::OwnGame | Showing::Review { .. } => &self.connector,
            Showing::Replay(watching) => watching.connector(),
            Showing::Position(connector) => connector,
        }
    }

    fn shows_own_game(&self) -> bool {
        matches!(self.showing, Showing::OwnGame | Showing::Review { .. })
    }

    pub fn own_replay(&self) -> Option<Replay> {
        Replay::of(&self.connector.to_snapshot(), &self.mouse_log)
    }

    pub fn shown_game(&self) -> &Game {
        match &self.showing {
            Showing::Review { game, .. } => game,
            _ => self.shown_connector().game(),
        }
    }

    fn report(&mut self, change: Change) {
        if change.replaces_cards() {
            self.changes.retain(|earlier| !matches!(earlier, Change::Signal(_) | Change::Move));
            self.let_go_of_pointer();
        }
        let is_part_of_a_move = matches!(
            change,
            Change::Signal(Event::Marked { .. } | Event::Exploded { .. } | Event::BlankClearing { .. })
        );
        if is_part_of_a_move && !self.changes.contains(&Change::Move) {
            self.changes.push(Change::Move);
        }
        self.changes.push(change);
    }

    fn settle(&mut self) {
        let cards_changed = self.follow_connector();
        let pause_changed = self.apply_pauses();
        if cards_changed {
            self.refresh_advice();
        } else if pause_changed {
            self.follow_pause_with_advice();
        }
        if cards_changed || pause_changed {
            self.pauses.last_played = self.now;
            self.note_game_changed();
        }
        self.copy_properties_to_settings();
        self.load_minigame(self.settings.game);
        self.save_soon();
    }

    /// Passes the signals of the player's game on, and returns whether there were any.
    fn follow_connector(&mut self) -> bool {
        let mut events = self.connector.take_events();
        events.retain(|event| event.is_about_cards());
        for &event in &events {
            match event {
                Event::Dealt | Event::Restored => self.welcome_game(event),
                Event::GameWin | Event::GameFailure => self.record_finished_game(),
                _ => {}
            }
            self.report(Change::Signal(event));
        }
        self.set_replaced_game_aside();
        if !events.is_empty() {
            self.consult_ledger();
            self.reveal_if_second_try_showed_more(&events);
        }
        !events.is_empty()
    }

    fn welcome_game(&mut self, arrival: Event) {
        // Any other game that is restored arrives paused.
        let is_undo = arrival == Event::Restored && !self.connector.paused();
        // Left on, the odds would make another game assisted without being asked for.
        self.advice.wants_odds &= is_undo && self.shows_own_game();
        self.showing = Showing::OwnGame;
        self.jobs.cancel(Job::Guesses);
        self.drop_deal_under_way();
        if is_undo {
            self.mouse_log.cut_back_to(self.connector.game().moves().len());
        } else {
            self.mouse_log = MouseLog::default();
        }
        if arrival == Event::Dealt {
            self.connector.set_try_id(new_try_id());
        }
    }
}

/// It does not come from the game's seed, which two copies of the game can share.
fn new_try_id() -> u32 {
    RandomState::new().hash_one(()) as u32 | 1
}
