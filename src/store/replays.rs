//! The replays of finished and archived games, one RAWVF file each, named after the game's record.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use formats::rawvf;
use formats::replay::Replay;

use super::{Record, SharedLog, Statistics, files};

/// The most disk space that the replays may use.
pub const DESKTOP_REPLAY_BYTES: u64 = 200 << 20;
pub const DEVICE_REPLAY_BYTES: u64 = 2 << 20;

const FOLDER: &str = "replays";
/// File sizes are rounded up to this, since a file uses whole disk blocks.
const BLOCK: u64 = 4096;
/// The replays of this many of the latest games are among the last to be deleted, whatever their result.
const LATEST_KEPT: usize = 10;
/// Assumed for a game that was not won, if its record does not say how much was cleared.
const USUAL_PERCENT_CLEARED: u8 = 50;

pub struct ReplayFolder {
    folder: PathBuf,
    most_bytes: u64,
    /// An upper bound on the space that the replays use, as far as this copy knows. `None` until the folder is listed.
    used_bytes: Option<u64>,
    /// Replays that are not written yet. If a write fails, every later save retries it.
    unsaved: Vec<(Record, Replay)>,
}

impl Record {
    /// Where the game's replay is, if it is kept.
    pub fn replay_in(&self, data_folder: &Path) -> PathBuf {
        data_folder.join(FOLDER).join(self.replay_name())
    }

    fn replay_name(&self) -> String {
        format!("{}-{}x{}x{}-{}ms.rawvf", self.ended, self.cols, self.rows, self.bombs, self.milliseconds)
    }
}

impl ReplayFolder {
    pub fn new(data_folder: &Path, most_bytes: u64) -> Self {
        Self { folder: data_folder.join(FOLDER), most_bytes, used_bytes: None, unsaved: Vec::new() }
    }

    pub fn add(&mut self, record: Record, replay: Replay) {
        self.unsaved.push((record, replay));
    }

    pub fn save(&mut self) -> io::Result<()> {
        while let Some((record, replay)) = self.unsaved.last() {
            fs::create_dir_all(&self.folder)?;
            let bytes = rawvf::write(replay);
            files::replace(&self.folder.join(record.replay_name()), |out| out.write_all(&bytes))?;
            self.used_bytes = self.used_bytes.map(|used| used + (bytes.len() as u64).next_multiple_of(BLOCK));
            self.unsaved.pop();
        }
        Ok(())
    }

    pub fn delete(&mut self, records: &[Record]) {
        self.unsaved.retain(|(record, _)| records.iter().all(|deleted| deleted.id() != record.id()));
        records.iter().for_each(|record| _ = fs::remove_file(self.folder.join(record.replay_name())));
    }

    /// Past the limit, deletes the least interesting replays until a tenth of the room is free. A pinned one stays, and
    /// a file that no record names is neither counted nor deleted.
    pub fn prune(&mut self, records: &SharedLog<Statistics>) {
        if self.used_bytes.is_none() {
            self.used_bytes = Some(self.sizes().values().sum());
        }
        if self.used_bytes <= Some(self.most_bytes) {
            return;
        }
        let (mut sizes, mut ours) = (self.sizes(), Vec::new());
        let claim = |record: Record| {
            let size = record.has_replay().then(|| sizes.remove(&record.replay_name())).flatten();
            ours.extend(size.map(|size| (record, size)));
        };
        if records.read_all(claim).is_err() {
            return;
        }
        let mut used: u64 = ours.iter().map(|(_, size)| size).sum();
        let allowed = if used > self.most_bytes { self.most_bytes / 10 * 9 } else { self.most_bytes };
        let statistics = records.summary();
        ours.sort_by_cached_key(|(record, _)| interest(record, &statistics));
        for (record, size) in ours {
            if used > allowed
                && !record.pinned
                && fs::remove_file(self.folder.join(record.replay_name())).is_ok()
            {
                used -= size;
            }
        }
        self.used_bytes = Some(used);
    }

    fn sizes(&self) -> BTreeMap<String, u64> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let sized = |entry: fs::DirEntry| {
            Some((
                entry.file_name().into_string().ok()?,
                entry.metadata().ok()?.len().next_multiple_of(BLOCK),
            ))
        };
        entries.filter_map(sized).collect()
    }
}

/// A sort key for pruning. Best times rank highest, then the latest and the longest unfinished, then the most cleared.
fn interest(record: &Record, statistics: &Statistics) -> impl Ord + use<> {
    let tally = statistics.tally_of(record);
    let is_best = tally.is_some_and(|tally| tally.best.contains(record));
    let is_listed = tally.is_some_and(|tally| tally.archived.contains(record))
        || statistics.latest().take(LATEST_KEPT).any(|latest| latest == record);
    let cleared = if record.won { 100 } else { record.cleared.unwrap_or(USUAL_PERCENT_CLEARED) };
    (is_best, is_listed, cleared, record.ended)
}
