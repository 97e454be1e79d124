//! The problems that a stored file can have, and helpers to open a file or back up a damaged one.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::system::atomic;
pub use crate::system::atomic::{is_read_only, replace, sync_folder_of};

/// The format version of the settings, the records and the ledger.
pub const VERSION: u64 = 1;

/// Something that the player should be told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    /// Some lines could not be read, the first being `line`. The rest are in use, and the original is at `kept_as`.
    Damaged {
        file: PathBuf,
        line: usize,
        kept_as: PathBuf,
        /// What a valid line would look like, for a file that people edit.
        expected: Option<String>,
    },
    /// A line is well formed, but this release does not know its key or value. It stays in the file.
    NotUnderstood {
        file: PathBuf,
        line: usize,
        expected: String,
    },
    /// The file's permissions say that it is not to be changed.
    ReadOnly {
        file: PathBuf,
    },
    /// A later release wrote the file, so it is neither read nor written.
    Newer {
        file: PathBuf,
    },
    /// The file cannot be read, or is damaged and cannot be backed up, so it is not written either.
    Unreadable {
        file: PathBuf,
    },
    CannotSave {
        folder: PathBuf,
        cause: io::ErrorKind,
    },
}

/// Copies a file to `NAME.damaged-N`, and returns that path.
pub fn back_up(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..).map(|number| path.with_added_extension(format!("damaged-{number}")));
    let kept_as = names.find(|name| !name.exists()).unwrap_or_default();
    replace(&kept_as, |out| io::copy(&mut File::open(path)?, out).map(drop)).map(|()| kept_as)
}

/// Backs up a damaged file, then replaces it with what `write_rest` writes.
pub fn back_up_and_repair(
    path: &Path,
    line: usize,
    write_rest: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Problem {
    if is_read_only(path) {
        return Problem::Unreadable { file: path.into() };
    }
    match back_up(path).and_then(|kept_as| replace(path, write_rest).map(|()| kept_as)) {
        Ok(kept_as) => Problem::Damaged { file: path.into(), line, kept_as, expected: None },
        Err(_) => Problem::Unreadable { file: path.into() },
    }
}

/// Opens a file that need not exist yet.
pub fn open(path: &Path) -> io::Result<Option<File>> {
    match atomic::open(path, File::options().read(true)) {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
            Ok(None)
        }
        opened => opened.map(Some),
    }
}

/// The failure to save into a file that is left as it is, because it cannot be read or a newer Flipmine wrote it.
pub fn not_ours_to_write() -> io::Error {
    io::ErrorKind::InvalidData.into()
}
