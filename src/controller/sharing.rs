//! Boards, replays and positions that are opened, pasted or saved.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use formats::{Cause, Document, Format, FormatError, VisiblePosition, format_named_by, share_code};
use percent_encoding::percent_decode_str;

use super::job::{Job, Workers};
use super::{Change, Minesweeper, Notice, Outbox};
use crate::store::{open_document, save_document};

/// A system with no file dialog answers as if one had been cancelled, but sooner than a person could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(300);
/// A disk that does not answer must not keep the program from ending.
const LONGEST_LAST_SAVE: Duration = Duration::from_secs(10);

/// What was read, and from where. The path is empty for the clipboard.
pub type Opened = (Result<Document, FormatError>, PathBuf);

#[derive(Clone, Copy)]
pub enum DialogPurpose {
    Open,
    Save,
}

struct Written {
    outcome: Result<(), FormatError>,
    path: PathBuf,
    /// The fingerprint of the board whose bombs the file shows.
    board: Option<u32>,
}

pub struct Sharing {
    opening: Job<Opened>,
    saving: Job<Written>,
    /// Answers with the chosen file, and how long the dialog was open.
    dialog: Job<(DialogPurpose, Option<PathBuf>, Duration)>,
    outbox: Outbox,
}

impl Sharing {
    pub fn new(outbox: &Outbox, workers: &Workers) -> Self {
        Self { opening: workers.job(), saving: workers.job(), dialog: workers.job(), outbox: outbox.clone() }
    }

    pub fn open_file(&mut self, path: PathBuf) {
        self.opening.start(move || (open_document(&path), path));
    }

    /// The name's extension decides between the board, the whole game and the position.
    pub fn save_file(&mut self, path: PathBuf, mines: &Minesweeper) {
        let wants_position = format_named_by(&path).is_some_and(Format::is_of_a_position);
        let replay = match mines.view.watching() {
            _ if wants_position || mines.view.study().is_some() => None,
            Some(watching) => Some(watching.replay().clone()),
            None => mines.games.play.replay(),
        };
        let document = replay.map_or_else(
            || Document::Position(VisiblePosition::before_any_loss(mines.shown_game())),
            Document::Replay,
        );
        let game = mines.shown_connector().game();
        let board = game.fingerprint().filter(|_| game.started() || document.layout().is_ok());
        self.saving.start(move || Written { outcome: save_document(&document, &path), path, board });
    }

    /// Reads the text of any format at once. The path of a file, as a file manager copies it, is opened as a job.
    pub fn paste(&mut self, text: &str) -> Option<Opened> {
        if let Some(path) = copied_path(text) {
            self.open_file(path);
            return None;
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
        Some((read, PathBuf::new()))
    }

    pub fn is_choosing_file(&self) -> bool {
        self.dialog.is_running()
    }

    /// Waits on another thread for the system's `dialog`.
    pub fn choose_file(
        &mut self,
        purpose: DialogPurpose,
        dialog: impl FnOnce() -> Option<PathBuf> + Send + 'static,
    ) {
        if !self.is_choosing_file() {
            let opened = Instant::now();
            self.dialog.start(move || (purpose, dialog(), opened.elapsed()));
            self.outbox.changed(Change::FileDialog);
        }
    }

    pub fn stop_choosing_file(&mut self) {
        self.dialog.abandon();
        self.outbox.changed(Change::FileDialog);
    }

    /// Opens or saves the file that the dialog has answered with.
    pub fn follow_dialog(&mut self, mines: &Minesweeper) {
        if let Some(answer) = self.dialog.take_answer() {
            self.outbox.changed(Change::FileDialog);
            match answer {
                (DialogPurpose::Open, Some(path), _) => self.open_file(path),
                (DialogPurpose::Save, Some(path), _) => self.save_file(path, mines),
                (_, None, took) if took < QUICKEST_CANCEL => self.outbox.tell(Notice::NoFileDialog),
                (_, None, _) => {}
            }
        }
    }

    pub fn take_opened(&mut self) -> Option<Opened> {
        self.opening.take_answer()
    }

    /// Reports a save that has ended, and returns the fingerprint of the board whose bombs its file shows.
    pub fn take_saved_board(&mut self) -> Option<u32> {
        self.saving.take_answer().and_then(|written| self.tell_of_save(written))
    }

    /// The same, after waiting for the save.
    pub fn wait_for_saved_board(&mut self) -> Option<u32> {
        self.saving.wait_for_answer(LONGEST_LAST_SAVE).and_then(|written| self.tell_of_save(written))
    }

    fn tell_of_save(&self, Written { outcome, path, board }: Written) -> Option<u32> {
        let saved_board = board.filter(|_| outcome.is_ok());
        self.outbox.tell(match outcome {
            Ok(()) => Notice::Saved(path),
            Err(error) => Notice::CannotWrite(path, error),
        });
        saved_board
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
