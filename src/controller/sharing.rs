//! Boards and replays that come in and go out, as files and as codes.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use formats::replay::first_card;
use formats::{Cause, Document, Format, FormatError, SharedBoard, share_code};
use mines::{Game, Setup, SpecialGame, Status};
use percent_encoding::percent_decode_str;

use super::{Controller, Job, Notice};
use crate::store::{GameChoice, open_document, save_document};

/// A system with no file dialog answers as if one had been cancelled, but sooner than a person could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(300);

impl Controller {
    pub fn open_file(&mut self, path: PathBuf) {
        let read = move || (open_document(&path), path);
        self.jobs.start(Job::Open, read, |this, (read, path)| this.show_document(read, path));
    }

    /// A bad file leaves the game as it is.
    pub fn show_document(&mut self, read: Result<Document, FormatError>, path: PathBuf) {
        self.notices.clear_feedback();
        self.settings.game = GameChoice::Mines;
        match read {
            Ok(Document::Board(board)) => self.play_shared_board(board),
            Ok(Document::Replay(replay)) => {
                self.reveal(Some(replay.layout.fingerprint()));
                self.watch(replay);
            }
            Ok(Document::Position(seen)) => match seen.as_game() {
                Ok(game) => self.show_position(game),
                Err(error) => {
                    self.notices.give_feedback(Notice::CannotOpen(path, Cause::Setup(error).into()))
                }
            },
            Err(error) => self.notices.give_feedback(Notice::CannotOpen(path, error)),
        }
    }

    /// The name's extension decides between the board, the whole game and the position.
    pub fn save_file(&mut self, path: PathBuf) {
        let replay = match self.watching() {
            _ if self.shows_position()
                || formats::format_named_by(&path).is_some_and(Format::is_of_a_position) =>
            {
                None
            }
            Some(watching) => Some(watching.replay().clone()),
            None => self.own_replay(),
        };
        let document = replay.map_or_else(|| Document::Position(self.shown_position()), Document::Replay);
        let game = self.shown_connector().game();
        let board = game.fingerprint().filter(|_| game.started() || document.layout().is_ok());
        let write = move || (save_document(&document, &path), path);
        self.jobs.start(Job::Export, write, move |this, (written, path)| match written {
            Ok(()) => {
                this.reveal(board);
                this.notices.give_feedback(Notice::Saved(path));
            }
            Err(error) => this.notices.give_feedback(Notice::CannotWrite(path, error)),
        });
    }

    /// `copy` puts text on the clipboard, and returns whether there is one. The code of a clean win has its time.
    pub fn copy_code(&mut self, copy: impl FnOnce(&str) -> bool) {
        let Some(board) = self.shown_board() else { return };
        let is_clean_win = self.shown_game().status() == Status::Won && !self.shown_connector().assisted();
        let milliseconds_to_beat =
            (is_clean_win && self.shows_own_game()).then(|| self.connector.elapsed_milliseconds());
        let copied = copy(&share_code::write(&SharedBoard { milliseconds_to_beat, ..board }));
        if copied {
            self.reveal(self.shown_connector().game().fingerprint());
        }
        self.tell_of_copy(
            copied,
            if milliseconds_to_beat.is_some() { Notice::CopiedChallenge } else { Notice::Copied },
        );
    }

    pub fn tell_of_copy(&mut self, copied: bool, notice: Notice) {
        self.notices.give_feedback(if copied { notice } else { Notice::NoClipboard });
    }

    /// Takes the text of any format, or the path of a file as a file manager copies it.
    pub fn paste(&mut self, text: &str) {
        if let Some(path) = copied_path(text) {
            return self.open_file(path);
        }
        let read = match formats::read_pasted(text) {
            // A zero or some dots that were left on the clipboard read as a row of safe cards.
            Ok(Document::Board(board)) if board.layout.bombs() == 0 && !share_code::is_code(text) => {
                Err(Cause::NoBoard.into())
            }
            Err(FormatError { cause: Cause::NotACard { .. } | Cause::NoBombs, .. })
                if !text.trim().contains('\n') =>
            {
                Err(Cause::NoBoard.into())
            }
            read => read,
        };
        self.show_document(read, PathBuf::new());
    }

    /// Waits on another thread for the system's `dialog`, and passes the chosen file to `then`.
    pub fn choose_file(
        &mut self,
        dialog: impl FnOnce() -> Option<PathBuf> + Send + 'static,
        then: fn(&mut Self, PathBuf),
    ) {
        if self.is_doing(Job::Dialog) {
            return;
        }
        let opened = Instant::now();
        let choose = move || (dialog(), opened.elapsed());
        self.jobs.start(Job::Dialog, choose, move |this, (chosen, took)| match chosen {
            Some(path) => then(this, path),
            None if took < QUICKEST_CANCEL => this.notices.give_feedback(Notice::NoFileDialog),
            None => {}
        });
    }

    pub fn stop_choosing_file(&mut self) {
        self.jobs.abandon(Job::Dialog);
    }

    pub(super) fn play_shared_board(&mut self, board: SharedBoard) {
        let challenge = board.milliseconds_to_beat.map(SpecialGame::Challenge);
        let game = Game::prepared(Setup::of_layout(&board.layout), board.layout, board.first, challenge);
        if challenge.is_some() {
            return self.play_special_game(game);
        }
        self.tell_that_the_game_is_kept();
        self.connector.begin(game);
        self.reveal(self.connector.game().fingerprint());
    }

    /// The board on the table with its first card, or `None` until the bombs are placed.
    pub(super) fn shown_board(&self) -> Option<SharedBoard> {
        let game = self.shown_connector().game();
        let layout = game.layout()?;
        let first = match self.watching() {
            Some(watching) => watching.outcome().first_card(layout),
            None => game.dealt_around().or_else(|| first_card(game.moves().iter().copied(), layout)),
        };
        Some(SharedBoard { first, ..layout.clone().into() })
    }
}

/// File managers copy a bare path, a path in quotes, or lines that include a `file:` URI.
fn copied_path(text: &str) -> Option<PathBuf> {
    let Some(uri) = text.lines().find_map(|line| line.trim().strip_prefix("file://")) else {
        let path = PathBuf::from(text.trim().trim_matches(['"', '\'']));
        return (path.is_absolute() && path.is_file()).then_some(path);
    };
    let path = percent_decode_str(uri.strip_prefix("localhost").unwrap_or(uri)).decode_utf8_lossy();
    // A Windows path begins with its drive.
    Some(path.strip_prefix('/').filter(|_| cfg!(windows)).unwrap_or(&path).into())
}
