//! Every game that was finished or abandoned, one line each, shared by all running copies.

use std::time::Duration;

use chrono::{DateTime, FixedOffset, NaiveDate};
use mines::{Deal, Game, Grid, Layout, Setup, Snapshot, SpecialGame, Status};
use serde::{Deserialize, Serialize};

use super::shared_log::Summary;
use super::{BoardSize, Statistics};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// Seconds since 1970, in UTC.
    pub ended: u64,
    pub rows: usize,
    pub cols: usize,
    pub bombs: usize,
    #[serde(with = "crate::spelling::by_name")]
    pub deal: Deal,
    pub won: bool,
    pub assisted: bool,
    pub milliseconds: u64,
    #[serde(rename = "3bv")]
    pub three_bv: usize,
    pub clicks: u32,
    /// The percentage of the safe cards that were turned over, where the record has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cleared: Option<u8>,
    /// The part of the 3BV that was cleared, where the game was not won and the record has it.
    #[serde(default, rename = "3bv_solved", skip_serializing_if = "Option::is_none")]
    pub solved: Option<usize>,
    /// The board's fingerprint, or 0 if the record has none.
    #[serde(default)]
    pub fingerprint: u32,
    /// Distinguishes different tries at the same board. A stored record may lack it.
    #[serde(default, rename = "try", skip_serializing_if = "Option::is_none")]
    pub try_id: Option<u32>,
    /// This daily board or challenge had already been started, perhaps in another copy of the game.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub later_try: bool,
    /// The game was replaced while unfinished. If it is resumed and finished, it gets a second record.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub abandoned: bool,
    /// The abandoned game has been dropped from the saved games, and only its replay is kept.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub archived: bool,
    #[serde(default, skip_serializing_if = "Option::is_none", rename = "occasion")]
    pub special: Option<SpecialGame>,
    /// For a daily board, the date on which it was played, in the player's time zone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub played_on: Option<NaiveDate>,
    /// The player wants the game and its replay kept.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pinned: bool,
}

/// Tells one line of the records from every other.
pub type RecordId = (u64, u64, u32, Option<u32>, bool);

impl Record {
    pub fn of(played: &Snapshot, began_on: Option<NaiveDate>, ended: DateTime<FixedOffset>) -> Self {
        let game = &played.game;
        // A game that runs past midnight belongs to the day before.
        let today = ended.date_naive();
        let played_on = began_on.filter(|&day| Some(day) == today.pred_opt()).unwrap_or(today);
        Self {
            ended: ended.timestamp().try_into().unwrap_or(0),
            rows: game.grid().rows(),
            cols: game.grid().cols(),
            bombs: game.setup().bombs(),
            deal: game.setup().deal(),
            won: game.status() == Status::Won,
            assisted: played.assisted,
            milliseconds: played.elapsed.as_millis() as u64,
            three_bv: game.layout().map_or(0, Layout::three_bv),
            clicks: played.clicks,
            cleared: Some((game.cleared_share() * 100.0) as u8),
            solved: (game.status() != Status::Won).then(|| game.solved_three_bv()),
            pinned: false,
            fingerprint: game.layout().map_or(0, Layout::fingerprint),
            try_id: Some(played.try_id),
            abandoned: game.status() == Status::Playing,
            later_try: false,
            archived: false,
            special: game.special(),
            played_on: matches!(game.special(), Some(SpecialGame::Daily(_))).then_some(played_on),
        }
    }

    /// Copies what a replay lacks (the deal, the try's id and the clock) to a game resumed from this record's replay.
    pub fn pass_on_to(&self, game: &mut Snapshot) {
        if let Ok(setup) = Setup::new(game.game.grid(), self.bombs, self.deal) {
            game.game.set_setup(setup);
        }
        game.try_id = self.try_id.unwrap_or(0);
        game.elapsed = game.elapsed.max(Duration::from_millis(self.milliseconds));
    }

    pub fn id(&self) -> RecordId {
        (self.ended, self.milliseconds, self.fingerprint, self.try_id, self.abandoned)
    }

    /// The percentage of the 3BV that was cleared, or of the cards in a record that has only that.
    pub fn progress(&self) -> Option<u8> {
        let by_clicks = self
            .solved
            .and_then(|solved| solved.min(self.three_bv).saturating_mul(100).checked_div(self.three_bv));
        if self.won { Some(100) } else { by_clicks.map(|percent| percent as u8).or(self.cleared) }
    }

    pub fn has_replay(&self) -> bool {
        !self.abandoned || self.archived
    }

    pub fn is_lost(&self) -> bool {
        !self.won && !self.abandoned
    }

    pub fn is_clean_win(&self) -> bool {
        self.won && !self.assisted
    }

    /// Whether this record finishes the abandoned game `earlier`, as opposed to a retry of the same board.
    pub(super) fn finishes(&self, earlier: &Self) -> bool {
        // With no id, the only sign of a retry is that it is assisted.
        let may_be_a_retry = self.try_id.is_none() && self.assisted != earlier.assisted;
        earlier.abandoned && !self.abandoned && self.is_same_try(earlier) && !may_be_a_retry
    }

    pub(super) fn try_key(&self) -> impl Ord + use<> {
        (self.fingerprint, self.try_id.unwrap_or(0))
    }

    pub(super) fn is_same_try(&self, other: &Self) -> bool {
        self.try_key() == other.try_key()
    }

    /// Whether this is a record of that try at that game's board.
    pub fn is_of(&self, game: &Game, try_id: u32) -> bool {
        game.fingerprint() == Some(self.fingerprint) && self.try_id.unwrap_or(0) == try_id
    }

    pub fn board(&self) -> BoardSize {
        BoardSize { rows: self.rows, cols: self.cols, bombs: self.bombs }
    }

    fn is_possible(&self) -> bool {
        Grid::new(self.rows, self.cols).and_then(|grid| Setup::new(grid, self.bombs, self.deal)).is_ok()
    }
}

impl Summary for Statistics {
    type Line = Record;
    const FILE: &str = "records.jsonl";

    fn is_possible(record: &Record) -> bool {
        record.is_possible()
    }

    fn add(&mut self, record: &Record) {
        Statistics::add(self, record);
    }
}
