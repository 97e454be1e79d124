//! Writing that survives a power cut.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The most symbolic links to follow, which is also Linux's limit.
const MOST_LINKS: usize = 40;

/// Windows' error codes. A rename gets the first if the file that it would replace is open.
const ACCESS_DENIED: i32 = 5;
const SHARING_VIOLATION: i32 = 32;

/// Replaces a file atomically. The temporary file's name is fixed, so concurrent writers must hold a lock.
pub fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let path = follow_links(&std::path::absolute(path)?)?;
    if is_read_only(&path) {
        return Err(ErrorKind::PermissionDenied.into());
    }
    let temporary = path.with_added_extension("flipmine-tmp");
    let write_and_rename = || {
        let mut out = BufWriter::new(File::create(&temporary)?);
        if let (Ok(replaced), true) = (fs::metadata(&path), temporary.is_file()) {
            // Some file systems have no permissions to keep.
            _ = out.get_ref().set_permissions(replaced.permissions());
        }
        write(&mut out)?;
        out.into_inner()?.sync_all()?;
        with_retries(|| fs::rename(&temporary, &path), &[ACCESS_DENIED, SHARING_VIOLATION])
    };
    write_and_rename().inspect_err(|_| _ = temporary.is_file().then(|| fs::remove_file(&temporary)))?;
    sync_folder_of(&path)
}

pub fn open(path: &Path, options: &OpenOptions) -> io::Result<File> {
    with_retries(|| options.open(path), &[SHARING_VIOLATION])
}

/// Retries while Windows refuses a file that another program has open, as a virus scanner does after each change.
/// If that lasts, the error is `ResourceBusy`.
fn with_retries<T>(attempt: impl Fn() -> io::Result<T>, refusals: &[i32]) -> io::Result<T> {
    for _ in 0..20 {
        match attempt() {
            Err(error) if cfg!(windows) && refusals.contains(&error.raw_os_error().unwrap_or(0)) => {
                std::thread::sleep(Duration::from_millis(20));
            }
            outcome => return outcome,
        }
    }
    Err(io::Error::new(ErrorKind::ResourceBusy, "another program has the file open"))
}

pub fn is_open_elsewhere(error: &io::Error) -> bool {
    error.kind() == ErrorKind::ResourceBusy
}

/// A rename would get round a file's own permissions, so they are checked first.
pub fn is_read_only(path: &Path) -> bool {
    let may_not_open = || {
        File::options()
            .append(true)
            .open(path)
            .is_err_and(|error| error.kind() == ErrorKind::PermissionDenied)
    };
    fs::metadata(path).is_ok_and(|file| file.is_file() && (file.permissions().readonly() || may_not_open()))
}

/// Resolves symbolic links, even to a target that does not exist yet. A settings file is often a link into dotfiles.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path.set_file_name(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

pub fn sync_folder_of(path: &Path) -> io::Result<()> {
    match path.parent() {
        Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
        _ => Ok(()),
    }
}
