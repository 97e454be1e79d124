//! Putting the table on the clipboard.

use formats::replay::first_card;
use formats::{SharedBoard, VisiblePosition, position, share_code};
use mines::Status;

use super::{Controller, Minesweeper, Notice};

impl Controller {
    /// `copy` puts text on the clipboard, and returns whether there is one. The code of a clean win has its time.
    pub fn copy_code(&mut self, copy: impl FnOnce(&str) -> bool) {
        let Some(board) = shown_board(&self.mines) else { return };
        let (shown, fingerprint) = (self.mines.shown_connector(), board.layout.fingerprint());
        let is_clean_win =
            self.mines.view.shows_own_game() && shown.status() == Status::Won && !shown.assisted();
        let milliseconds_to_beat = is_clean_win.then(|| shown.elapsed_milliseconds());
        let copied = copy(&share_code::write(&SharedBoard { milliseconds_to_beat, ..board }));
        if copied {
            self.mines.games.reveal(Some(fingerprint));
        }
        self.tell_of_copy(copied, if is_clean_win { Notice::CopiedChallenge } else { Notice::Copied });
    }

    pub fn copy_position(&mut self, copy: impl FnOnce(&str) -> bool) {
        let copied = copy(&position::write(&VisiblePosition::before_any_loss(self.mines.shown_game())));
        // Any solver can work the odds out from a position.
        if copied {
            self.mines.count_help();
        }
        self.tell_of_copy(copied, Notice::CopiedPosition);
    }

    pub fn tell_of_copy(&self, copied: bool, notice: Notice) {
        self.outbox.tell(if copied { notice } else { Notice::NoClipboard });
    }
}

/// The board on the table with its first card, or `None` until the bombs are placed.
fn shown_board(mines: &Minesweeper) -> Option<SharedBoard> {
    if let Some(watching) = mines.view.watching() {
        return Some(watching.board());
    }
    let game = mines.shown_connector().game();
    let layout = game.layout()?;
    let first = game.dealt_around().or_else(|| first_card(game.moves().iter().copied(), layout));
    Some(SharedBoard { first, ..layout.clone().into() })
}
