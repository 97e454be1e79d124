//! Watches a folder for saved files. It uses the system's notifications, so nothing is polled.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

/// Files that are saved closer together than this count as one save.
const QUIET: Duration = Duration::from_millis(80);

/// Calls `on_save` on another thread, for as long as the watcher is kept.
pub fn watch(
    folder: &Path,
    depth: RecursiveMode,
    on_save: impl Fn() + Send + 'static,
) -> notify::Result<RecommendedWatcher> {
    let ((changed, changes), own) = (mpsc::channel(), folder.to_owned());
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        let is_own = |path: &PathBuf| path.strip_prefix(&own).is_ok_and(|inside| !is_scratch(inside));
        if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_own)) {
            _ = changed.send(());
        }
    })?;
    // The parent is watched too, to notice the folder itself being created or removed.
    let around = watcher.watch(folder.parent().unwrap_or(folder), RecursiveMode::NonRecursive);
    if folder.exists() { watcher.watch(folder, depth) } else { around }?;
    std::thread::Builder::new().name("watch".into()).spawn(move || {
        while changes.recv().is_ok() {
            while changes.recv_timeout(QUIET).is_ok() {}
            on_save();
        }
    })?;
    Ok(watcher)
}

/// Whether the path is a hidden, backup or autosave file, such as editors and version control systems write.
fn is_scratch(path: &Path) -> bool {
    path.iter()
        .map(|part| part.to_string_lossy())
        .any(|name| name.starts_with(['.', '#']) || name.ends_with('~'))
}
