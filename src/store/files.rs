//! Locks, and what can go wrong with a file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use crate::atomic::{replace, sync_folder_of};

/// The format version of every file that this release writes.
pub const VERSION: u64 = 1;

/// Something that the player should be told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    /// Some lines could not be read, first of all `line`. The rest is in use, and the file as it was is `kept_as`.
    Damaged {
        file: PathBuf,
        line: usize,
        kept_as: PathBuf,
        /// What the line could have said, for a file that people edit.
        expected: Option<String>,
    },
    /// A later release wrote the file, so it is neither read nor written.
    Newer {
        file: PathBuf,
    },
    /// The file cannot be read or set aside, so it is not written either.
    Unreadable {
        file: PathBuf,
    },
    CannotSave {
        folder: PathBuf,
        cause: io::ErrorKind,
    },
}

/// Opens a file to lock. Locks end with the process, however it ends.
pub fn lock_file(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::options().create(true).append(true).read(true).open(path)
}

/// Keeps other copies of the game from changing `path` until the result is dropped.
pub fn lock_for(path: &Path) -> io::Result<File> {
    let file = lock_file(&path.with_extension("lock"))?;
    file.lock()?;
    Ok(file)
}

/// Copies a damaged file to a name that is not taken, then writes what could be read in its place.
pub fn set_aside(
    path: &Path,
    line: usize,
    write_rest: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Problem {
    let mend = || {
        let mut names = (1..).map(|number| path.with_added_extension(format!("damaged-{number}")));
        let kept_as = names.find(|name| !name.exists()).unwrap_or_default();
        replace(&kept_as, |out| io::copy(&mut File::open(path)?, out).map(drop))?;
        replace(path, write_rest).map(|()| kept_as)
    };
    match mend() {
        Ok(kept_as) => Problem::Damaged { file: path.into(), line, kept_as, expected: None },
        Err(_) => Problem::Unreadable { file: path.into() },
    }
}

/// Opens a file that need not exist yet.
pub fn open(path: &Path) -> io::Result<Option<File>> {
    match File::open(path) {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
            Ok(None)
        }
        opened => opened.map(Some),
    }
}
