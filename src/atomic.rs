//! Writing that survives a power cut.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Replaces a file whole or not at all. There is one temporary name, so writers that can meet take a lock.
pub fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // A settings file is often a link into someone's collection of them.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let temporary = path.with_added_extension("flipmine-tmp");
    let write_and_rename = || {
        let mut out = BufWriter::new(File::create(&temporary)?);
        if let (Ok(replaced), true) = (fs::metadata(&path), temporary.is_file()) {
            // Some file systems have no permissions to keep.
            _ = out.get_ref().set_permissions(replaced.permissions());
        }
        write(&mut out)?;
        out.into_inner()?.sync_all()?;
        fs::rename(&temporary, &path)
    };
    write_and_rename().inspect_err(|_| _ = temporary.is_file().then(|| fs::remove_file(&temporary)))?;
    sync_folder_of(&path)
}

pub fn sync_folder_of(path: &Path) -> io::Result<()> {
    match path.parent() {
        Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
        _ => Ok(()),
    }
}
