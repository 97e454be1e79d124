use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

/// A game on a fixed board rather than one dealt at random for the player. It must begin at its start card, and is left
/// out of its level's statistics.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SpecialGame {
    Daily(NaiveDate),
    /// A friend's board, with their time in milliseconds.
    Challenge(u32),
    Guide,
}
