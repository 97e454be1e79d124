//! Games in progress. Each running copy of the program has a numbered file to itself.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::files::{self, Problem};
use super::lines;
use crate::connector::Snapshot;
use crate::formats::text_board;
use crate::mines::{Deal, Game, Mark, Move, Setup};

/// More copies than this can run at once, but cannot save their games.
const SLOTS: usize = 32;

#[derive(Clone, Debug, Default)]
pub struct SavedGames {
    pub current: Option<Arc<Snapshot>>,
    /// Games that a new one took the place of, the latest last.
    pub replaced: Vec<Arc<Snapshot>>,
}

#[derive(Serialize, Deserialize)]
struct GameLine {
    current: bool,
    #[serde(with = "crate::spelling::StoredDeal")]
    deal: Deal,
    board: Vec<String>,
    start: Option<usize>,
    moves: String,
    /// The clock at each move. Left out where that is always zero.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    times: Vec<u32>,
    milliseconds: u64,
    clicks: u32,
    assisted: bool,
}

impl GameLine {
    fn of(snapshot: &Snapshot, current: bool) -> Option<Self> {
        let (game, times) = (&snapshot.game, &snapshot.move_times);
        Some(Self {
            current,
            deal: game.setup().deal(),
            board: text_board::write(game.layout()?).lines().map(String::from).collect(),
            start: game.dealt_around(),
            moves: game
                .moves()
                .iter()
                .map(|&play| format!("{}{}", letter(play), play.index()))
                .collect::<Vec<_>>()
                .join(" "),
            times: if times.iter().all(|&time| time == 0) { Vec::new() } else { times.clone() },
            milliseconds: snapshot.elapsed.as_millis() as u64,
            clicks: snapshot.clicks,
            assisted: snapshot.assisted,
        })
    }

    /// Plays the moves again, so a line that breaks the rules is not believed.
    fn replay(&self) -> Option<Snapshot> {
        let layout = text_board::read(&self.board.join("\n")).ok()?;
        if self.start.is_some_and(|start| layout.values().get(start).is_none_or(|&value| value < 0)) {
            return None;
        }
        let mut game = Game::new(Setup::new(layout.grid(), layout.bombs(), self.deal).ok()?);
        game.place(layout, self.start);
        for word in self.moves.split_whitespace() {
            game.apply(read_move(word)?, false).ok()?;
        }
        let elapsed = Duration::from_millis(self.milliseconds);
        let (mut move_times, clock) = (self.times.clone(), self.milliseconds.try_into().unwrap_or(u32::MAX));
        move_times.resize(game.moves().len(), move_times.last().copied().unwrap_or(0));
        let in_order = move_times.iter().chain([&clock]).is_sorted();
        (game.in_progress() && in_order).then_some(Snapshot {
            game,
            elapsed,
            move_times,
            clicks: self.clicks,
            assisted: self.assisted,
        })
    }
}

fn letter(play: Move) -> char {
    match play {
        Move::Turn(_) => 't',
        Move::Chord(_) => 'c',
        Move::Mark(_) | Move::SetMark(_, Mark::Flag) => 'f',
        Move::SetMark(_, Mark::Question) => 'q',
        Move::SetMark(_, Mark::None) => 'u',
    }
}

fn read_move(word: &str) -> Option<Move> {
    let index = word.get(1..)?.parse().ok()?;
    let marks = [Mark::Flag, Mark::Question, Mark::None].map(|mark| Move::SetMark(index, mark));
    [Move::Turn(index), Move::Chord(index)]
        .into_iter()
        .chain(marks)
        .find(|&play| word.starts_with(letter(play)))
}

fn write(out: &mut dyn Write, games: &SavedGames) -> io::Result<()> {
    lines::write_header(out)?;
    let all =
        games.current.iter().map(|game| (game, true)).chain(games.replaced.iter().map(|game| (game, false)));
    all.filter_map(|(game, current)| GameLine::of(game, current))
        .try_for_each(|line| lines::write_line(out, &line))
}

pub struct GamesFile {
    path: PathBuf,
    /// Missing if the folder could not be written when the file was chosen.
    lock: Option<File>,
    /// Damage that has not been set aside yet, and so must not be written over.
    bad_line: Option<usize>,
}

impl GamesFile {
    /// Takes a file that no other copy is using: the latest with a game to resume, or else the latest.
    pub fn open(folder: &Path, problems: &mut Vec<Problem>) -> (Option<Self>, SavedGames) {
        let mut paths: Vec<PathBuf> =
            (1..=SLOTS).map(|slot| folder.join(format!("games-{slot}.jsonl"))).collect();
        paths.sort_by_cached_key(|path| Reverse(fs::metadata(path).and_then(|file| file.modified()).ok()));
        let mut latest = None;
        for path in paths {
            if latest.is_some() && !path.exists() {
                break;
            }
            let lock = match try_lock(&path) {
                Err(TryLockError::WouldBlock) => continue,
                lock => lock.ok(),
            };
            let mut file = Self { path, lock, bad_line: None };
            match file.read(problems) {
                Ok(games) if games.current.is_some() => return (Some(file), games),
                Ok(games) => _ = latest.get_or_insert((Some(file), games)),
                // In a folder that cannot be read at all, every slot would say the same.
                Err(problem) if file.lock.is_none() => {
                    problems.push(problem);
                    break;
                }
                Err(problem) => problems.push(problem),
            }
        }
        latest.unwrap_or_default()
    }

    fn read(&mut self, problems: &mut Vec<Problem>) -> Result<SavedGames, Problem> {
        let mut games = SavedGames::default();
        let reading = lines::read(&self.path, 0, |line: GameLine| {
            let Some(game) = line.replay().map(Arc::new) else { return false };
            games.replaced.extend(if line.current { games.current.replace(game) } else { Some(game) });
            true
        })?;
        self.bad_line = reading.first_bad_line;
        problems.extend(self.mend(&games));
        Ok(games)
    }

    fn mend(&mut self, games: &SavedGames) -> Option<Problem> {
        let problem = files::set_aside(&self.path, self.bad_line?, |out| write(out, games));
        self.bad_line.take_if(|_| matches!(problem, Problem::Damaged { .. }));
        Some(problem)
    }

    pub fn save(&mut self, games: &SavedGames, problems: &mut Vec<Problem>) -> io::Result<()> {
        if self.lock.is_none() {
            self.lock = Some(try_lock(&self.path)?);
        }
        problems.extend(self.mend(games));
        if self.bad_line.is_some() {
            return Err(io::ErrorKind::Other.into());
        }
        if games.current.is_some() || !games.replaced.is_empty() {
            files::replace(&self.path, |out| write(out, games))
        } else if self.path.exists() {
            fs::remove_file(&self.path).and_then(|()| files::sync_folder_of(&self.path))
        } else {
            Ok(())
        }
    }
}

fn try_lock(path: &Path) -> Result<File, TryLockError> {
    let file = files::lock_file(&path.with_extension("lock")).map_err(TryLockError::Error)?;
    file.try_lock().map(|()| file)
}
