//! Keeps running copies of the game out of each other's files. A lock ends with its process, however that ends.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

use same_file::Handle;

const POLL: Duration = Duration::from_millis(2);

/// How long to wait for a file that another copy is changing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    /// Other files are waiting their turn, and there will be another try.
    Brief,
    /// The program is ending. A copy that holds a lock this long has hung, so the file is written all the same.
    LastChance,
}

pub struct Lock {
    path: PathBuf,
    file: Handle,
}

impl Lock {
    /// Locks the file that stands guard beside `guarded`. `WouldBlock` means that another copy has it.
    pub fn try_for(guarded: &Path) -> io::Result<Self> {
        let path = guarded.with_extension("lock");
        let create = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            File::options().create(true).append(true).read(true).open(&path)
        };
        // On a read-only disk, a lock file that is there already still works.
        let file = create().or_else(|error| File::open(&path).map_err(|_| error))?;
        match file.try_lock() {
            Ok(()) => Ok(Self { path, file: Handle::from_file(file)? }),
            Err(TryLockError::WouldBlock) => Err(ErrorKind::WouldBlock.into()),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    pub fn wait_for(guarded: &Path, patience: Patience) -> io::Result<Option<Self>> {
        let longest = Duration::from_millis(if patience == Patience::Brief { 30 } else { 1000 });
        let began = Instant::now();
        loop {
            match Self::try_for(guarded) {
                Err(error) if is_held(&error) && began.elapsed() < longest => sleep(POLL),
                Err(error) if is_held(&error) && patience == Patience::LastChance => return Ok(None),
                lock => return lock.map(Some),
            }
        }
    }

    /// Once its file has been deleted, a lock keeps nobody out.
    pub fn still_guards(&self) -> bool {
        Handle::from_path(&self.path).is_ok_and(|file| file == self.file)
    }
}

pub fn is_held(error: &io::Error) -> bool {
    error.kind() == ErrorKind::WouldBlock
}
