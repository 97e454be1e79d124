//! JSMinesweeper's `.mine`: a line `WxHxM`, then the cards as a player sees them.

use super::{FormatError, filled_lines, read_row};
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
    let (line, header) =
        lines.next().ok_or_else(|| FormatError::Whole("there is no position in it".into()))?;
    let fault = |cause: String| FormatError::Line { line, cause };
    let sizes: Option<Vec<usize>> =
        header.splitn(4, ['x', 'X']).map(|size| size.trim().parse().ok()).collect();
    let Some(&[cols, rows, bombs]) = sizes.as_deref() else {
        return Err(fault("expected width, height and bombs, such as 30x16x99".into()));
    };
    let grid = Grid::new(rows, cols).map_err(|error| fault(error.to_string()))?;
    let mut numbers = Vec::new();
    for row in 0..rows {
        let line = lines
            .next()
            .ok_or_else(|| fault(format!("the height is {rows}, but the rows end after {row}")))?;
        numbers.extend(read_row(
            line,
            Some(cols),
            "0 to 8 for face up, and H, F or ? for face down",
            read_card,
        )?);
    }
    match lines.next() {
        Some((line, _)) => {
            Err(FormatError::Line { line, cause: format!("this is past the height of {rows}") })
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
