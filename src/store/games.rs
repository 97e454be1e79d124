//! Games in progress. Each running copy of the program has a numbered file, its slot, to itself.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;
use std::{fs, io};

use mines::Snapshot;

use super::files::{self, Problem};
use super::games_log::{self, GamesLog, SavedGames};
use super::lines;
use super::lock::{Lock, is_held};

/// How many unused slots are tried, since copies that start together compete for the same ones.
const SPARE_SLOTS: usize = 32;
/// A file is rewritten when appends have grown it to twice its length at the last rewrite, plus this many bytes.
const SLACK: u64 = 64 * 1024;

/// The slots that have a file or a lock, and the lowest few that have neither.
fn slot_paths(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let number = |file: fs::DirEntry| file.path().file_stem()?.to_str()?.strip_prefix("games-")?.parse().ok();
    let mut slots: BTreeSet<u32> =
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(number).collect();
    slots.extend(Vec::from_iter((1..).filter(|slot| !slots.contains(slot)).take(SPARE_SLOTS)));
    slots.into_iter().map(move |slot| folder.join(format!("games-{slot}.jsonl")))
}

/// When a file was written and how long it is, or `None` if there is none.
fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let file = fs::metadata(path).ok()?;
    Some((file.modified().ok()?, file.len()))
}

struct Slot {
    path: PathBuf,
    /// `None` if the folder could not be written when the slot was chosen.
    lock: Option<Lock>,
    /// The file's stamp when this copy last read or wrote it.
    stamp: Option<(SystemTime, u64)>,
    /// The first damaged line, until the file has been backed up. The file must not be overwritten before then.
    bad_line: Option<usize>,
    /// The state for appending. `None` until this copy has written the whole file once.
    growing: Option<AppendState>,
}

struct AppendState {
    log: GamesLog,
    longest: u64,
}

impl Slot {
    fn new(path: PathBuf, lock: Option<Lock>) -> Self {
        Self { stamp: stamp(&path), path, lock, bad_line: None, growing: None }
    }

    fn read(&mut self, problems: &mut Vec<Problem>) -> Result<SavedGames, Problem> {
        let mut log = GamesLog::default();
        let reading = lines::read(&self.path, games_log::VERSION, 0, |line| log.read(line))?;
        let games = log.games();
        self.bad_line = reading.first_bad_line;
        problems.extend(self.mend(&games));
        Ok(games)
    }

    fn mend(&mut self, games: &SavedGames) -> Option<Problem> {
        let problem = files::back_up_and_repair(&self.path, self.bad_line?, |out| {
            GamesLog::begin(games, out).map(drop)
        });
        self.bad_line.take_if(|_| matches!(problem, Problem::Damaged { .. }));
        (self.stamp, self.growing) = (stamp(&self.path), None);
        Some(problem)
    }

    fn is_locked(&self) -> bool {
        self.lock.as_ref().is_some_and(Lock::still_guards)
    }

    /// Takes the lock again if it was lost or never had. Fails if another copy has used the slot meanwhile.
    fn keep(&mut self) -> bool {
        if !self.is_locked() {
            let is_unused = |_: &Lock| stamp(&self.path).is_none_or(|now| Some(now) == self.stamp);
            self.lock = Lock::try_for(&self.path).ok().filter(is_unused);
        }
        self.lock.is_some()
    }

    fn find_empty(folder: &Path) -> io::Result<Self> {
        for path in slot_paths(folder) {
            match Lock::try_for(&path) {
                Ok(lock) if !path.exists() => return Ok(Self::new(path, Some(lock))),
                Err(error) if !is_held(&error) => return Err(error),
                _ => {}
            }
        }
        Err(io::Error::other("every slot is taken"))
    }

    fn write(&mut self, games: &SavedGames, problems: &mut Vec<Problem>) -> io::Result<()> {
        self.bad_line.take_if(|_| !self.path.exists());
        problems.extend(self.mend(games));
        if self.bad_line.is_some() {
            return Err(io::Error::other("the damaged file could not be set aside"));
        }
        if !games.is_empty() {
            self.append(games).map_or_else(|| self.write_afresh(games), Ok)?;
        } else if self.path.exists() {
            fs::remove_file(&self.path).and_then(|()| files::sync_folder_of(&self.path))?;
        }
        self.stamp = stamp(&self.path);
        Ok(())
    }

    /// `None` if the file has to be written afresh instead.
    fn append(&mut self, games: &SavedGames) -> Option<()> {
        let AppendState { log, longest } = self.growing.take()?;
        stamp(&self.path).filter(|&now| Some(now) == self.stamp).filter(|&(_, length)| length < longest)?;
        let mut text = Vec::new();
        let log = log.carry_on(games, &mut text).ok()?;
        if !text.is_empty() {
            lines::append(&self.path, &text).ok()?;
        }
        self.growing = Some(AppendState { log, longest });
        Some(())
    }

    fn write_afresh(&mut self, games: &SavedGames) -> io::Result<()> {
        let mut text = Vec::new();
        let log = GamesLog::begin(games, &mut text)?;
        files::replace(&self.path, |out| out.write_all(&text))?;
        self.growing = Some(AppendState { log, longest: 2 * text.len() as u64 + SLACK });
        Ok(())
    }
}

/// The games of every copy, running or not. Nothing is locked or repaired, and a file that cannot be read is passed over.
pub fn games_of_every_copy(folder: &Path) -> Vec<Arc<Snapshot>> {
    let games_in = |path: PathBuf| {
        let mut log = GamesLog::default();
        _ = lines::read(&path, games_log::VERSION, 0, |line| log.read(line));
        let games = log.games();
        games.replaced.into_iter().chain(games.current)
    };
    slot_paths(folder).flat_map(games_in).collect()
}

/// The saved games of copies that are no longer running. Their slots stay locked until this is dropped.
#[derive(Default)]
pub struct OrphanedGames {
    pub games: Vec<Arc<Snapshot>>,
    /// The files that had to be repaired on the way.
    pub damage: Vec<Problem>,
    slots: Vec<Slot>,
}

impl OrphanedGames {
    /// A file that cannot be read stays as it is. The next start reports it.
    pub fn find(folder: &Path) -> Self {
        let mut found = Self::default();
        for path in slot_paths(folder).filter(|path| path.exists() && !files::is_read_only(path)) {
            let Ok(lock) = Lock::try_for(&path) else { continue };
            let mut slot = Slot::new(path, Some(lock));
            if let Ok(games) = slot.read(&mut found.damage) {
                found.games.extend(games.replaced.into_iter().chain(games.current));
                found.slots.push(slot);
            }
        }
        found
    }
}

pub struct GamesFile {
    folder: PathBuf,
    slot: Option<Slot>,
    /// Kept after they are saved, in case their file is deleted.
    games: SavedGames,
    unsaved: bool,
    /// Other copies' slots whose games have been merged into `games`. They are emptied once `games` is saved.
    adopted: Vec<Slot>,
}

impl GamesFile {
    /// Takes a slot that no other copy is using: the newest with a game to resume, or else the newest.
    pub fn open(folder: &Path, problems: &mut Vec<Problem>) -> Self {
        let mut file = Self {
            folder: folder.into(),
            slot: None,
            games: SavedGames::default(),
            unsaved: false,
            adopted: Vec::new(),
        };
        let mut paths: Vec<PathBuf> = slot_paths(folder).collect();
        paths.sort_by_cached_key(|path| Reverse(stamp(path)));
        for path in paths {
            if file.games.current.is_some() || (file.slot.is_some() && !path.exists()) {
                break;
            }
            let mut slot = match Lock::try_for(&path) {
                Err(error) if is_held(&error) => continue,
                lock => Slot::new(path, lock.ok()),
            };
            match slot.read(problems) {
                Ok(games) if games.current.is_some() || file.slot.is_none() => {
                    (file.slot, file.games) = (Some(slot), games);
                }
                Ok(_) => {}
                Err(problem) => {
                    problems.push(problem);
                    // If the folder itself is unreadable, every other slot would report the same problem.
                    if slot.lock.is_none() {
                        break;
                    }
                }
            }
        }
        file
    }

    pub fn games(&self) -> &SavedGames {
        &self.games
    }

    pub fn change(&mut self, games: SavedGames) {
        (self.games, self.unsaved) = (games, true);
    }

    pub fn adopt(&mut self, orphaned: OrphanedGames) {
        self.adopted.extend(orphaned.slots);
    }

    pub fn save(&mut self, problems: &mut Vec<Problem>) -> io::Result<()> {
        let was_deleted = |slot: &Slot| slot.lock.is_some() && !(slot.is_locked() && slot.path.exists());
        self.unsaved |= !self.games.is_empty() && self.slot.as_ref().is_some_and(was_deleted);
        if !self.unsaved {
            return Ok(());
        }
        if !self.slot.as_mut().is_some_and(Slot::keep) {
            self.slot = Some(Slot::find_empty(&self.folder)?);
        }
        if let Some(slot) = &mut self.slot {
            slot.write(&self.games, problems)?;
        }
        self.unsaved = false;
        self.adopted.drain(..).try_for_each(|mut slot| slot.write(&SavedGames::default(), problems))
    }
}
