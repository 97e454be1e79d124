//! Tells whatever started the game how it is doing: systemd, or else a watchdog device.

use std::env;
use std::fmt::Display;
use std::fs::File;
use std::io::Write;
use std::time::Duration;

use sd_notify::NotifyState;

use crate::system::terminal::complain;

const LONGEST_HEARTBEAT: Duration = Duration::from_secs(3);
/// Names a watchdog device to feed, on a system with no systemd.
const WATCHDOG_VARIABLE: &str = "FLIPMINE_WATCHDOG";

#[derive(Default)]
pub struct Supervisor {
    /// What is wrong with the game's options. The game then shows only that.
    startup_error: Option<String>,
    status: String,
    watchdog: Option<File>,
}

impl Supervisor {
    pub fn new(startup_error: Option<String>) -> Self {
        Self { startup_error, ..Self::default() }
    }

    pub fn report_waiting(&mut self, obstacle: &impl Display) {
        if self.report(format!("waiting, because {obstacle}")) {
            complain(format_args!("flipmine: {}", self.status));
        }
    }

    pub fn report_showing(&mut self) {
        self.report(self.startup_error.clone().unwrap_or("On the display".into()));
    }

    pub fn feed_watchdog(&mut self) {
        _ = sd_notify::notify(&[NotifyState::Watchdog]);
        // Its driver may be loaded after the game has started.
        let open = || File::options().write(true).open(env::var_os(WATCHDOG_VARIABLE)?).ok();
        self.watchdog =
            self.watchdog.take().or_else(open).filter(|mut device| device.write_all(b".").is_ok());
    }

    /// How often the watchdog has to be fed.
    pub fn heartbeat(&self) -> Duration {
        sd_notify::watchdog_enabled().map_or(LONGEST_HEARTBEAT, |wait| LONGEST_HEARTBEAT.min(wait / 2))
    }

    /// Returns whether it is news. Any status counts as started, or systemd would time a wait for a display out.
    fn report(&mut self, status: String) -> bool {
        let is_news = status != self.status;
        if is_news {
            _ = sd_notify::notify(&[NotifyState::Ready, NotifyState::Status(&status.replace('\n', " "))]);
            self.status = status;
        }
        is_news
    }
}
