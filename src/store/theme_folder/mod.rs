//! A theme's folder or zip: its `theme.toml`, and the files beside it. The markup's `Look` defines what the keys mean.

pub mod archive;
mod error;
mod files;
mod manifest;

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

pub use self::error::{ThemeError, ThemeErrorKind};
pub use self::files::ThemeFiles;
pub use self::manifest::Manifest;

pub const MANIFEST: &str = "theme.toml";
pub const VERSION: i64 = 1;

/// A theme can be named by its folder or by its manifest.
pub fn folder_of(path: &Path) -> &Path {
    match path.parent().filter(|_| path.ends_with(MANIFEST)) {
        Some(folder) if folder.as_os_str().is_empty() => Path::new("."),
        folder => folder.unwrap_or(path),
    }
}

/// The folder that holds the manifest. Unpacking a zip often puts it inside another of the same name.
pub fn root_of(folder: &Path) -> PathBuf {
    let found = WalkDir::new(folder).min_depth(1).max_depth(2).sort_by_file_name().into_iter().flatten();
    let manifests = found.filter(|entry| entry.file_name().eq_ignore_ascii_case(MANIFEST));
    let nearest = manifests.min_by_key(walkdir::DirEntry::depth);
    nearest.and_then(|entry| entry.path().parent().map(Into::into)).unwrap_or(folder.into())
}
