use std::collections::VecDeque;

use super::Record;

const BEST_TIMES: usize = 5;
const RECENT_WINS: usize = 30;
/// How many abandoned games are tracked in case they are resumed. It is more than all running copies can keep at once.
const ABANDONED_REMEMBERED: usize = 200;
const LONGEST_ARCHIVED: usize = 10;

/// The statistics for one board size and deal. Assisted and abandoned games are counted apart from `played` and `won`,
/// but can end a streak.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub played: usize,
    pub won: usize,
    pub assisted: usize,
    pub abandoned: usize,
    pub streak: usize,
    pub best_streak: usize,
    /// The fastest wins, fastest first.
    pub best: Vec<Record>,
    /// The latest wins, assisted or not, oldest first.
    pub recent: VecDeque<Record>,
    /// The archived games that were played for longest, longest first.
    pub archived: Vec<Record>,
    pub best_three_bv_per_second: f32,
    /// Sums over the wins.
    milliseconds: u64,
    three_bv: u64,
    clicks: u64,
    may_come_back: VecDeque<Record>,
    /// The first game to be abandoned since one was finished, and the streak that this ended.
    broken_streak: Option<(Record, usize)>,
}

impl Tally {
    pub fn is_beaten_by(&self, record: &Record) -> bool {
        record.is_clean_win() && self.best.first().is_none_or(|best| record.milliseconds < best.milliseconds)
    }

    pub fn average_milliseconds(&self) -> Option<u64> {
        self.milliseconds.checked_div(self.won as u64)
    }

    /// Total 3BV divided by total clicks, over the unassisted wins.
    pub fn efficiency(&self) -> f32 {
        self.three_bv as f32 / self.clicks.max(1) as f32
    }

    pub fn add(&mut self, record: &Record) {
        if record.abandoned {
            return self.add_abandoned(record);
        }
        self.forgive_abandoning(record);
        if record.won {
            push_within(&mut self.recent, *record, RECENT_WINS);
        } else {
            self.streak = 0;
        }
        *if record.assisted { &mut self.assisted } else { &mut self.played } += 1;
        if record.is_clean_win() {
            self.add_win(record);
        }
    }

    pub(super) fn archive(&mut self, record: &Record) {
        self.may_come_back.retain(|earlier| !earlier.is_same_try(record));
        self.archived
            .insert(self.archived.partition_point(|other| other.milliseconds > record.milliseconds), *record);
        self.archived.truncate(LONGEST_ARCHIVED);
    }

    /// For an archived game that has been resumed from its replay, and so may still be finished.
    pub(super) fn take_out_of_archive(&mut self, record: Record) {
        self.archived.retain(|archived| *archived != record);
        push_within(&mut self.may_come_back, record, ABANDONED_REMEMBERED);
    }

    fn add_abandoned(&mut self, record: &Record) {
        // A game that is brought back and left again counts once.
        if self.may_come_back.iter().all(|earlier| !earlier.is_same_try(record)) {
            push_within(&mut self.may_come_back, *record, ABANDONED_REMEMBERED);
            self.abandoned += 1;
            self.broken_streak.get_or_insert((*record, std::mem::take(&mut self.streak)));
        }
    }

    /// Stops counting an abandoned game once it is finished. If no other game finished first, the streak is restored.
    fn forgive_abandoning(&mut self, record: &Record) {
        if let Some((_, streak)) =
            self.broken_streak.take().filter(|(abandoned, _)| record.finishes(abandoned))
        {
            self.streak = streak;
        }
        if let Some(at) = self.may_come_back.iter().position(|earlier| record.finishes(earlier)) {
            self.may_come_back.remove(at);
            self.abandoned = self.abandoned.saturating_sub(1);
        }
    }

    fn add_win(&mut self, record: &Record) {
        self.won += 1;
        self.streak += 1;
        self.best_streak = self.best_streak.max(self.streak);
        self.best.insert(self.best.partition_point(|best| best.milliseconds <= record.milliseconds), *record);
        self.best.truncate(BEST_TIMES);
        self.milliseconds = self.milliseconds.saturating_add(record.milliseconds);
        self.three_bv = self.three_bv.saturating_add(record.three_bv as u64);
        self.clicks += u64::from(record.clicks);
        if record.milliseconds > 0 {
            let pace = record.three_bv as f32 * 1000.0 / record.milliseconds as f32;
            self.best_three_bv_per_second = self.best_three_bv_per_second.max(pace);
        }
    }
}

fn push_within(records: &mut VecDeque<Record>, record: Record, most: usize) {
    if records.len() == most {
        records.pop_front();
    }
    records.push_back(record);
}
