//! What live reload needs beyond Slint's own.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, SystemTime};

use slint::{ComponentHandle, Timer, TimerMode};

use crate::gui::markup::{AppWindow, Screen, Table};
use crate::gui::presenter::Link;

const MARKUP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/ui");
const POLL: Duration = Duration::from_millis(100);

/// Works for as long as the timer is kept.
pub fn help_reloading(link: Link) -> Timer {
    let timer = Timer::default();
    let mut folders = latest_folder_change(Path::new(MARKUP));
    timer.start(TimerMode::Repeated, POLL, move || {
        link.look(|window, _| keep_state(window));
        // Slint misses a save that renames a new file over the old one, so the entry file is touched for it.
        let before = std::mem::replace(&mut folders, latest_folder_change(Path::new(MARKUP)));
        if folders != before {
            let entry = File::options().append(true).open(Path::new(MARKUP).join("backend/exports.slint"));
            _ = entry.and_then(|entry| entry.set_modified(SystemTime::now()));
        }
    });
    timer
}

/// A reload restores only what Rust has set, so this sets what no presenter does.
fn keep_state(window: &AppWindow) {
    let (screen, table) = (window.global::<Screen>(), window.global::<Table>());
    screen.set_page(screen.get_page());
    screen.set_width(screen.get_width());
    screen.set_height(screen.get_height());
    table.set_ending(table.get_ending());
    table.set_flag_mode(table.get_flag_mode());
}

fn latest_folder_change(folder: &Path) -> Option<SystemTime> {
    let inner = fs::read_dir(folder).ok()?.flatten().map(|entry| latest_folder_change(&entry.path()));
    inner.chain([fs::metadata(folder).and_then(|folder| folder.modified()).ok()]).max()?
}
