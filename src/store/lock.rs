//! File locks between running copies of the game. A lock is released when its process ends, even in a crash.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

use same_file::Handle;

const POLL: Duration = Duration::from_millis(2);

/// How long to wait for a file that another copy is changing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LockWait {
    /// Give up quickly, since other files are waiting to be saved and this one will be retried.
    Brief,
    /// The program is ending. A copy that holds a lock this long has hung, so the file is written all the same.
    LastChance,
}

pub struct Lock {
    path: PathBuf,
    file: Handle,
}

impl Lock {
    /// Locks the `.lock` file beside `guarded`. `WouldBlock` means that another copy holds it.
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

    pub fn wait_for(guarded: &Path, wait: LockWait) -> io::Result<Option<Self>> {
        let longest = Duration::from_millis(if wait == LockWait::Brief { 30 } else { 1000 });
        let began = Instant::now();
        loop {
            match Self::try_for(guarded) {
                Err(error) if is_held(&error) && began.elapsed() < longest => sleep(POLL),
                Err(error) if is_held(&error) && wait == LockWait::LastChance => return Ok(None),
                lock => return lock.map(Some),
            }
        }
    }

    /// Whether the lock file is still at its path. If it was deleted, another copy can lock a new one.
    pub fn still_guards(&self) -> bool {
        Handle::from_path(&self.path).is_ok_and(|file| file == self.file)
    }
}

pub fn is_held(error: &io::Error) -> bool {
    error.kind() == ErrorKind::WouldBlock
}
