//! Undo and hints: when the player may have them, and when they count against the board.

use mines::solver::HintRequest;
use mines::{Move, Status};

use super::{Minesweeper, Play};
use crate::store::Preferences;

impl Minesweeper {
    pub fn undo(&mut self, preferences: &Preferences) {
        // Before the first card only a flag can be taken back, which tells nothing about the board.
        let has_started = self.own().game().started();
        if !self.withholds_help(preferences) && self.playable().is_some_and(Play::undo) && has_started {
            self.games.reveal(self.own().game().fingerprint());
        }
    }

    pub fn ask_for_hint(&mut self, preferences: &Preferences) {
        if self.may_advise(preferences) {
            self.view.set_playing(false);
            self.follow_view();
            let question = HintRequest::about(self.shown_game());
            let question = match self.view.study() {
                Some(study) => question.supposing(study.supposed_bombs().to_vec()),
                None => question,
            };
            self.advisor.ask(question, self.view.shows_own_game());
        }
    }

    /// Makes the moves of the hint on show.
    pub fn follow_hint(&mut self, preferences: &Preferences) {
        if self.may_advise(preferences)
            && self.view.shows_own_game()
            && let Some(hint) = self.advisor.take_hint(self.now)
            && let Some(play) = self.playable()
        {
            for advised in hint.moves() {
                // A move that changes nothing would still count as a click.
                let card = play.connector().cards().get(advised.index());
                if card.is_some_and(|card| {
                    card.value.is_none() && advised != Move::SetMark(advised.index(), card.mark)
                }) {
                    play.make(advised);
                }
            }
        }
    }

    /// Before the first card the solver knows nothing, and after the end it can change nothing.
    pub fn count_help(&mut self) {
        if self.own().game().in_progress() && self.view.shows_own_game() {
            self.games.reveal(self.own().game().fingerprint());
        }
    }

    /// In the no-help mode nothing can make a clean game assisted. One that is assisted already may as well have help.
    pub(super) fn withholds_help(&self, preferences: &Preferences) -> bool {
        let is_clean = self.own().status() == Status::Playing && !self.own().assisted();
        (preferences.no_help && is_clean && self.view.shows_own_game()) || self.view.solving().is_some()
    }

    fn may_advise(&self, preferences: &Preferences) -> bool {
        let shown = self.shown_connector();
        let can_move = shown.status() == Status::Playing && !shown.paused();
        can_move && !self.withholds_help(preferences) && !self.games.play.is_dealing()
    }
}
