//! When a kiosk that nobody is using resets itself, shows the solver at play, and blanks its screen.

use std::time::Duration;

use super::{Change, Outbox};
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

/// What the controller has to do because the kiosk has been left alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IdleStep {
    ResetForNextVisitor,
    StartDemo,
    PlayDemo,
    EndDemo,
    Blank,
}

pub struct KioskIdle {
    rules: KioskRules,
    /// What each visitor finds.
    operators_settings: Settings,
    last_input: Duration,
    is_reset: bool,
    state: IdleState,
    next_demo_step: Option<Duration>,
    outbox: Outbox,
}

impl KioskIdle {
    pub fn new(rules: KioskRules, operators_settings: Settings, now: Duration, outbox: &Outbox) -> Self {
        let (state, outbox) = (IdleState::Awake, outbox.clone());
        Self {
            rules,
            operators_settings,
            last_input: now,
            is_reset: false,
            state,
            next_demo_step: None,
            outbox,
        }
    }

    pub fn state(&self) -> IdleState {
        self.state
    }

    pub fn operators_settings(&self) -> &Settings {
        &self.operators_settings
    }

    /// Whether the player is one of many visitors, whose settings and drills are not kept.
    pub fn resets_for_visitors(&self) -> bool {
        self.rules.idle_reset.is_some()
    }

    pub fn note_input(&mut self, now: Duration) {
        (self.last_input, self.is_reset, self.next_demo_step) = (now, false, None);
        self.set_state(IdleState::Awake);
    }

    pub fn next_wake(&self) -> Option<Duration> {
        [self.reset_at(), self.next_demo_step, self.blank_at()].into_iter().flatten().min()
    }

    /// Moves on to the step that has come due, if any.
    pub fn take_step(&mut self, now: Duration) -> Option<IdleStep> {
        let is_due = |time: Option<Duration>| time.is_some_and(|time| time <= now);
        let demo_ends_at = self.last_input + self.rules.idle_reset.unwrap_or_default() + LONGEST_DEMO;
        let (step, state, demo_goes_on) = if is_due(self.reset_at()) {
            self.is_reset = true;
            let has_demo = self.rules.demo && self.rules.offers_game(GameChoice::Mines);
            (IdleStep::ResetForNextVisitor, self.state, has_demo && self.state == IdleState::Awake)
        } else if is_due(self.blank_at()) {
            (IdleStep::Blank, IdleState::Blank, false)
        } else if !is_due(self.next_demo_step) {
            return None;
        } else if now > demo_ends_at {
            (IdleStep::EndDemo, IdleState::Awake, false)
        } else if self.state == IdleState::Awake {
            (IdleStep::StartDemo, IdleState::Demonstration, true)
        } else {
            (IdleStep::PlayDemo, IdleState::Demonstration, true)
        };
        self.next_demo_step = demo_goes_on.then(|| now + DEMO_STEP);
        self.set_state(state);
        Some(step)
    }

    /// Leaves a finished game on the screen for longer than a step.
    pub fn linger(&mut self, now: Duration) {
        self.next_demo_step = Some(now + DEMO_PAUSE_AFTER_A_GAME);
    }

    fn set_state(&mut self, state: IdleState) {
        if std::mem::replace(&mut self.state, state) != state {
            self.outbox.changed(Change::KioskIdle);
        }
    }

    fn reset_at(&self) -> Option<Duration> {
        self.rules.idle_reset.filter(|_| !self.is_reset).map(|wait| self.last_input + wait)
    }

    fn blank_at(&self) -> Option<Duration> {
        self.rules.blank_after.filter(|_| self.state != IdleState::Blank).map(|wait| self.last_input + wait)
    }
}
