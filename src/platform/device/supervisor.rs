//! Status and watchdog notifications for systemd. They do nothing if systemd did not start the game.

use std::time::Duration;

use sd_notify::NotifyState;

const LONGEST_HEARTBEAT: Duration = Duration::from_secs(3);

pub fn report_waiting(reason: &str) {
    _ = sd_notify::notify(&[NotifyState::Status(reason)]);
}

pub fn report_ready() {
    _ = sd_notify::notify(&[NotifyState::Ready, NotifyState::Status("On the display")]);
}

pub fn feed_watchdog() {
    _ = sd_notify::notify(&[NotifyState::Watchdog]);
}

/// How often the watchdog has to be fed.
pub fn heartbeat() -> Duration {
    sd_notify::watchdog_enabled().map_or(LONGEST_HEARTBEAT, |wait| LONGEST_HEARTBEAT.min(wait / 2))
}
