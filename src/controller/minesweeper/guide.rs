//! The offer of a guided game, and the step that it has reached.

use mines::{Game, Move, SpecialGame, Status};

use crate::controller::{Change, Outbox};
use crate::learning::guide::{self, Guidance};

pub struct Guide {
    is_offered: bool,
    has_read_a_number: bool,
    guidance: Option<Guidance>,
    outbox: Outbox,
}

impl Guide {
    pub fn new(outbox: &Outbox) -> Self {
        Self { is_offered: false, has_read_a_number: false, guidance: None, outbox: outbox.clone() }
    }

    pub fn is_offered(&self) -> bool {
        self.is_offered
    }

    pub fn set_offered(&mut self, offered: bool) {
        self.is_offered = offered;
        self.outbox.changed(Change::Hint);
    }

    /// `None` unless the guided game is being played.
    pub fn guidance(&self) -> Option<&Guidance> {
        self.guidance.as_ref()
    }

    /// Whether the player has gone on from the step that only explains.
    pub(super) fn set_has_read_a_number(&mut self, has_read: bool) {
        self.has_read_a_number = has_read;
    }

    /// Returns whether the move would lose the guided game. The guide then says what to do instead.
    pub(super) fn catches(&mut self, game: &Game, play: Move) -> bool {
        let Some(warning) = self.guidance.as_ref().and_then(|_| guide::catch(game, play)) else {
            return false;
        };
        self.guidance = Some(warning);
        self.outbox.changed(Change::Hint);
        true
    }

    /// Works the next step out. `game` is the player's own, which may be paused or hidden by a replay.
    pub(super) fn follow(&mut self, game: &Game, is_in_view: bool) {
        let is_guided =
            is_in_view && game.special() == Some(SpecialGame::Guide) && game.status() == Status::Playing;
        if is_guided || self.guidance.is_some() || self.is_offered {
            self.guidance = is_guided.then(|| guide::guidance(game, self.has_read_a_number));
            self.set_offered(self.is_offered && game.moves().is_empty() && game.special().is_none());
        }
    }
}
