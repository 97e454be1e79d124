//! JSMinesweeper's `.mine`: a line `WxHxM`, then the cards as a player sees them.

use super::{Cause, FormatError, filled_lines, read_row};
use crate::mines::Grid;
use crate::solver::Position;

/// Whether the text begins as a position does. A text board has no `x`.
pub fn is_position(text: &str) -> bool {
    filled_lines(text).next().is_some_and(|(_, line)| {
        line.starts_with(|first: char| first.is_ascii_digit()) && line.contains(['x', 'X'])
    })
}

pub fn read(text: &str) -> Result<Position, FormatError> {
    let mut lines = filled_lines(text);
    let (line, header) = lines.next().ok_or(Cause::NoBoard)?;
    let sizes: Option<Vec<usize>> =
        header.splitn(4, ['x', 'X']).map(|size| size.trim().parse().ok()).collect();
    let Some(&[cols, rows, bombs]) = sizes.as_deref() else {
        return Err(Cause::BadPositionHeader.on_line(line));
    };
    let grid = Grid::new(rows, cols).map_err(|error| Cause::Setup(error).on_line(line))?;
    let mut numbers = Vec::new();
    for found in 0..rows {
        let row = lines.next().ok_or_else(|| Cause::RowCount { found, expected: rows }.on_line(line))?;
        numbers.extend(read_row(
            row,
            Some(cols),
            "0 to 8 for face up, and H, F or ? for face down",
            read_card,
        )?);
    }
    match lines.next() {
        Some((line, _)) => {
            Err(Cause::RowCount { found: rows + 1 + lines.count(), expected: rows }.on_line(line))
        }
        None => Ok(Position { grid, bombs, numbers }),
    }
}

/// A flag counts as face down, because it can be wrong.
fn read_card(symbol: char) -> Option<Option<u8>> {
    match symbol.to_ascii_uppercase() {
        'H' | 'F' | '?' => Some(None),
        digit => digit.to_digit(9).map(|number| Some(number as u8)),
    }
}
