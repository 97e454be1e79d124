//! What a games file holds. Each game is written whole once, and after that only what changes.

use std::io::{self, Write};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::game_line::{GameLine, ProgressLine};
use super::lines;
use crate::connector::Snapshot;

pub const VERSION: u64 = 2;

#[derive(Clone, Debug, Default)]
pub struct SavedGames {
    pub current: Option<Arc<Snapshot>>,
    /// Games that a new one took the place of. The most recent is last.
    pub replaced: Vec<Arc<Snapshot>>,
}

impl SavedGames {
    pub fn is_empty(&self) -> bool {
        self.current.is_none() && self.replaced.is_empty()
    }
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Line {
    Game(GameLine),
    Progress(ProgressLine),
    Order(OrderLine),
}

/// Which game is on the table, and which are set aside. Any other is over.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct OrderLine {
    current: Option<u32>,
    replaced: Vec<u32>,
}

#[derive(Clone)]
struct Entry {
    id: u32,
    game: Arc<Snapshot>,
}

/// The games as a reader has them at the end of the file.
#[derive(Clone, Default)]
pub struct GamesLog {
    current: Option<Entry>,
    replaced: Vec<Entry>,
    last_id: u32,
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

    /// Returns whether the line makes sense.
    pub fn read(&mut self, line: Line) -> bool {
        match line {
            Line::Game(line) => {
                let entry = line.replay().map(|game| Entry { id: line.id, game: game.into() });
                entry.map(|entry| self.add(entry, line.current)).is_some()
            }
            Line::Progress(line) => {
                let entry =
                    self.current.iter_mut().chain(&mut self.replaced).find(|entry| entry.id == line.id);
                entry
                    .and_then(|entry| line.replay(&entry.game).map(|game| entry.game = game.into()))
                    .is_some()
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

    /// Writes the lines that bring a reader from here to `games`, and returns where that leaves the reader.
    pub fn carry_on(&self, games: &SavedGames, out: &mut dyn Write) -> io::Result<Self> {
        let mut unmatched: Vec<Entry> = self.replaced.iter().chain(&self.current).cloned().collect();
        let (mut reader, mut wanted) = (self.clone(), Self::default());
        let replaced = games.replaced.iter().map(|game| (game, false));
        for (game, is_current) in replaced.chain(games.current.iter().map(|game| (game, true))) {
            let id = match write_progress(&mut unmatched, game, out)? {
                Some(id) => id,
                None => reader.write_whole(game, is_current, out)?,
            };
            wanted.add(Entry { id, game: game.clone() }, is_current);
        }
        if wanted.order() != reader.order() {
            lines::write_line(out, &wanted.order())?;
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
        lines::write_line(out, &line)?;
        self.add(Entry { id: line.id, game: game.clone() }, is_current);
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
        lines::write_line(out, &line)?;
    }
    Ok(Some(line.id))
}
