//! On a daily board or a challenge, only the first try counts.

use std::collections::BTreeMap;

use chrono::{NaiveDate, NaiveTime};
use mines::SpecialGame;

use super::Record;

/// The hours, counted from a date's start in UTC, during which it is that date in some time zone.
const HOURS_OF_A_DATE: std::ops::Range<i64> = -14..36;

/// The record of each first try, keyed by date (`None` unless it is a daily board) and the board's fingerprint.
#[derive(Clone, Debug, Default)]
pub struct FirstTries(BTreeMap<(Option<NaiveDate>, u32), Record>);

fn date_of(special: SpecialGame) -> Option<NaiveDate> {
    if let SpecialGame::Daily(date) = special { Some(date) } else { None }
}

impl FirstTries {
    pub fn add(&mut self, record: &Record) {
        let Some(special) = record.special.filter(|_| !record.later_try) else { return };
        let first = self.0.entry((date_of(special), record.fingerprint)).or_insert(*record);
        if record.finishes(first) {
            *first = *record;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn at(&self, special: SpecialGame, fingerprint: u32) -> Option<&Record> {
        self.0.get(&(date_of(special), fingerprint))
    }

    /// The first tries at that date's daily boards, one for each level that was tried.
    pub fn on(&self, date: NaiveDate) -> impl Iterator<Item = &Record> {
        self.0.range((Some(date), 0)..=(Some(date), u32::MAX)).map(|(_, record)| record)
    }

    /// The days in a row on which a daily board was won on its own day without help. Today counts once it is won.
    pub fn streak(&self, today: NaiveDate) -> usize {
        let counts = |&date: &NaiveDate| {
            self.on(date).any(|record| record.is_clean_win() && was_played_on(date, record))
        };
        let earlier = std::iter::successors(today.pred_opt(), NaiveDate::pred_opt);
        usize::from(counts(&today)) + earlier.take_while(counts).count()
    }
}

/// A record with no `played_on` counts if the game ended while it was that date in any time zone.
fn was_played_on(date: NaiveDate, record: &Record) -> bool {
    let midnight = date.and_time(NaiveTime::MIN).and_utc().timestamp();
    let hour = (record.ended as i64).saturating_sub(midnight).div_euclid(3600);
    record.played_on.map_or(HOURS_OF_A_DATE.contains(&hour), |played_on| played_on == date)
}
