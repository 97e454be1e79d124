//! What makes a game assisted, so that it sets no record. The connector itself counts an undo and a retry.

use std::sync::Arc;

use super::Controller;
use crate::Event;
use crate::connector::Snapshot;
use crate::mines::{Game, Status};

/// Something that the player has been given.
#[derive(Clone, Copy, Debug)]
pub enum Help {
    Hint,
    Odds,
    /// A file or a code that says where the bombs are.
    Bombs,
    /// A board that `flipmine generate` can print from the same seed.
    SeededBoard,
    /// A board from a file or a code, which the player may have seen.
    SharedBoard,
}

impl Controller {
    /// Whether giving out the bombs now would make a game assisted: this one, or a first try that is set aside.
    pub fn sharing_costs_a_record(&self) -> bool {
        let game = self.connector.game();
        let is_clean_try = |saved: &Arc<Snapshot>| !saved.assisted && saved.game.layout() == game.layout();
        let is_clean = game.started() && !self.connector.assisted();
        game.status() == Status::Playing
            && self.shows_own_game()
            && (is_clean || self.set_aside.games.iter().any(is_clean_try))
    }

    /// In the no-help mode nothing can make a clean game assisted. One that is assisted already may as well have help.
    pub fn withholds_help(&self) -> bool {
        let is_clean = self.connector.status() == Status::Playing && !self.connector.assisted();
        self.settings.no_help && is_clean && !self.shows_position()
    }

    pub(super) fn count_help(&mut self, help: Help) {
        match help {
            // After the end they can change nothing, and beside a replay or a position they are about another game.
            Help::Hint | Help::Odds | Help::Bombs => {
                if self.connector.status() == Status::Playing && self.shows_own_game() {
                    self.assist_own_game();
                    self.assist_set_aside_games(|_| true);
                }
            }
            Help::SeededBoard | Help::SharedBoard => self.assist_own_game(),
        }
    }

    fn assist_own_game(&mut self) {
        if !self.connector.assisted() {
            self.connector.mark_assisted();
            self.note_game_changed();
        }
    }

    /// A retry leaves the first try unassisted, until it turns over a card that the first try had not.
    pub(super) fn assist_first_tries_if_retry_showed_more(&mut self, events: &[Event]) {
        self.assist_set_aside_games(|game| {
            let is_face_down =
                |index: usize| game.cards().get(index).is_some_and(|card| card.value.is_none());
            events
                .iter()
                .any(|event| matches!(*event, Event::BlankClearing { index, .. } if is_face_down(index)))
        });
    }

    /// Marks the set-aside games that have the present layout and that `was_helped` accepts.
    fn assist_set_aside_games(&mut self, was_helped: impl Fn(&Game) -> bool) {
        let layout = self.connector.game().layout();
        for saved in &mut self.set_aside.games {
            if !saved.assisted && was_helped(&saved.game) && saved.game.layout() == layout {
                Arc::make_mut(saved).assisted = true;
                self.set_aside.has_changed = true;
            }
        }
    }
}
