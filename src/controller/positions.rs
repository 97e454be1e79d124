//! Positions, which show only what a player sees. One can be studied with the odds and hints, but not played.

use formats::{Seen, position};
use mines::{Game, Status};

use super::{Controller, Notice, Showing};
use crate::OperateConnector;

impl Controller {
    pub fn shows_position(&self) -> bool {
        matches!(self.showing, Showing::Position(_))
    }

    /// `copy` puts text on the clipboard, and returns whether there is one.
    pub fn copy_position(&mut self, copy: impl FnOnce(&str) -> bool) {
        let copied = copy(&position::write(&self.shown_position()));
        // Any solver can work the odds out from a position.
        if copied {
            self.count_help();
        }
        self.tell_of_copy(copied, Notice::CopiedPosition);
    }

    /// A loss turns every card over, so the position worth having is the one before it.
    pub(super) fn shown_position(&self) -> Seen {
        let game = self.shown_game();
        let before_loss = (game.status() == Status::Lost).then(|| game.before_last_move()).flatten();
        Seen::of(before_loss.as_ref().unwrap_or(game))
    }

    pub(super) fn show_position(&mut self, game: Game) {
        let mut connector = OperateConnector::new(0);
        connector.begin(game);
        self.put_on_table(Showing::Position(Box::new(connector)));
    }
}
