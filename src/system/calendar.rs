//! The wall clock.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use chrono::{DateTime, Datelike, FixedOffset, Local, NaiveDate, Timelike};

/// Gives the time in the player's time zone. The default one asks the system.
#[derive(Clone)]
pub struct Calendar(Arc<dyn Fn() -> DateTime<FixedOffset> + Send + Sync>);

impl Calendar {
    pub fn new(now: impl Fn() -> DateTime<FixedOffset> + Send + Sync + 'static) -> Self {
        Self(Arc::new(now))
    }

    pub fn now(&self) -> DateTime<FixedOffset> {
        self.0()
    }

    pub fn today(&self) -> NaiveDate {
        self.now().date_naive()
    }

    /// A board with no battery and no network starts in 1970.
    pub fn is_set(&self) -> bool {
        self.now().year() >= 2000
    }

    pub fn until_midnight(&self) -> Duration {
        Duration::from_secs((86_400 - self.now().num_seconds_from_midnight()).into())
    }
}

impl Default for Calendar {
    fn default() -> Self {
        Self::new(|| Local::now().fixed_offset())
    }
}

impl fmt::Debug for Calendar {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.now().fmt(out)
    }
}
