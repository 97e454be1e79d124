//! Records daily boards seen in the terminal, so that playing one in the window does not count as a first try.

use mines::{Game, SpecialGame};

use crate::store::{Folders, Ledger};
use crate::system::terminal::{complain, printable};

pub fn is_daily(game: &Game) -> bool {
    matches!(game.special(), Some(SpecialGame::Daily(_)))
}

/// Marks the board as revealed in the ledger. A failure to save is reported, and does not stop the command.
pub fn note_seen(game: &Game) {
    let (Some(board), Some(folders)) = (game.fingerprint(), Folders::standard()) else { return };
    if let Err(error) = Ledger::reveal_in(&folders.data, board) {
        complain(format_args!("flipmine: {}: {error}", printable(folders.data)));
    }
}
