use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

/// What sets a game apart from those that were dealt to the player alone. Such a game begins at its start card, and
/// stays out of its level's statistics.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SpecialGame {
    Daily(NaiveDate),
    /// A friend's board, with their time in milliseconds.
    Challenge(u32),
    Guide,
}
