//! Every reason for the clock to stand still.

use std::time::Duration;

use super::{Controller, Job, Showing};
use crate::store::GameChoice;

/// A game that nobody is playing is paused, so that its clock does not run and get saved for ever.
const WALKED_AWAY_AFTER: Duration = Duration::from_secs(600);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reason {
    /// It lasts until the player resumes.
    UntilResumed,
    Page,
    OtherGame,
    FileDialog,
    ReplayOrPosition,
}

#[derive(Default)]
pub struct Pauses {
    until_resumed: bool,
    page_is_open: bool,
    pub last_played: Duration,
}

impl Controller {
    /// What the Pause and Resume buttons do.
    pub fn set_paused(&mut self, paused: bool) {
        match self.showing {
            Showing::Replay(_) if paused => self.set_replay_playing(false),
            Showing::Replay(_) | Showing::Position(_) => {}
            _ => self.pauses.until_resumed = paused,
        }
    }

    /// Whether the game would still be paused if the page over it were closed.
    pub fn stays_paused(&self) -> bool {
        self.pauses.until_resumed && self.shows_own_game()
    }

    pub fn set_page_open(&mut self, open: bool) {
        self.pauses.page_is_open = open;
    }

    /// The window was minimised, or its workspace was left.
    pub fn went_out_of_sight(&mut self) {
        self.set_paused(true);
        self.pause_snake();
    }

    /// Whether [`Self::went_out_of_sight`] would stop anything.
    pub fn is_running(&self) -> bool {
        let replay_plays = self.watching().is_some_and(|watching| watching.is_playing());
        self.connector.clock_running() || self.is_doing(Job::Deal) || replay_plays
    }

    /// Sets whether the game stays paused until the player resumes.
    pub(super) fn wait_for_resume(&mut self, waits: bool) {
        self.pauses.until_resumed = waits;
    }

    pub(super) fn pause_if_walked_away(&mut self) {
        let idle = self.now.saturating_sub(self.pauses.last_played);
        self.pauses.until_resumed |= self.connector.clock_running() && idle > WALKED_AWAY_AFTER;
    }

    fn reasons_to_pause(&self) -> Vec<Reason> {
        let reasons = [
            (Reason::UntilResumed, self.pauses.until_resumed),
            (Reason::Page, self.pauses.page_is_open),
            (Reason::OtherGame, self.settings.game != GameChoice::Mines),
            (Reason::FileDialog, self.is_doing(Job::Dialog)),
            (Reason::ReplayOrPosition, !self.shows_own_game()),
        ];
        reasons.into_iter().filter_map(|(reason, holds)| holds.then_some(reason)).collect()
    }

    /// Returns whether the player's game has been paused or resumed by this.
    pub(super) fn apply_pauses(&mut self) -> bool {
        let reasons = self.reasons_to_pause();
        let holds = |reason| reasons.contains(&reason);
        if holds(Reason::Page) || holds(Reason::OtherGame) || holds(Reason::FileDialog) {
            self.set_replay_playing(false);
        }
        if holds(Reason::Page) || self.settings.game != GameChoice::Snake {
            self.pause_snake();
        }
        // A page pauses only while it is open. Every other reason lasts until the player resumes.
        let can_pause = self.connector.game().in_progress() || self.is_doing(Job::Deal);
        self.pauses.until_resumed = can_pause && reasons.iter().any(|&reason| reason != Reason::Page);

        let was_paused = self.connector.paused();
        self.connector.set_paused(!reasons.is_empty());
        self.connector.paused() != was_paused
    }
}
