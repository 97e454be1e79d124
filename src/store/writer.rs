//! The thread that does all the writing, and the reading of records.

use std::cell::Cell;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

use super::companions::CompanionFile;
use super::games::GamesFile;
use super::records::RecordsFile;
use super::replays::ReplayFolder;
use super::settings::Entry;
use super::settings_file::SettingsFile;
use super::{Place, Problem, Record, SavedGames, Settings, Statistics};
use crate::replay::Replay;
use crate::{snake, twenty48};

#[derive(Default)]
pub struct Request {
    pub games: Option<SavedGames>,
    pub settings: Vec<Entry>,
    pub finished: Vec<(Record, Option<Replay>)>,
    pub twenty48: Option<twenty48::Game>,
    pub snake: Option<snake::Game>,
    pub wants_statistics: bool,
}

impl Request {
    pub fn saves_anything(&self) -> bool {
        self.games.is_some()
            || self.twenty48.is_some()
            || self.snake.is_some()
            || !self.settings.is_empty()
            || !self.finished.is_empty()
    }
}

#[derive(Default)]
pub struct Reply {
    /// Only what has not been reported before.
    pub problems: Vec<Problem>,
    pub statistics: Option<Statistics>,
}

pub struct Store {
    data_folder: PathBuf,
    requests: Option<Sender<Request>>,
    replies: Receiver<Reply>,
    unanswered: Cell<usize>,
    thread: Option<JoinHandle<()>>,
}

impl Store {
    /// Reads the settings and the games in progress. Records are not read until they are wanted.
    pub fn open(place: Place, defaults: Settings) -> io::Result<(Self, Settings, SavedGames, Vec<Problem>)> {
        let mut problems = Vec::new();
        let (settings_file, settings) = SettingsFile::open(&place.settings, defaults, &mut problems);
        let (games_file, games) = GamesFile::open(&place.data, &mut problems);
        let records = RecordsFile::new(&place.data);
        let data_folder = place.data.clone();
        let mut files = Files {
            replays: ReplayFolder::new(&place.data),
            twenty48: CompanionFile::new(&place.data),
            snake: CompanionFile::new(&place.data),
            place,
            settings: settings_file,
            games: games_file,
            unsaved_games: None,
            records,
            reported: problems.clone(),
        };
        let ((requests, incoming), (answers, replies)) = (mpsc::channel::<Request>(), mpsc::channel());
        let thread = std::thread::Builder::new().name("store".into()).spawn(move || {
            while let Ok(first) = incoming.recv() {
                let mut batch: Vec<Request> = [first].into_iter().chain(incoming.try_iter()).collect();
                // On a slow disk requests queue up, and only the latest games matter.
                batch
                    .iter_mut()
                    .rev()
                    .filter(|request| request.games.is_some())
                    .skip(1)
                    .for_each(|stale| stale.games = None);
                batch.into_iter().for_each(|request| _ = answers.send(files.serve(request)));
            }
            // The last chance for whatever could not be written earlier.
            files.serve(Request::default());
        })?;
        Ok((
            Self {
                data_folder,
                requests: Some(requests),
                replies,
                unanswered: Cell::new(0),
                thread: Some(thread),
            },
            settings,
            games,
            problems,
        ))
    }

    pub fn data_folder(&self) -> &Path {
        &self.data_folder
    }

    pub fn send(&self, request: Request) {
        let sent = self.requests.as_ref().is_some_and(|requests| requests.send(request).is_ok());
        self.unanswered.update(|count| count + usize::from(sent));
    }

    pub fn try_reply(&self) -> Option<Reply> {
        self.replies.try_recv().ok().inspect(|_| self.unanswered.update(|count| count - 1))
    }

    pub fn is_busy(&self) -> bool {
        self.unanswered.get() > 0
    }
}

/// Waits until everything that was sent has been written.
impl Drop for Store {
    fn drop(&mut self) {
        self.requests.take();
        self.thread.take().map(JoinHandle::join);
    }
}

struct Files {
    place: Place,
    settings: SettingsFile,
    games: Option<GamesFile>,
    unsaved_games: Option<SavedGames>,
    records: RecordsFile,
    replays: ReplayFolder,
    twenty48: CompanionFile<twenty48::Game>,
    snake: CompanionFile<snake::Game>,
    reported: Vec<Problem>,
}

impl Files {
    fn serve(&mut self, request: Request) -> Reply {
        let mut problems = Vec::new();
        let wants_statistics = request.wants_statistics || !request.finished.is_empty();
        if wants_statistics {
            self.records.refresh(&mut problems);
        }
        let any_finished = !request.finished.is_empty();
        for (record, replay) in request.finished {
            self.records.add(record);
            replay.into_iter().for_each(|replay| self.replays.add(record, replay));
        }
        self.settings.change(request.settings);
        // The record goes first: a cut between the two then repeats the end of a game rather than losing it.
        let records = self.records.save(&mut problems).and(self.replays.save());
        // Statistics that are not the file's would make its best times look like strays.
        if any_finished && self.records.is_saved() {
            self.replays.prune(&self.records.statistics());
        }
        self.unsaved_games = request.games.or(self.unsaved_games.take());
        let games = self.save_games(&mut problems);
        let games = games
            .and(self.twenty48.save(request.twenty48, &mut problems))
            .and(self.snake.save(request.snake, &mut problems));
        let settings = self.settings.save(&mut problems);
        for (folder, outcome) in [(&self.place.data, records.and(games)), (&self.place.settings, settings)] {
            problems.extend(
                outcome
                    .err()
                    .map(|error| Problem::CannotSave { folder: folder.clone(), cause: error.kind() }),
            );
        }
        problems.retain(|problem| self.is_news(problem));
        Reply { problems, statistics: wants_statistics.then(|| self.records.statistics()) }
    }

    fn save_games(&mut self, problems: &mut Vec<Problem>) -> io::Result<()> {
        if let Some(games) = &self.unsaved_games {
            self.games.as_mut().ok_or(io::ErrorKind::Other)?.save(games, problems)?;
        }
        self.unsaved_games = None;
        Ok(())
    }

    fn is_news(&mut self, problem: &Problem) -> bool {
        let cannot_save = |problem: &Problem| matches!(problem, Problem::CannotSave { .. });
        let news =
            !self.reported.iter().any(|told| told == problem || (cannot_save(told) && cannot_save(problem)));
        self.reported.extend(news.then(|| problem.clone()));
        news
    }
}
