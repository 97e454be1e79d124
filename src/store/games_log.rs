//! What a games file holds. Each game is written whole once, and after that only what changes.
//! A line depends on those before it, so each is written twice, and damage to one of the pair loses nothing.

use std::io::{self, Write};
use std::sync::Arc;

use mines::Snapshot;
use serde::{Deserialize, Serialize};

use super::game_line::{GameLine, ProgressLine};
use super::lines;

pub const VERSION: u64 = 3;

#[derive(Clone, Debug, Default)]
pub struct SavedGames {
    pub current: Option<Arc<Snapshot>>,
    /// Unfinished games that were replaced by a new one. The most recent is last.
    pub replaced: Vec<Arc<Snapshot>>,
}

impl SavedGames {
    pub fn is_empty(&self) -> bool {
        self.current.is_none() && self.replaced.is_empty()
    }
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(untagged)]
pub enum Line {
    Game(GameLine),
    Progress(ProgressLine),
    Order(OrderLine),
}

/// The ids of the current game and of the replaced games that can be resumed. Any other game is over.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct OrderLine {
    current: Option<u32>,
    replaced: Vec<u32>,
}

#[derive(Clone)]
struct Entry {
    id: u32,
    game: Arc<Snapshot>,
    /// The game's move count according to the file. It is set only once some of its moves could not be applied.
    moves_in_file: Option<usize>,
}

impl Entry {
    fn new(id: u32, game: Arc<Snapshot>) -> Self {
        Self { id, game, moves_in_file: None }
    }

    /// Applies the line, and returns whether it was consistent with those before. If not, what can be used is applied.
    fn carry_on(&mut self, line: &ProgressLine) -> bool {
        let whole = self.moves_in_file.is_none().then(|| line.replay(&self.game)).flatten();
        let is_sound = whole.is_some();
        let moves_before = self.moves_in_file.unwrap_or(self.game.move_times.len());
        self.game = whole.unwrap_or_else(|| line.salvage(&self.game, moves_before)).into();
        self.moves_in_file = (!is_sound).then(|| line.moves_after());
        is_sound
    }
}

/// The state that results from reading a games file to its end.
#[derive(Clone, Default)]
pub struct GamesLog {
    current: Option<Entry>,
    replaced: Vec<Entry>,
    last_id: u32,
    last_read: Option<Line>,
}

impl GamesLog {
    /// Writes a new file.
    pub fn begin(games: &SavedGames, out: &mut dyn Write) -> io::Result<Self> {
        lines::write_header(out, VERSION)?;
        Self::default().carry_on(games, out)
    }

    pub fn games(&self) -> SavedGames {
        let game = |entry: &Entry| entry.game.clone();
        SavedGames {
            current: self.current.as_ref().map(game),
            replaced: self.replaced.iter().map(game).collect(),
        }
    }

    /// Applies one line, skipping a repeat of the previous one. Returns whether the line was valid.
    pub fn read(&mut self, line: Line) -> bool {
        if self.last_read.replace(line.clone()).as_ref() == Some(&line) {
            return true;
        }
        match line {
            Line::Game(line) => {
                let entry = line.replay().map(|game| Entry::new(line.id, game.into()));
                entry.map(|entry| self.add(entry, line.current)).is_some()
            }
            Line::Progress(line) => {
                let entry =
                    self.current.iter_mut().chain(&mut self.replaced).find(|entry| entry.id == line.id);
                entry.is_some_and(|entry| entry.carry_on(&line))
            }
            Line::Order(line) => {
                let mut entries: Vec<Entry> = self.replaced.drain(..).chain(self.current.take()).collect();
                let mut take = |id| Some(entries.remove(entries.iter().position(|entry| entry.id == id)?));
                self.current = line.current.and_then(&mut take);
                self.replaced = line.replaced.into_iter().filter_map(take).collect();
                true
            }
        }
    }

    /// Writes the lines that change this state into `games`, and returns the new state.
    pub fn carry_on(&self, games: &SavedGames, out: &mut dyn Write) -> io::Result<Self> {
        let mut unmatched: Vec<Entry> = self.replaced.iter().chain(&self.current).cloned().collect();
        let (mut reader, mut wanted) = (self.clone(), Self::default());
        let replaced = games.replaced.iter().map(|game| (game, false));
        for (game, is_current) in replaced.chain(games.current.iter().map(|game| (game, true))) {
            let id = match write_progress(&mut unmatched, game, out)? {
                Some(id) => id,
                None => reader.write_whole(game, is_current, out)?,
            };
            wanted.add(Entry::new(id, game.clone()), is_current);
        }
        if wanted.order() != reader.order() {
            write_twice(out, &wanted.order())?;
        }
        Ok(Self { last_id: reader.last_id, ..wanted })
    }

    fn write_whole(
        &mut self,
        game: &Arc<Snapshot>,
        is_current: bool,
        out: &mut dyn Write,
    ) -> io::Result<u32> {
        self.last_id += 1;
        let line = GameLine::of(game, self.last_id, is_current).ok_or(io::ErrorKind::InvalidInput)?;
        write_twice(out, &line)?;
        self.add(Entry::new(line.id, game.clone()), is_current);
        Ok(line.id)
    }

    fn add(&mut self, entry: Entry, is_current: bool) {
        self.replaced.extend(if is_current { self.current.replace(entry) } else { Some(entry) });
    }

    fn order(&self) -> OrderLine {
        let id = |entry: &Entry| entry.id;
        OrderLine { current: self.current.as_ref().map(id), replaced: self.replaced.iter().map(id).collect() }
    }
}

/// Finds the entry that `game` has most in common with, writes what differs, and returns its id.
fn write_progress(
    entries: &mut Vec<Entry>,
    game: &Arc<Snapshot>,
    out: &mut dyn Write,
) -> io::Result<Option<u32>> {
    if let Some(place) = entries.iter().position(|entry| Arc::ptr_eq(&entry.game, game)) {
        return Ok(Some(entries.remove(place).id));
    }
    let on_same_board = entries
        .iter()
        .enumerate()
        .filter_map(|(place, entry)| Some((place, ProgressLine::between(entry.id, &entry.game, game)?)));
    let Some((place, line)) = on_same_board.max_by_key(|(_, line)| line.kept()) else { return Ok(None) };
    if line.changes(&entries.remove(place).game) {
        write_twice(out, &line)?;
    }
    Ok(Some(line.id))
}

fn write_twice(out: &mut dyn Write, line: &impl Serialize) -> io::Result<()> {
    (0..2).try_for_each(|_| lines::write_line(out, line))
}
