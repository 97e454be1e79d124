//! The thread that does all the writing, and the reading of records.

use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use minigames::{snake, twenty48};

use super::games::GamesFile;
use super::history::RecordsFile;
use super::lock::{LockWait, is_held};
use super::replays::ReplayFolder;
use super::settings_file::SettingsFile;
use super::shared_log::SharedLog;
use super::shared_state::SharedStateFile;
use super::writer::Message;
use super::{Folders, Ledger, NotSaved, Problem, Reply, Request};
use crate::learning::Progress;
use crate::learning::puzzles::PuzzleProgress;
use crate::system::atomic::is_open_elsewhere;

/// How soon a file that another copy had locked is tried again.
const RETRY: Duration = Duration::from_millis(500);
/// How many times a file that another program has open is tried before the player is told, or before the program ends.
const QUIET_TRIES: usize = 6;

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
    /// The reason to retry after a save that met these errors.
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

pub struct Files {
    folders: Folders,
    settings: SettingsFile,
    games: GamesFile,
    ledger: SharedLog<Ledger>,
    records: RecordsFile,
    replays: ReplayFolder,
    twenty48: SharedStateFile<twenty48::Game>,
    snake: SharedStateFile<snake::Game>,
    learning: SharedStateFile<Progress>,
    puzzles: SharedStateFile<PuzzleProgress>,
    has_new_records: bool,
    wants_history: bool,
    retry_reason: RetryReason,
    /// The problems to send with the next reply.
    problems: Vec<Problem>,
    reported: Vec<Problem>,
}

impl Files {
    /// The player has been told of the `reported` problems already.
    pub fn new(
        folders: Folders,
        settings: SettingsFile,
        games: GamesFile,
        most_replay_bytes: u64,
        reported: Vec<Problem>,
    ) -> Self {
        Self {
            settings,
            games,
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
            reported,
        }
    }

    pub fn run(mut self, incoming: &Receiver<Message>, answer: &dyn Fn(Reply)) {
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
