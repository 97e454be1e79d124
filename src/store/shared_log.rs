//! A file that every running copy adds lines to, and reads the others' lines from.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::files::{self, Problem, VERSION};
use super::lines;
use super::lock::{Lock, LockWait, is_held};

/// What a log's lines add up to.
pub trait Summary: Clone + Default {
    type Line: Serialize + DeserializeOwned;
    const FILE: &str;

    fn is_possible(line: &Self::Line) -> bool;
    fn add(&mut self, line: &Self::Line);
}

pub struct SharedLog<S: Summary> {
    path: PathBuf,
    /// The file up to `read_to`, summed up. The lines themselves are not kept in memory.
    stored: S,
    read_to: u64,
    /// Lines that could not be written yet. Every later save tries them again.
    unsaved: Vec<S::Line>,
}

impl<S: Summary> SharedLog<S> {
    pub fn new(folder: &Path) -> Self {
        Self { path: folder.join(S::FILE), stored: S::default(), read_to: 0, unsaved: Vec::new() }
    }

    pub fn summary(&self) -> S {
        let mut summary = self.stored.clone();
        self.unsaved.iter().for_each(|line| summary.add(line));
        summary
    }

    /// Passes on every sound line of the file.
    pub fn read_all(&self, mut visit: impl FnMut(S::Line)) -> io::Result<()> {
        let accept = |line| S::is_possible(&line).then(|| visit(line)).is_some();
        lines::read(&self.path, VERSION, 0, accept).map(drop).map_err(|_| io::ErrorKind::InvalidData.into())
    }

    /// Reads what has been added since the last time, by any copy. Returns whether there may be anything new.
    pub fn refresh(&mut self, problems: &mut Vec<Problem>) -> bool {
        let read_before = self.read_to;
        if self.path.exists() {
            let lock = Lock::wait_for(&self.path, LockWait::Brief);
            self.catch_up(!lock.as_ref().is_err_and(is_held), problems);
        }
        self.read_to == 0 || self.read_to != read_before
    }

    pub fn is_saved(&self) -> bool {
        self.unsaved.is_empty()
    }

    pub fn add(&mut self, line: S::Line) {
        self.unsaved.push(line);
    }

    pub fn save(&mut self, wait: LockWait, problems: &mut Vec<Problem>) -> io::Result<()> {
        if self.unsaved.is_empty() {
            return Ok(());
        }
        let _lock = Lock::wait_for(&self.path, wait)?;
        if self.catch_up(true, problems) {
            self.read_to = self.append()?;
            self.unsaved.drain(..).for_each(|line| self.stored.add(&line));
        }
        Ok(())
    }

    /// Returns whether the file may be written. While another copy has the lock, a bad line may be one that it is
    /// writing, so the file is repaired only if it `may_repair`.
    fn catch_up(&mut self, may_repair: bool, problems: &mut Vec<Problem>) -> bool {
        let start = self.read_to;
        if start == 0 {
            self.stored = S::default();
        }
        let accept = |line| S::is_possible(&line).then(|| self.stored.add(&line)).is_some();
        let problem = match lines::read(&self.path, VERSION, start, accept) {
            // The file has been mended or edited since, so the place in it means nothing.
            Ok(reading) if start > 0 && (reading.first_bad_line.is_some() || reading.end < start) => {
                self.read_to = 0;
                return self.catch_up(may_repair, problems);
            }
            Ok(reading) => {
                self.read_to = if reading.first_bad_line.is_some() { 0 } else { reading.end };
                reading
                    .first_bad_line
                    .filter(|_| may_repair)
                    .map(|line| files::back_up_and_repair(&self.path, line, |out| self.copy_sound_lines(out)))
            }
            Err(problem) => Some(problem),
        };
        let writable = matches!(problem, None | Some(Problem::Damaged { .. }));
        problems.extend(problem);
        writable
    }

    fn copy_sound_lines(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut written = lines::write_header(out, VERSION);
        self.read_all(|line| {
            if written.is_ok() {
                written = lines::write_line(out, &line);
            }
        })?;
        written
    }

    /// Returns the file's new length.
    fn append(&self) -> io::Result<u64> {
        if std::fs::metadata(&self.path).map_or(0, |file| file.len()) == 0 {
            files::replace(&self.path, |out| lines::write_header(out, VERSION))?;
        }
        let mut text = Vec::new();
        self.unsaved.iter().try_for_each(|line| lines::write_line(&mut text, line))?;
        lines::append(&self.path, &text)
    }
}
