//! A file that every running copy adds lines to, and reads the others' lines from.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::files::{self, Problem, VERSION};
use super::lines;
use super::lock::{Lock, LockWait, is_held};

/// How many of the last bytes read are remembered, to notice that another copy has rewritten the file.
const TAIL_BYTES: u64 = 256;

/// What a log's lines add up to.
pub trait Summary: Clone + Default {
    type Line: Clone + Serialize + DeserializeOwned;
    const FILE: &str;

    fn is_possible(line: &Self::Line) -> bool;
    fn add(&mut self, line: &Self::Line);
}

pub struct SharedLog<S: Summary> {
    path: PathBuf,
    /// The file up to `read_to`, summed up. The lines themselves are not kept in memory.
    stored: S,
    read_to: u64,
    /// The bytes before `read_to`. If they change, the file has been rewritten.
    tail: Vec<u8>,
    /// Lines that could not be written yet. Every later save tries them again.
    unsaved: Vec<S::Line>,
}

impl<S: Summary> SharedLog<S> {
    pub fn new(folder: &Path) -> Self {
        Self {
            path: folder.join(S::FILE),
            stored: S::default(),
            read_to: 0,
            tail: Vec::new(),
            unsaved: Vec::new(),
        }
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

    /// Every line that can be read, and those that are not written yet.
    pub fn lines(&self) -> Vec<S::Line> {
        let mut lines = Vec::new();
        _ = self.read_all(|line| lines.push(line));
        lines.extend(self.unsaved.iter().cloned());
        lines
    }

    /// Replaces the file with what `edit` makes of its lines.
    pub fn rewrite(
        &mut self,
        wait: LockWait,
        problems: &mut Vec<Problem>,
        edit: impl FnOnce(&mut Vec<S::Line>),
    ) -> io::Result<()> {
        let (_lock, mut kept) = (Lock::wait_for(&self.path, wait)?, Vec::new());
        if !self.catch_up(true, problems) || files::is_read_only(&self.path) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        self.read_all(|line| kept.push(line))?;
        edit(&mut kept);
        files::replace(&self.path, |out| {
            lines::write_header(out, VERSION)?;
            kept.iter().try_for_each(|line| lines::write_line(out, line))
        })?;
        self.read_to = 0;
        self.catch_up(true, problems);
        Ok(())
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
        if !self.catch_up(true, problems) {
            return Err(files::not_ours_to_write());
        }
        self.mark_read(self.append()?);
        self.unsaved.drain(..).for_each(|line| self.stored.add(&line));
        Ok(())
    }

    /// Returns whether the file may be written. While another copy has the lock, a bad line may be one that it is
    /// writing, so the file is repaired only if it `may_repair`.
    fn catch_up(&mut self, may_repair: bool, problems: &mut Vec<Problem>) -> bool {
        let start = if self.read_tail().is_ok_and(|tail| tail == self.tail) { self.read_to } else { 0 };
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
                self.mark_read(if reading.first_bad_line.is_some() { 0 } else { reading.end });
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

    fn mark_read(&mut self, end: u64) {
        self.read_to = end;
        self.tail = self.read_tail().unwrap_or_default();
    }

    fn read_tail(&self) -> io::Result<Vec<u8>> {
        let (mut file, mut tail) = (File::open(&self.path)?, vec![0; self.read_to.min(TAIL_BYTES) as usize]);
        file.seek(SeekFrom::Start(self.read_to - tail.len() as u64))?;
        file.read_exact(&mut tail).map(|()| tail)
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
