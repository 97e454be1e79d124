use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::{Direction, Generator};

pub const SIDE: usize = 4;
/// The largest tile that can be made on sixteen squares.
const LARGEST_TILE: u32 = 1 << 17;

/// Each square's tile, row by row, with 0 for none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tiles(pub [u32; SIDE * SIDE]);

/// Where one tile went in a slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileMove {
    pub from: usize,
    pub to: usize,
    /// Whether it merged with the tile that reached `to` first.
    pub merges: bool,
}

impl Tiles {
    /// The squares of one row or column, starting at the edge that the tiles slide towards.
    fn line(direction: Direction, line: usize) -> [usize; SIDE] {
        std::array::from_fn(|place| match direction {
            Direction::Left => line * SIDE + place,
            Direction::Right => line * SIDE + SIDE - 1 - place,
            Direction::Up => place * SIDE + line,
            Direction::Down => (SIDE - 1 - place) * SIDE + line,
        })
    }

    /// The board after a slide, before a new tile is added, and where every tile went, including those that stayed.
    pub fn slid(self, direction: Direction) -> (Self, Vec<TileMove>) {
        let (mut after, mut travels) = (Self::default(), Vec::new());
        for squares in (0..SIDE).map(|line| Self::line(direction, line)) {
            let (mut filled, mut can_merge) = (0, None);
            for from in squares.into_iter().filter(|&from| self.0[from] != 0) {
                let partner = can_merge.filter(|&last| after.0[last] == self.0[from]);
                let to = partner.unwrap_or_else(|| squares[filled]);
                filled += usize::from(partner.is_none());
                can_merge = partner.is_none().then_some(to);
                after.0[to] += self.0[from];
                travels.push(TileMove { from, to, merges: partner.is_some() });
            }
        }
        (after, travels)
    }

    pub fn can_move(self) -> bool {
        Direction::ALL.into_iter().any(|direction| self.slid(direction).0 != self)
    }

    /// Puts a 2, or one time in ten a 4, on an empty square.
    pub fn add_tile(&mut self, generator: &mut Generator) {
        let empty: Vec<usize> = (0..self.0.len()).filter(|&square| self.0[square] == 0).collect();
        if !empty.is_empty() {
            let square = empty[generator.random_range(0..empty.len() as u32) as usize];
            self.0[square] = if generator.random_ratio(9, 10) { 2 } else { 4 };
        }
    }

    pub(super) fn is_possible(self) -> bool {
        let is_tile = |tile: u32| tile.is_power_of_two() && (2..=LARGEST_TILE).contains(&tile);
        self.0.iter().all(|&tile| tile == 0 || is_tile(tile)) && self != Self::default()
    }
}
