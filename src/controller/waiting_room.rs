//! What a kiosk does while nobody is there: it gets ready for the next visitor, shows the solver at play, and blanks.

use std::time::Duration;

use mines::Status;

use super::saving::Saving;
use super::{Change, Controller};
use crate::store::{GameChoice, KioskRules, Settings};

/// Long enough to read a hint before it is carried out.
const DEMO_STEP: Duration = Duration::from_millis(2200);
const DEMO_PAUSE_AFTER_A_GAME: Duration = Duration::from_secs(6);
/// Nothing runs unattended for ever.
const LONGEST_DEMO: Duration = Duration::from_secs(3600);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum IdleState {
    #[default]
    Awake,
    Demonstration,
    Blank,
}

#[derive(Default)]
pub struct WaitingRoom {
    rules: KioskRules,
    /// What each visitor finds.
    operators_settings: Settings,
    last_input: Duration,
    is_reset: bool,
    rest: IdleState,
    next_demo_step: Option<Duration>,
    /// Kept out of the controller's reach during a demonstration, whose games are neither saved nor recorded.
    parked_saving: Option<Saving>,
}

impl WaitingRoom {
    pub fn new(rules: KioskRules, operators_settings: Settings, now: Duration) -> Self {
        Self { rules, operators_settings, last_input: now, ..Self::default() }
    }

    pub fn next_wake(&self) -> Option<Duration> {
        [self.reset_at(), self.next_demo_step, self.blank_at()].into_iter().flatten().min()
    }

    fn reset_at(&self) -> Option<Duration> {
        self.rules.idle_reset.filter(|_| !self.is_reset).map(|wait| self.last_input + wait)
    }

    fn blank_at(&self) -> Option<Duration> {
        self.rules.blank_after.filter(|_| self.rest != IdleState::Blank).map(|wait| self.last_input + wait)
    }
}

impl Controller {
    pub fn kiosk_rules(&self) -> &KioskRules {
        &self.waiting_room.rules
    }

    pub fn rest(&self) -> IdleState {
        self.waiting_room.rest
    }

    /// Call it after every touch, click or key, if the kiosk's rules have a wait in them.
    pub fn note_input(&mut self) {
        self.end_demo();
        let room = &mut self.waiting_room;
        (room.last_input, room.is_reset, room.rest) = (self.now, false, IdleState::Awake);
    }

    pub(super) fn rest_if_due(&mut self) {
        let now = self.now;
        let is_due = |time: Option<Duration>| time.is_some_and(|time| time <= now);
        if is_due(self.waiting_room.reset_at()) {
            self.reset_for_next_visitor();
        } else if is_due(self.waiting_room.blank_at()) {
            self.end_demo();
            self.went_out_of_sight();
            self.waiting_room.rest = IdleState::Blank;
        } else if is_due(self.waiting_room.next_demo_step) {
            self.step_demo();
        }
    }

    fn reset_for_next_visitor(&mut self) {
        self.deal_as_the_operator_set_it();
        self.set_replaced_game_aside();
        self.start_minigames_again();
        self.notices = Default::default();
        let room = &mut self.waiting_room;
        let has_demo =
            room.rules.demo && room.rules.offers_game(GameChoice::Mines) && room.rest == IdleState::Awake;
        (room.is_reset, room.next_demo_step) = (true, has_demo.then(|| self.now + DEMO_STEP));
        self.report(Change::NextVisitor);
    }

    fn deal_as_the_operator_set_it(&mut self) {
        self.stop_watching();
        self.settings = self.waiting_room.operators_settings.clone();
        self.copy_settings_to_properties();
        self.new_game();
    }

    fn step_demo(&mut self) {
        let room = &self.waiting_room;
        if self.now > room.last_input + room.rules.idle_reset.unwrap_or_default() + LONGEST_DEMO {
            return self.end_demo();
        }
        if room.rest == IdleState::Awake {
            self.save_now();
            (self.waiting_room.parked_saving, self.waiting_room.rest) =
                (self.saving.take(), IdleState::Demonstration);
            (self.settings.game, self.settings.muted) = (GameChoice::Mines, true);
            self.settings.no_help = false;
        } else if self.connector.status() == Status::Playing {
            self.ask_for_hint();
        } else {
            self.new_game();
        }
        let wait =
            if self.connector.status() == Status::Playing { DEMO_STEP } else { DEMO_PAUSE_AFTER_A_GAME };
        self.waiting_room.next_demo_step = Some(self.now + wait);
    }

    fn end_demo(&mut self) {
        self.waiting_room.next_demo_step = None;
        if self.waiting_room.rest == IdleState::Demonstration {
            self.deal_as_the_operator_set_it();
            self.connector.take_replaced();
            self.assistance.unsaved.clear();
            (self.saving, self.waiting_room.rest) =
                (self.waiting_room.parked_saving.take(), IdleState::Awake);
        }
    }
}
