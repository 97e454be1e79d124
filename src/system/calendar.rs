//! The wall clock.

use std::time::SystemTime;

use chrono::{Local, NaiveDate};

pub fn seconds_since_1970() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

/// In the player's time zone.
pub fn today() -> NaiveDate {
    Local::now().date_naive()
}
