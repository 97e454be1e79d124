//! What live reload needs beyond Slint's own.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, SystemTime};

use slint::{Timer, TimerMode};

use super::App;

const MARKUP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/ui");
const POLL: Duration = Duration::from_millis(100);

impl App {
    /// Works for as long as the timer is kept.
    pub(super) fn help_live_reload(&self) -> Timer {
        let (timer, keep_state) = (Timer::default(), self.action(Self::keep_state));
        let mut folders = latest_folder_change(Path::new(MARKUP));
        timer.start(TimerMode::Repeated, POLL, move || {
            keep_state();
            // Slint misses a save that renames a new file over the old one, but it sees this.
            let before = std::mem::replace(&mut folders, latest_folder_change(Path::new(MARKUP)));
            if folders != before {
                let entry =
                    File::options().append(true).open(Path::new(MARKUP).join("backend/exports.slint"));
                _ = entry.and_then(|entry| entry.set_modified(SystemTime::now()));
            }
        });
        timer
    }

    /// A reload restores only what Rust has set, so this sets what the markup has.
    fn keep_state(&self) {
        let (screen, table, settings) = (self.screen(), self.table(), self.settings());
        screen.set_page(screen.get_page());
        screen.set_game(screen.get_game());
        screen.set_width(screen.get_width());
        screen.set_height(screen.get_height());
        table.set_ending(table.get_ending());
        table.set_flag_mode(table.get_flag_mode());
        settings.set_theme(settings.get_theme());
        settings.set_animation(settings.get_animation());
        settings.set_fit_screen(settings.get_fit_screen());
        settings.set_language(settings.get_language());
        settings.set_left_click_chords(settings.get_left_click_chords());
        settings.set_long_press_ms(settings.get_long_press_ms());
        self.receive_properties(&mut self.connector.borrow_mut());
        self.send_properties();
    }
}

fn latest_folder_change(folder: &Path) -> Option<SystemTime> {
    let inner = fs::read_dir(folder).ok()?.flatten().map(|entry| latest_folder_change(&entry.path()));
    inner.chain([fs::metadata(folder).and_then(|folder| folder.modified()).ok()]).max()?
}
