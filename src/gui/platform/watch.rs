//! Tells when the files of a folder have been saved. The system reports it, so nothing is polled.

use std::path::Path;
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
    let (changed, changes) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        if event
            .is_ok_and(|event| !event.kind.is_access() && !event.paths.iter().all(|path| is_scratch(path)))
        {
            _ = changed.send(());
        }
    })?;
    watcher.watch(folder, depth)?;
    std::thread::Builder::new().name("watch".into()).spawn(move || {
        while changes.recv().is_ok() {
            while changes.recv_timeout(QUIET).is_ok() {}
            on_save();
        }
    })?;
    Ok(watcher)
}

/// An editor writes these as one types.
fn is_scratch(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['.', '#']) || name.ends_with('~') || path.iter().any(|part| part == ".git")
}
