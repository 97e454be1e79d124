use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{TileMove, Tiles};
use crate::{Direction, Generator};

const WINNING_TILE: u32 = 2048;
const MOST_UNDOS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Playing,
    /// The winning tile is there, and the player has not chosen to keep going.
    Won,
    Lost,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct UndoState {
    tiles: Tiles,
    score: u32,
    keeps_going: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    best: u32,
    now: UndoState,
    /// The undo history, oldest first.
    earlier: VecDeque<UndoState>,
}

impl UndoState {
    fn start(generator: &mut Generator) -> Self {
        let mut start = Self::default();
        start.tiles.add_tile(generator);
        start.tiles.add_tile(generator);
        start
    }
}

impl Game {
    pub fn new(generator: &mut Generator) -> Self {
        Self { best: 0, now: UndoState::start(generator), earlier: VecDeque::new() }
    }

    /// Starts a new game. This can be undone like a move, so an accidental restart loses nothing.
    pub fn start_again(&mut self, generator: &mut Generator) {
        if self.now.score > 0 {
            self.remember();
        }
        self.now = UndoState::start(generator);
    }

    pub fn tiles(&self) -> Tiles {
        self.now.tiles
    }

    pub fn score(&self) -> u32 {
        self.now.score
    }

    pub fn best(&self) -> u32 {
        self.best
    }

    pub fn stage(&self) -> Stage {
        if !self.now.keeps_going && self.now.tiles.0.iter().any(|&tile| tile >= WINNING_TILE) {
            Stage::Won
        } else if self.now.tiles.can_move() {
            Stage::Playing
        } else {
            Stage::Lost
        }
    }

    /// `None` if nothing moves, and then no tile is added.
    pub fn slide(&mut self, direction: Direction, generator: &mut Generator) -> Option<Vec<TileMove>> {
        let (tiles, travels) = self.now.tiles.slid(direction);
        if tiles == self.now.tiles || self.stage() != Stage::Playing {
            return None;
        }
        self.remember();
        let gained = travels.iter().filter(|travel| travel.merges).map(|travel| tiles.0[travel.to]).sum();
        self.now = UndoState { tiles, score: self.now.score.saturating_add(gained), ..self.now };
        self.now.tiles.add_tile(generator);
        self.best = self.best.max(self.now.score);
        Some(travels)
    }

    pub fn keep_going(&mut self) {
        self.now.keeps_going |= self.stage() == Stage::Won;
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn undo(&mut self) {
        self.now = self.earlier.pop_back().unwrap_or(self.now);
    }

    fn remember(&mut self) {
        self.earlier.push_back(self.now);
        self.earlier.drain(..self.earlier.len().saturating_sub(MOST_UNDOS));
    }

    pub fn is_possible(&self) -> bool {
        self.earlier.iter().chain([&self.now]).all(|state| state.tiles.is_possible())
    }

    /// The score that discarding this game would lose: zero once the game is lost.
    pub fn score_at_stake(&self) -> u32 {
        if self.stage() == Stage::Lost { 0 } else { self.score() }
    }

    pub fn keep_best_of(&mut self, other: &Self) {
        self.best = self.best.max(other.best);
    }
}
