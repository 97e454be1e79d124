//! The replays of finished games, one RAWVF file each, named after the game's record.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{Record, Statistics, files};
use crate::formats::rawvf;
use crate::replay::Replay;

const FOLDER: &str = "replays";

pub struct ReplayFolder {
    folder: PathBuf,
    /// Every later save tries these again.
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

/// A file that someone else put in the folder is never deleted.
fn is_ours(name: &str) -> bool {
    let shape: String = name.chars().filter(|letter| !letter.is_ascii_digit()).collect();
    shape == "-xx-ms.rawvf"
}

impl ReplayFolder {
    pub fn new(data_folder: &Path) -> Self {
        Self { folder: data_folder.join(FOLDER), unsaved: Vec::new() }
    }

    pub fn add(&mut self, record: Record, replay: Replay) {
        self.unsaved.push((record, replay));
    }

    pub fn save(&mut self) -> io::Result<()> {
        while let Some((record, replay)) = self.unsaved.last() {
            fs::create_dir_all(&self.folder)?;
            files::replace(&self.folder.join(record.replay_name()), |out| {
                out.write_all(&rawvf::write(replay))
            })?;
            self.unsaved.pop();
        }
        Ok(())
    }

    /// Deletes the replays of games that `statistics` has as neither a best time nor a recent game.
    pub fn prune(&self, statistics: &Statistics) {
        let kept: BTreeSet<String> = statistics.best_and_latest().map(Record::replay_name).collect();
        // Another copy of the game may just have saved one that these statistics do not know of.
        let oldest_kept = statistics.oldest_of_the_latest();
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let ended = name.split('-').next().and_then(|ended| ended.parse::<u64>().ok());
            if is_ours(&name)
                && !kept.contains(&name)
                && ended.zip(oldest_kept).is_some_and(|(ended, oldest)| ended <= oldest)
            {
                _ = fs::remove_file(entry.path());
            }
        }
    }
}
