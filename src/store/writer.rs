//! The thread that does all the writing, and the reading of records.

use std::cell::Cell;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use formats::replay::Replay;
use minigames::{snake, twenty48};

use super::games::{GamesFile, OrphanedGames};
use super::history::{HistoryEdit, RecordsFile};
use super::lock::{LockWait, is_held};
use super::replays::ReplayFolder;
use super::settings::Entry;
use super::settings_file::SettingsFile;
use super::shared_log::SharedLog;
use super::shared_state::{Edit, SharedStateFile};
use super::{Folders, Ledger, LedgerEntry, Problem, Record, SavedGames, Settings, Statistics};
use crate::learning::Progress;
use crate::learning::puzzles::Standing;
use crate::system::atomic::is_open_elsewhere;
use crate::system::terminal::printable;

/// How soon a file that another copy had locked is tried again.
const RETRY: Duration = Duration::from_millis(500);
/// How many times a file that another program has open is tried before the player is told, or before the program ends.
const QUIET_TRIES: usize = 6;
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
    pub puzzles: Option<Edit<Standing>>,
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

enum Message {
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
    folder: PathBuf,
    cause: io::ErrorKind,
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
        let files = Files {
            settings: settings_file,
            games: games_file,
            ledger: SharedLog::new(&folders.data),
            records: RecordsFile::new(&folders.data),
            replays: ReplayFolder::new(&folders.data, most_replay_bytes),
            twenty48: SharedStateFile::new(&folders.data),
            snake: SharedStateFile::new(&folders.data),
            learning: SharedStateFile::new(&folders.data),
            puzzles: SharedStateFile::new(&folders.data),
            folders,
            has_new_records: false,
            wants_history: false,
            retry_reason: RetryReason::None,
            problems: Vec::new(),
            reported: problems.clone(),
        };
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

/// A temporary reason why the latest save left a file unwritten. Unless it is `None`, the save is retried on a timer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum RetryReason {
    None,
    /// Another copy of the game has the file's lock.
    Locked,
    /// Another program has had the file open during this many saves in a row.
    OpenElsewhere {
        tries: usize,
    },
}

impl RetryReason {
    /// The holdup after one more save, which met these errors.
    fn after<'a>(self, mut errors: impl Iterator<Item = &'a io::Error> + Clone) -> Self {
        if errors.clone().any(is_open_elsewhere) {
            let earlier = if let Self::OpenElsewhere { tries } = self { tries } else { 0 };
            Self::OpenElsewhere { tries: earlier + 1 }
        } else if errors.any(is_held) {
            Self::Locked
        } else {
            Self::None
        }
    }

    /// Whether to report the error. A held lock is never reported, and a file that stays open elsewhere only once.
    fn is_worth_telling(self, error: &io::Error) -> bool {
        if is_open_elsewhere(error) {
            self == Self::OpenElsewhere { tries: QUIET_TRIES }
        } else {
            !is_held(error)
        }
    }
}

struct Files {
    folders: Folders,
    settings: SettingsFile,
    games: GamesFile,
    ledger: SharedLog<Ledger>,
    records: RecordsFile,
    replays: ReplayFolder,
    twenty48: SharedStateFile<twenty48::Game>,
    snake: SharedStateFile<snake::Game>,
    learning: SharedStateFile<Progress>,
    puzzles: SharedStateFile<Standing>,
    has_new_records: bool,
    wants_history: bool,
    retry_reason: RetryReason,
    /// The problems to send with the next reply.
    problems: Vec<Problem>,
    reported: Vec<Problem>,
}

impl Files {
    fn run(mut self, incoming: &Receiver<Message>, answer: &dyn Fn(Reply)) {
        loop {
            let wait = if self.retry_reason == RetryReason::None { Duration::MAX } else { RETRY };
            let first = match incoming.recv_timeout(wait) {
                Err(RecvTimeoutError::Disconnected) => return,
                message => message.ok(),
            };
            // On a slow disk requests queue up, and one write serves them all.
            let (mut wanted_statistics, mut last_save) = (Vec::new(), None);
            let is_retry = first.is_none();
            for message in first.into_iter().chain(incoming.try_iter()) {
                match message {
                    Message::Hold(request) => self.take_in(request),
                    Message::Serve(request) => {
                        wanted_statistics.push(request.wants_statistics);
                        self.take_in(request);
                    }
                    Message::LastSave(done) => last_save = Some(done),
                }
            }
            if let Some(done) = last_save {
                _ = done.send(self.close());
                return;
            }
            if is_retry || !wanted_statistics.is_empty() {
                self.serve(&wanted_statistics, answer);
            }
        }
    }

    /// Saves for the last time, and frees the locks.
    fn close(mut self) -> Option<NotSaved> {
        self.twenty48.save_again();
        self.snake.save_again();
        let mut failure = None;
        for _ in 0..QUIET_TRIES {
            failure = self.save(LockWait::LastChance);
            if !matches!(self.retry_reason, RetryReason::OpenElsewhere { .. }) {
                break;
            }
        }
        failure
    }

    fn take_in(&mut self, request: Request) {
        self.has_new_records |= !request.finished.is_empty();
        request.ledger.into_iter().for_each(|entry| self.ledger.add(entry));
        for (record, replay) in request.finished {
            self.records.log.add(record);
            if let Some(replay) = replay {
                self.replays.add(record, replay);
            }
        }
        self.records.edit(request.history_edits);
        self.wants_history |= request.wants_history;
        if let Some(games) = request.games {
            self.games.change(games);
        }
        self.games.adopt(request.adopted);
        self.settings.change(request.settings);
        self.twenty48.change(request.twenty48);
        self.snake.change(request.snake);
        self.learning.change(request.learning);
        self.puzzles.change(request.puzzles);
    }

    /// Saves, and replies once for each entry of `wanted_statistics`.
    fn serve(&mut self, wanted_statistics: &[bool], answer: &dyn Fn(Reply)) {
        let with_statistics = self.has_new_records || self.wants_history || wanted_statistics.contains(&true);
        if with_statistics {
            self.records.log.refresh(&mut self.problems);
        }
        self.save(LockWait::Brief);
        for _ in wanted_statistics {
            let mut problems = std::mem::take(&mut self.problems);
            problems.retain(|problem| self.is_news(problem));
            let history = std::mem::take(&mut self.wants_history).then(|| self.records.games());
            answer(Reply {
                problems,
                statistics: with_statistics.then(|| self.records.log.summary()),
                history,
            });
        }
    }

    fn save(&mut self, wait: LockWait) -> Option<NotSaved> {
        let (problems, Folders { data, settings, .. }) = (&mut self.problems, &self.folders);
        // Records are saved before games, so a power cut in between repeats the end of a game rather than losing it.
        let outcomes = [
            (data, self.records.log.save(wait, problems)),
            (data, self.ledger.save(wait, problems)),
            (data, self.replays.save()),
            (data, self.records.save_edits(wait, problems).map(|deleted| self.replays.delete(&deleted))),
            (data, self.games.save(problems)),
            (data, self.twenty48.save(wait, problems)),
            (data, self.snake.save(wait, problems)),
            (data, self.learning.save(wait, problems)),
            (data, self.puzzles.save(wait, problems)),
            (settings, self.settings.save(wait, problems)),
        ];
        let errors = outcomes.iter().filter_map(|(folder, outcome)| Some((*folder, outcome.as_ref().err()?)));
        self.retry_reason = self.retry_reason.after(errors.clone().map(|(_, error)| error));
        let failure = errors
            .clone()
            .next()
            .map(|(folder, error)| NotSaved { folder: folder.clone(), cause: error.kind() });
        if failure.is_none() {
            // Saving works again, so a later failure should be reported afresh.
            self.reported.retain(|told| !matches!(told, Problem::CannotSave { .. }));
        }
        for (folder, error) in errors.filter(|(_, error)| self.retry_reason.is_worth_telling(error)) {
            problems.push(Problem::CannotSave { folder: folder.clone(), cause: error.kind() });
        }
        if std::mem::take(&mut self.has_new_records) && self.records.log.is_saved() {
            self.replays.prune(&self.records.log);
        }
        failure
    }

    fn is_news(&mut self, problem: &Problem) -> bool {
        let cannot_save = |problem: &Problem| matches!(problem, Problem::CannotSave { .. });
        let news =
            !self.reported.iter().any(|told| told == problem || (cannot_save(told) && cannot_save(problem)));
        self.reported.extend(news.then(|| problem.clone()));
        news
    }
}

#[cfg(test)]
mod tests {
    use std::io::ErrorKind::{ResourceBusy, StorageFull, WouldBlock};

    use super::*;

    #[test]
    fn a_file_that_stays_open_is_told_of_once_and_a_lock_never() {
        let [open, locked, full] = [ResourceBusy, WouldBlock, StorageFull].map(io::Error::from);
        let (mut retry_reason, mut told_at) = (RetryReason::None, Vec::new());
        for save in 1..=10 {
            retry_reason = retry_reason.after([&locked, &open, &full].into_iter());
            assert!(!retry_reason.is_worth_telling(&locked) && retry_reason.is_worth_telling(&full));
            told_at.extend(retry_reason.is_worth_telling(&open).then_some(save));
        }
        assert_eq!(told_at, [6]);
        assert_eq!(retry_reason.after([&locked].into_iter()), RetryReason::Locked);
        assert_eq!(retry_reason.after([&full].into_iter()), RetryReason::None);
    }
}
