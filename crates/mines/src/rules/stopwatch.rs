use std::time::Duration;

/// Playing time, measured against readings of a clock that the caller owns.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stopwatch {
    banked: Duration,
    running_since: Option<Duration>,
}

impl Stopwatch {
    pub fn stopped_at(elapsed: Duration) -> Self {
        Self { banked: elapsed, running_since: None }
    }

    pub fn set_running(&mut self, running: bool, now: Duration) {
        self.banked = self.elapsed(now);
        self.running_since = running.then_some(now);
    }

    pub fn is_running(self) -> bool {
        self.running_since.is_some()
    }

    pub fn elapsed(self, now: Duration) -> Duration {
        self.banked
            .saturating_add(self.running_since.map_or(Duration::ZERO, |since| now.saturating_sub(since)))
    }
}
