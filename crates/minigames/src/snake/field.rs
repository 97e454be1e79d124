use serde::{Deserialize, Serialize};

use crate::Direction;

const SIDES: std::ops::RangeInclusive<i32> = 2..=40;

/// A column and a row.
pub type Square = (i32, i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    pub cols: i32,
    pub rows: i32,
}

impl Default for Field {
    fn default() -> Self {
        Self { cols: 16, rows: 12 }
    }
}

impl Field {
    /// The nearest size that is allowed. It has room for a new snake and its food.
    pub fn near(cols: i32, rows: i32) -> Self {
        Self { cols: cols.clamp(3, *SIDES.end()), rows: rows.clamp(*SIDES.start(), *SIDES.end()) }
    }

    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| (col, row)))
    }

    pub fn holds(self, (col, row): Square) -> bool {
        (0..self.cols).contains(&col) && (0..self.rows).contains(&row)
    }

    /// The neighbouring square, wrapping at the edges, and whether the step crosses a wall.
    pub fn beyond(self, (col, row): Square, direction: Direction) -> (Square, bool) {
        let (col, row) = (col + direction.offset().0, row + direction.offset().1);
        ((col.rem_euclid(self.cols), row.rem_euclid(self.rows)), !self.holds((col, row)))
    }

    /// The direction from a square to its neighbour. It crosses a wall only if no other direction leads there.
    pub fn direction(self, from: Square, to: Square) -> Option<Direction> {
        let ways = Direction::ALL.into_iter().filter(|&direction| self.beyond(from, direction).0 == to);
        ways.min_by_key(|&direction| self.beyond(from, direction).1)
    }
}
