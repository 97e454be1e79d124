//! Small files that every running copy rewrites whole: 2048, Snake, and the progress in the drills and puzzles.
//! A copy merges in only what it has changed, so it never undoes another's play.

use std::io;
use std::path::{Path, PathBuf};

use minigames::{snake, twenty48};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::files::{self, Problem};
use super::lines;
use super::lock::{Lock, LockWait, is_held};
use crate::learning::Progress;
use crate::learning::puzzles::PuzzleProgress;

pub trait SharedState: Clone + Serialize + DeserializeOwned {
    const FILE: &str;
    const VERSION: u64;

    fn is_possible(&self) -> bool;
    /// What a copy starts with, given the file's lines.
    fn resume(stored: &[Self]) -> Option<Self>;
    /// Applies a copy's step from `before` to `now` to the file's lines.
    fn merge(stored: &mut Vec<Self>, before: Option<&Self>, now: &Self);
}

/// A value to save, and what this copy had read from the file at first.
pub struct Edit<T> {
    pub loaded: Option<T>,
    pub now: T,
}

/// The file has a line for each unfinished game, so copies that play at once keep one each.
macro_rules! share_games {
    ($kind:ty, $file:literal) => {
        impl SharedState for $kind {
            const FILE: &str = $file;
            const VERSION: u64 = 2;

            fn is_possible(&self) -> bool {
                Self::is_possible(self)
            }

            fn resume(stored: &[Self]) -> Option<Self> {
                let mut game = stored.iter().max_by_key(|game| game.score_at_stake())?.clone();
                stored.iter().for_each(|other| game.keep_best_of(other));
                Some(game)
            }

            fn merge(stored: &mut Vec<Self>, before: Option<&Self>, now: &Self) {
                let mut now = now.clone();
                stored.iter().for_each(|other| now.keep_best_of(other));
                // Two lines are one game if they are saved alike, given the same best score.
                let saved_form = |game: &Self| {
                    let mut game = game.clone();
                    game.keep_best_of(&now);
                    serde_json::to_string(&game).ok()
                };
                let own = before.and_then(saved_form);
                stored.retain(|game| game.score_at_stake() > 0 && saved_form(game) != own);
                stored.push(now);
            }
        }
    };
}

share_games!(twenty48::Game, "2048.jsonl");
share_games!(snake::Game, "snake.jsonl");

/// The file has one line, to which each copy adds its own changes.
macro_rules! share_sums {
    ($kind:ty, $file:literal) => {
        impl SharedState for $kind {
            const FILE: &str = $file;
            const VERSION: u64 = 1;

            fn is_possible(&self) -> bool {
                Self::is_possible(self)
            }

            fn resume(stored: &[Self]) -> Option<Self> {
                stored.last().cloned()
            }

            fn merge(stored: &mut Vec<Self>, before: Option<&Self>, now: &Self) {
                let none = Self::default();
                let merged = stored.last().map(|theirs| theirs.with_changes(before.unwrap_or(&none), now));
                *stored = vec![merged.unwrap_or_else(|| now.clone())];
            }
        }
    };
}

share_sums!(Progress, "learning.jsonl");
share_sums!(PuzzleProgress, "puzzles.jsonl");

/// Each line is written twice, so that one bad byte cannot cost all that the file holds.
fn write<T: SharedState>(out: &mut dyn io::Write, values: &[T]) -> io::Result<()> {
    lines::write_header(out, T::VERSION)?;
    values.iter().flat_map(|value| [value; 2]).try_for_each(|value| lines::write_line(out, value))
}

/// `may_repair` is false while another copy holds the lock, since a bad line may be one that it is still writing.
/// An error means that the file must not be written.
fn read_and_mend<T: SharedState>(
    path: &Path,
    may_repair: bool,
    problems: &mut Vec<Problem>,
) -> Result<Vec<T>, Problem> {
    let mut stored = Vec::new();
    let reading = lines::read(path, T::VERSION, 0, |value: T| {
        value.is_possible().then(|| stored.push(value)).is_some()
    })?;
    stored.dedup_by_key(|value| serde_json::to_string(value).ok());
    match reading
        .first_bad_line
        .filter(|_| may_repair)
        .map(|line| files::back_up_and_repair(path, line, |out| write(out, &stored)))
    {
        Some(problem @ Problem::Unreadable { .. }) => return Err(problem),
        problem => problems.extend(problem),
    }
    Ok(stored)
}

pub fn load<T: SharedState>(folder: &Path) -> (Option<T>, Vec<Problem>) {
    let (path, mut problems) = (folder.join(T::FILE), Vec::new());
    let lock = path.exists().then(|| Lock::wait_for(&path, LockWait::Brief));
    let may_repair = !matches!(&lock, Some(Err(error)) if is_held(error));
    let stored = read_and_mend(&path, may_repair, &mut problems).unwrap_or_else(|problem| {
        problems.push(problem);
        Vec::new()
    });
    (T::resume(&stored), problems)
}

pub struct SharedStateFile<T> {
    path: PathBuf,
    /// What this copy saved last.
    saved: Option<T>,
    /// Every later save tries it again.
    unsaved: Option<Edit<T>>,
}

impl<T: SharedState> SharedStateFile<T> {
    pub fn new(folder: &Path) -> Self {
        Self { path: folder.join(T::FILE), saved: None, unsaved: None }
    }

    pub fn change(&mut self, edit: Option<Edit<T>>) {
        self.unsaved = edit.or(self.unsaved.take());
    }

    /// Another copy may have resumed this copy's game and then begun a new one over it, so the last save puts it back.
    pub fn save_again(&mut self) {
        self.unsaved = self.unsaved.take().or(self.saved.clone().map(|now| Edit { loaded: None, now }));
    }

    pub fn save(&mut self, wait: LockWait, problems: &mut Vec<Problem>) -> io::Result<()> {
        let Some(Edit { loaded, now }) = &self.unsaved else { return Ok(()) };
        let _lock = Lock::wait_for(&self.path, wait)?;
        let mut stored = read_and_mend::<T>(&self.path, true, problems).map_err(|problem| {
            problems.push(problem);
            files::not_ours_to_write()
        })?;
        let before = serde_json::to_string(&stored)?;
        T::merge(&mut stored, self.saved.as_ref().or(loaded.as_ref()), now);
        if serde_json::to_string(&stored)? != before {
            files::replace(&self.path, |out| write(out, &stored))?;
        }
        self.saved = self.unsaved.take().map(|edit| edit.now);
        Ok(())
    }
}
