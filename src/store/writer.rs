//! The store as the rest of the game sees it: requests to its thread, and the replies.

use std::cell::Cell;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use formats::replay::Replay;
use minigames::{snake, twenty48};

use super::games::{GamesFile, OrphanedGames};
use super::history::HistoryEdit;
use super::settings::Entry;
use super::settings_file::SettingsFile;
use super::shared_state::Edit;
use super::writer_thread::Files;
use super::{Folders, LedgerEntry, Problem, Record, SavedGames, Settings, Statistics};
use crate::learning::Progress;
use crate::learning::puzzles::PuzzleProgress;
use crate::system::terminal::printable;

/// How long to wait for the final save, so that a hung disk cannot keep the program from ending.
const LONGEST_LAST_SAVE: Duration = Duration::from_secs(20);

#[derive(Default)]
pub struct Request {
    pub games: Option<SavedGames>,
    /// Other copies' games that have been merged into `games`.
    pub adopted: OrphanedGames,
    pub settings: Vec<Entry>,
    pub ledger: Vec<LedgerEntry>,
    pub finished: Vec<(Record, Option<Replay>)>,
    pub twenty48: Option<Edit<twenty48::Game>>,
    pub snake: Option<Edit<snake::Game>>,
    pub learning: Option<Edit<Progress>>,
    pub puzzles: Option<Edit<PuzzleProgress>>,
    pub history_edits: Vec<HistoryEdit>,
    pub wants_statistics: bool,
    /// The reply lists every game, and has the statistics too.
    pub wants_history: bool,
}

impl Request {
    pub fn saves_anything(&self) -> bool {
        self.games.is_some()
            || self.twenty48.is_some()
            || self.snake.is_some()
            || self.learning.is_some()
            || self.puzzles.is_some()
            || !self.settings.is_empty()
            || !self.ledger.is_empty()
            || !self.finished.is_empty()
            || !self.history_edits.is_empty()
    }
}

#[derive(Default)]
pub struct Reply {
    /// The problems that have not been reported before.
    pub problems: Vec<Problem>,
    pub statistics: Option<Statistics>,
    /// Newest first.
    pub history: Option<Vec<Record>>,
}

pub(super) enum Message {
    Hold(Request),
    Serve(Request),
    /// Write everything at once, send the result, and stop the thread.
    LastSave(Sender<Option<NotSaved>>),
}

/// A handle that makes the store's final save from any thread, for use in a panic or a sudden exit.
#[derive(Clone)]
pub struct EmergencySave {
    data_folder: PathBuf,
    messages: Sender<Message>,
    failure: Arc<OnceLock<NotSaved>>,
}

/// Why the last save of a run left something unwritten.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the last changes could not be saved in {}: {cause}", printable(folder))]
pub struct NotSaved {
    pub(super) folder: PathBuf,
    pub(super) cause: io::ErrorKind,
}

impl EmergencySave {
    pub fn save_and_wait(&self) {
        let (done, saved) = mpsc::channel();
        _ = self.messages.send(Message::LastSave(done));
        let failure = match saved.recv_timeout(LONGEST_LAST_SAVE) {
            Ok(failure) => failure,
            Err(RecvTimeoutError::Timeout) => {
                Some(NotSaved { folder: self.data_folder.clone(), cause: io::ErrorKind::TimedOut })
            }
            // Another handle has made the last save already.
            Err(RecvTimeoutError::Disconnected) => None,
        };
        if let Some(failure) = failure {
            _ = self.failure.set(failure);
        }
    }

    /// Why the final save failed, if it did. It is set once [`Self::save_and_wait`] has returned on any handle.
    pub fn failure(&self) -> Option<NotSaved> {
        self.failure.get().cloned()
    }
}

pub struct Store {
    handle: EmergencySave,
    replies: Receiver<Reply>,
    unanswered: Cell<usize>,
}

impl Store {
    /// Reads the settings and the games in progress. Records are not read until they are wanted.
    ///
    /// `on_reply` is called on the store's thread whenever [`Self::try_reply`] has something new.
    pub fn open(
        folders: Folders,
        defaults: Settings,
        most_replay_bytes: u64,
        on_reply: impl Fn() + Send + 'static,
    ) -> io::Result<(Self, Settings, SavedGames, Vec<Problem>)> {
        let mut problems = Vec::new();
        let (settings_file, settings) = SettingsFile::open(&folders.settings, defaults, &mut problems);
        let games_file = GamesFile::open(&folders.data, &mut problems);
        let (games, data_folder) = (games_file.games().clone(), folders.data.clone());
        let files = Files::new(folders, settings_file, games_file, most_replay_bytes, problems.clone());
        let ((messages, incoming), (answers, replies)) = (mpsc::channel(), mpsc::channel());
        let answer = move |reply| {
            _ = answers.send(reply);
            on_reply();
        };
        std::thread::Builder::new().name("store".into()).spawn(move || files.run(&incoming, &answer))?;
        Ok((
            Self {
                handle: EmergencySave { data_folder, messages, failure: Arc::default() },
                replies,
                unanswered: Cell::new(0),
            },
            settings,
            games,
            problems,
        ))
    }

    pub fn data_folder(&self) -> &Path {
        &self.handle.data_folder
    }

    /// Writes the request, with whatever was held before it, and replies.
    pub fn send(&self, request: Request) {
        let sent = self.handle.messages.send(Message::Serve(request)).is_ok();
        self.unanswered.update(|count| count + usize::from(sent));
    }

    /// Hands changes over without writing them yet, so that a [`EmergencySave`] has them.
    pub fn hold(&self, request: Request) {
        _ = self.handle.messages.send(Message::Hold(request));
    }

    pub fn emergency_save(&self) -> EmergencySave {
        self.handle.clone()
    }

    pub fn try_reply(&self) -> Option<Reply> {
        self.replies.try_recv().ok().inspect(|_| self.unanswered.update(|count| count - 1))
    }

    pub fn is_busy(&self) -> bool {
        self.unanswered.get() > 0
    }
}

/// Waits until everything has been written, and the locks are free.
impl Drop for Store {
    fn drop(&mut self) {
        self.emergency_save().save_and_wait();
    }
}
