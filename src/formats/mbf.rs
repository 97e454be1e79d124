//! MBF: width, height, a big-endian count of bombs, then the x and y of each.

use super::{Cause, FormatError};
use crate::mines::{Grid, Layout};

const HEADER: usize = 4;

pub fn read(bytes: &[u8]) -> Result<Layout, FormatError> {
    let wrong_length =
        |expected: usize| Cause::Length { found: bytes.len(), expected }.at_offset(expected.min(bytes.len()));
    let &[cols, rows, high, low] = bytes.first_chunk().ok_or_else(|| wrong_length(HEADER))?;
    let grid =
        Grid::new(rows, cols).map_err(|error| Cause::Setup(error).at_offset(usize::from(rows == 0)))?;
    let expected = HEADER + 2 * usize::from(u16::from_be_bytes([high, low]));
    if bytes.len() != expected {
        return Err(wrong_length(expected));
    }
    let mut is_bomb = vec![false; grid.cards()];
    for offset in (HEADER..expected).step_by(2) {
        let card = grid
            .index(bytes[offset + 1], bytes[offset])
            .ok_or_else(|| Cause::BombOffBoard.at_offset(offset))?;
        if std::mem::replace(&mut is_bomb[card], true) {
            return Err(Cause::BombTwice.at_offset(offset));
        }
    }
    let bombs = (0..grid.cards()).filter(|&card| is_bomb[card]);
    Layout::new(grid.rows(), grid.cols(), bombs).map_err(|error| Cause::Setup(error).at_offset(2))
}

pub fn write(layout: &Layout) -> Vec<u8> {
    let mut bytes = vec![layout.cols() as u8, layout.rows() as u8];
    bytes.extend((layout.bombs() as u16).to_be_bytes());
    for (row, col) in layout.bomb_cards().map(|card| layout.grid().row_col(card)) {
        bytes.extend([col as u8, row as u8]);
    }
    bytes
}
