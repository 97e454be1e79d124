//! Files that hold one value on one line: 2048, Snake, and the progress in the drills.

use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::files::{self, Problem, VERSION};
use super::lines;
use super::lock::{Lock, Patience};
use crate::companions::{snake, twenty48};
use crate::learning::Progress;

pub trait OneLine: Serialize + DeserializeOwned {
    const FILE: &str;

    fn is_possible(&self) -> bool;
    fn keep_best_of(&mut self, other: &Self);
}

macro_rules! one_line {
    ($kind:ty, $file:literal) => {
        impl OneLine for $kind {
            const FILE: &str = $file;

            fn is_possible(&self) -> bool {
                Self::is_possible(self)
            }

            fn keep_best_of(&mut self, other: &Self) {
                Self::keep_best_of(self, other);
            }
        }
    };
}

one_line!(twenty48::Game, "2048.jsonl");
one_line!(snake::Game, "snake.jsonl");
one_line!(Progress, "learning.jsonl");

fn write<T: OneLine>(out: &mut dyn io::Write, value: Option<&T>) -> io::Result<()> {
    lines::write_header(out, VERSION)?;
    value.map_or(Ok(()), |value| lines::write_line(out, value))
}

/// The caller holds the lock. An error means that the file must not be written.
fn read_and_mend<T: OneLine>(path: &Path, problems: &mut Vec<Problem>) -> Result<Option<T>, Problem> {
    let mut saved = None;
    let reading =
        lines::read(path, VERSION, 0, |value: T| value.is_possible() && saved.replace(value).is_none())?;
    match reading.first_bad_line.map(|line| files::set_aside(path, line, |out| write(out, saved.as_ref()))) {
        Some(problem @ Problem::Unreadable { .. }) => return Err(problem),
        problem => problems.extend(problem),
    }
    Ok(saved)
}

pub fn load<T: OneLine>(folder: &Path) -> (Option<T>, Vec<Problem>) {
    let (path, mut problems) = (folder.join(T::FILE), Vec::new());
    let _lock = path.exists().then(|| Lock::wait_for(&path, Patience::Brief));
    let saved = read_and_mend(&path, &mut problems).unwrap_or_else(|problem| {
        problems.push(problem);
        None
    });
    (saved, problems)
}

pub struct OneLineFile<T> {
    path: PathBuf,
    /// Every later save tries it again.
    unsaved: Option<T>,
}

impl<T: OneLine> OneLineFile<T> {
    pub fn new(folder: &Path) -> Self {
        Self { path: folder.join(T::FILE), unsaved: None }
    }

    pub fn change(&mut self, value: Option<T>) {
        self.unsaved = value.or(self.unsaved.take());
    }

    /// Of several running copies, the last to save wins, but the best scores of all are kept.
    pub fn save(&mut self, patience: Patience, problems: &mut Vec<Problem>) -> io::Result<()> {
        let Some(value) = &mut self.unsaved else { return Ok(()) };
        let _lock = Lock::wait_for(&self.path, patience)?;
        match read_and_mend::<T>(&self.path, problems) {
            Ok(stored) => {
                stored.inspect(|stored| value.keep_best_of(stored));
                files::replace(&self.path, |out| write(out, Some(value)))?;
                self.unsaved = None;
            }
            Err(problem) => problems.push(problem),
        }
        Ok(())
    }
}
