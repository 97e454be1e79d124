//! Every game that was finished or abandoned, one line each, shared by all running copies.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use chrono::{DateTime, FixedOffset, NaiveDate, TimeDelta};
use serde::{Deserialize, Serialize};

use super::files::{self, Problem, VERSION};
use super::lock::{Lock, Patience};
use super::{BoardSize, Statistics, lines};
use crate::connector::Snapshot;
use crate::mines::{Deal, Grid, Layout, Occasion, Setup, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// Seconds since 1970, in UTC.
    pub ended: u64,
    pub rows: usize,
    pub cols: usize,
    pub bombs: usize,
    #[serde(with = "crate::formats::spelling::by_name")]
    pub deal: Deal,
    pub won: bool,
    pub assisted: bool,
    pub milliseconds: u64,
    #[serde(rename = "3bv")]
    pub three_bv: usize,
    pub clicks: u32,
    /// The board's, or 0 where the record is from a release that kept none.
    #[serde(default)]
    pub fingerprint: u32,
    /// Another game took its place. If it is brought back and finished, it gets a second record.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub abandoned: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub occasion: Option<Occasion>,
    /// The player's own date, for a daily board.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub played_on: Option<NaiveDate>,
}

impl Record {
    pub fn of(played: &Snapshot, ended: DateTime<FixedOffset>) -> Self {
        let game = &played.game;
        // A game that runs past midnight belongs to the day before.
        let began =
            TimeDelta::from_std(played.elapsed).ok().and_then(|length| ended.checked_sub_signed(length));
        Self {
            ended: ended.timestamp().try_into().unwrap_or(0),
            rows: game.grid().rows(),
            cols: game.grid().cols(),
            bombs: game.setup().bombs(),
            deal: game.setup().deal(),
            won: game.status() == Status::Won,
            assisted: played.assisted,
            milliseconds: played.elapsed.as_millis() as u64,
            three_bv: game.layout().map_or(0, Layout::three_bv),
            clicks: played.clicks,
            fingerprint: game.layout().map_or(0, Layout::fingerprint),
            abandoned: game.status() == Status::Playing,
            occasion: game.occasion(),
            played_on: began
                .map(|time| time.date_naive())
                .filter(|_| matches!(game.occasion(), Some(Occasion::Daily(_)))),
        }
    }

    pub fn is_clean_win(&self) -> bool {
        self.won && !self.assisted
    }

    /// Whether this is the end of that abandoned game, rather than of a retry of it.
    pub(super) fn finishes(&self, earlier: &Self) -> bool {
        earlier.abandoned
            && !self.abandoned
            && (self.fingerprint, self.assisted) == (earlier.fingerprint, earlier.assisted)
    }

    pub fn board(&self) -> BoardSize {
        BoardSize { rows: self.rows, cols: self.cols, bombs: self.bombs }
    }

    fn is_possible(&self) -> bool {
        Grid::new(self.rows, self.cols).and_then(|grid| Setup::new(grid, self.bombs, self.deal)).is_ok()
    }
}

pub struct RecordsFile {
    path: PathBuf,
    /// The file up to `read_to`, summed up. The records themselves are not kept in memory.
    stored: Statistics,
    read_to: u64,
    /// Games that could not be written yet. Every later save tries them again.
    unsaved: Vec<Record>,
}

impl RecordsFile {
    pub fn new(folder: &Path) -> Self {
        Self {
            path: folder.join("records.jsonl"),
            stored: Statistics::default(),
            read_to: 0,
            unsaved: Vec::new(),
        }
    }

    pub fn statistics(&self) -> Statistics {
        let mut statistics = self.stored.clone();
        self.unsaved.iter().for_each(|record| statistics.add(record));
        statistics
    }

    /// Reads what has been added since the last time, by any copy.
    pub fn refresh(&mut self, problems: &mut Vec<Problem>) {
        if self.path.exists() {
            let _lock = Lock::wait_for(&self.path, Patience::Brief);
            self.catch_up(problems);
        }
    }

    pub fn is_saved(&self) -> bool {
        self.unsaved.is_empty()
    }

    pub fn add(&mut self, record: Record) {
        self.unsaved.push(record);
    }

    pub fn save(&mut self, patience: Patience, problems: &mut Vec<Problem>) -> io::Result<()> {
        if self.unsaved.is_empty() {
            return Ok(());
        }
        let _lock = Lock::wait_for(&self.path, patience)?;
        if self.catch_up(problems) {
            self.read_to = self.append()?;
            self.unsaved.drain(..).for_each(|record| self.stored.add(&record));
        }
        Ok(())
    }

    /// Returns whether the file may be written.
    fn catch_up(&mut self, problems: &mut Vec<Problem>) -> bool {
        let start = self.read_to;
        if start == 0 {
            self.stored = Statistics::default();
        }
        let accept = |record: Record| record.is_possible().then(|| self.stored.add(&record)).is_some();
        let problem = match lines::read(&self.path, VERSION, start, accept) {
            // The file has been mended or edited since, so the place in it means nothing.
            Ok(reading) if start > 0 && (reading.first_bad_line.is_some() || reading.end < start) => {
                self.read_to = 0;
                return self.catch_up(problems);
            }
            Ok(reading) => {
                self.read_to = if reading.first_bad_line.is_some() { 0 } else { reading.end };
                reading
                    .first_bad_line
                    .map(|line| files::set_aside(&self.path, line, |out| self.copy_sound_lines(out)))
            }
            Err(problem) => Some(problem),
        };
        let writable = matches!(problem, None | Some(Problem::Damaged { .. }));
        problems.extend(problem);
        writable
    }

    fn copy_sound_lines(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut written = lines::write_header(out, VERSION);
        let copy = |record: Record| {
            if written.is_ok() && record.is_possible() {
                written = lines::write_line(out, &record);
            }
            true
        };
        lines::read(&self.path, VERSION, 0, copy).map_err(|_| io::ErrorKind::InvalidData)?;
        written
    }

    /// Returns the file's new length.
    fn append(&self) -> io::Result<u64> {
        if std::fs::metadata(&self.path).map_or(0, |file| file.len()) == 0 {
            files::replace(&self.path, |out| lines::write_header(out, VERSION))?;
        }
        let mut text = Vec::new();
        self.unsaved.iter().try_for_each(|record| lines::write_line(&mut text, record))?;
        lines::append(&self.path, &text)
    }
}
