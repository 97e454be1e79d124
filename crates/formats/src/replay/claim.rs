//! The result and time that a replay file states, to be checked against the outcome of playing its moves.

use mines::Status;

use super::Outcome;

/// How far the stated time may be from ours. Programs round their times, and start their clocks slightly differently.
const LEEWAY_MS: u32 = 50;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StatedResult {
    pub won: Option<bool>,
    pub milliseconds: Option<u32>,
}

impl StatedResult {
    /// Parses seconds, written with a decimal point or comma, into milliseconds. `None` unless they are positive.
    pub fn read_seconds(text: &str) -> Option<u32> {
        let seconds = text.trim().replace(',', ".").parse::<f64>().ok().filter(|&seconds| seconds > 0.0)?;
        Some((seconds * 1000.0).round() as u32)
    }

    pub fn is_met_by(self, outcome: &Outcome) -> bool {
        let is_close =
            |claimed: u32| outcome.elapsed.as_millis().abs_diff(claimed.into()) <= LEEWAY_MS.into();
        self.won.is_none_or(|won| won == (outcome.status == Status::Won))
            && self.milliseconds.is_none_or(is_close)
    }
}
