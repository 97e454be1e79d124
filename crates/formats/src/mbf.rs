//! MBF: width, height, a big-endian count of bombs, then the x and y of each.

use mines::{Grid, Layout};

use super::cursor::Cursor;
use super::format::DocumentKind;
use super::text::as_text;
use super::{Cause, Document, Format, FormatError};

pub(super) const FORMAT: Format = Format {
    extensions: &["mbf", "abf"],
    recognises: |bytes| (bytes.contains(&0) && length_for(bytes) == bytes.len()) || from_hex(bytes).is_some(),
    read: Some(|bytes| Ok(Document::Board(read(from_hex(bytes).as_deref().unwrap_or(bytes))?.into()))),
    holds: DocumentKind::Board(Some(write)),
};

const HEADER: usize = 4;

/// The file length that the header's bomb count implies.
fn length_for(bytes: &[u8]) -> usize {
    let bombs = bytes.first_chunk().map_or(0, |&[_, _, high, low]| u16::from_be_bytes([high, low]));
    HEADER + 2 * usize::from(bombs)
}

/// Web games copy the bytes as text, such as `04 03 00 01 02 00`, or the same with no spaces.
fn from_hex(bytes: &[u8]) -> Option<Vec<u8>> {
    let text = as_text(bytes);
    let byte = |digits: &str| u8::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 2);
    // Lines of two digits may be the rows of a text board.
    let is_one_column = text.lines().all(|line| line.trim().len() <= 2);
    let spaced = text.split_whitespace().map(byte).collect::<Option<Vec<u8>>>();
    let spaced = spaced.filter(|bytes| !is_one_column || length_for(bytes) == bytes.len());
    let unspaced = || {
        let pairs = text.trim().as_bytes().chunks(2).map(|digits| byte(str::from_utf8(digits).ok()?));
        // Digits whose length does not match the header are a row of a text board, not hex.
        pairs.collect::<Option<Vec<u8>>>().filter(|bytes| length_for(bytes) == bytes.len())
    };
    // All zeros is a text board with no bombs, not hex.
    spaced.or_else(unspaced).filter(|bytes| bytes.len() >= HEADER && bytes.iter().any(|&byte| byte != 0))
}

pub fn read(bytes: &[u8]) -> Result<Layout, FormatError> {
    let (found, expected) = (bytes.len(), length_for(bytes));
    let wrong_length = Cause::Length { found, expected }.at_offset(expected.min(found));
    let mut file = Cursor::new(bytes);
    let Ok([cols, rows, high, low]) = file.array() else { return Err(wrong_length) };
    let grid =
        Grid::new(rows, cols).map_err(|error| Cause::Setup(error).at_offset(usize::from(rows == 0)))?;
    if found != expected {
        return Err(wrong_length);
    }
    file.bombs(grid, u16::from_be_bytes([high, low]), |[col, row]| (row, col))
}

pub fn write(layout: &Layout) -> Vec<u8> {
    let mut bytes = vec![layout.cols() as u8, layout.rows() as u8];
    bytes.extend((layout.bombs() as u16).to_be_bytes());
    for (row, col) in layout.bomb_cards().map(|card| layout.grid().row_col(card)) {
        bytes.extend([col as u8, row as u8]);
    }
    bytes
}
