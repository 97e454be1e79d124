//! One line a row: `*` for a bomb, and `.` or a digit for a safe card.

use super::{FormatError, filled_lines, read_row};
use crate::mines::{BOMB, Layout, MAX_SIDE};

pub fn read(text: &str) -> Result<Layout, FormatError> {
    let mut rows: Vec<Vec<bool>> = Vec::new();
    let mut numbers = Vec::new();
    for line in filled_lines(text).take(MAX_SIDE + 1) {
        let cols = rows.first().map(Vec::len);
        rows.push(read_row(line, cols, "* for a bomb, and . or a digit for a safe card", is_bomb)?);
        numbers.push(line.0);
    }
    let cols = rows.first().ok_or_else(|| FormatError::Whole("there is no board in it".into()))?.len();
    // An empty line after every row is double spacing; anywhere else it parts two boards.
    if let Some(pair) = numbers.windows(2).find(|pair| pair[1] - pair[0] > 1)
        && numbers.windows(2).any(|pair| pair[1] - pair[0] == 1)
    {
        let cause = "an empty line starts a second board here; a file holds one board".into();
        return Err(FormatError::Line { line: pair[1], cause });
    }
    let bombs = rows.iter().flatten().enumerate().filter(|&(_, &bomb)| bomb).map(|(index, _)| index);
    Layout::new(rows.len(), cols, bombs).map_err(|error| FormatError::Whole(error.to_string()))
}

fn is_bomb(symbol: char) -> Option<bool> {
    matches!(symbol, '*' | '.' | '0'..='9').then_some(symbol == '*')
}

pub fn write(layout: &Layout) -> String {
    let mut text = String::with_capacity(layout.values().len() + layout.rows());
    for row in layout.values().chunks(layout.cols()) {
        text.extend(row.iter().map(|&value| symbol(value)));
        text.push('\n');
    }
    text
}

/// How a face-up card is written.
pub fn symbol(value: i8) -> char {
    if value == BOMB { '*' } else { char::from(b'0' + value as u8) }
}
