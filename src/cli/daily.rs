//! Records daily boards seen in the terminal, so that playing one in the window does not count as a first try.

use std::path::PathBuf;

use mines::{Game, SpecialGame};

use crate::store::{Folders, Ledger};
use crate::system::terminal::{complain, printable};

pub fn is_daily(game: &Game) -> bool {
    matches!(game.special(), Some(SpecialGame::Daily(_)))
}

#[derive(clap::Args)]
pub struct LedgerOption {
    /// The window's --data-dir, in which a daily board is noted as seen
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    data_dir: Option<PathBuf>,
}

impl LedgerOption {
    /// Marks the board as revealed. A failure to save is reported, and does not stop the command.
    pub fn note_seen(&self, game: &Game) {
        let folder = self.data_dir.clone().or_else(|| Some(Folders::standard()?.data));
        let (Some(board), Some(folder)) = (game.fingerprint(), folder) else { return };
        if let Err(error) = Ledger::reveal_in(&folder, board) {
            complain(format_args!("flipmine: {}: {error}", printable(folder)));
        }
    }
}
