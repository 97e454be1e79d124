//! Files that boards travel in, one module a format.

mod avf;
mod cursor;
mod document;
mod error;
mod evf;
pub mod mbf;
mod metasweeper;
pub mod position;
pub mod rawvf;
mod rmv;
pub mod share_code;
pub mod spelling;
mod table;
#[cfg(test)]
mod tests;
pub mod text_board;
pub mod theme;
mod track;

use std::borrow::Cow;
use std::io::Read;

pub use document::Document;
pub use error::{At, Cause, FormatError};
pub use share_code::SharedBoard;
#[cfg(any(feature = "desktop", test))]
pub use table::extensions;
pub use table::{Format, listed_extensions};

use crate::SetupError;
use crate::mines::MAX_SIDE;

/// The largest file that is read, far above any real one.
pub const MAX_FILE_BYTES: u64 = 32 << 20;

/// Reads a whole file, refusing one past the size limit without reading the rest.
fn read_bytes(source: impl Read) -> Result<Vec<u8>, FormatError> {
    let mut bytes = Vec::new();
    if source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err(Cause::TooLarge.into());
    }
    Ok(bytes)
}

pub fn read_text(source: impl Read) -> Result<String, FormatError> {
    Ok(as_text(&read_bytes(source)?).into_owned())
}

fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Lines that end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.trim_end().split('\r'))
}

/// The lines that hold anything, trimmed, each with its number as an editor counts it.
fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(lines(text).map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// Reads one row of cards, one character each, with or without spaces between them.
fn read_row<T>(
    (line, text): (usize, &str),
    cols: Option<usize>,
    expected: &'static str,
    read_card: impl Fn(char) -> Option<T>,
) -> Result<Vec<T>, FormatError> {
    let cards = text.chars().filter(|symbol| !symbol.is_whitespace()).take(MAX_SIDE + 1);
    let row: Vec<T> = cards
        .map(|symbol| read_card(symbol).ok_or_else(|| Cause::NotACard { symbol, expected }.on_line(line)))
        .collect::<Result<_, _>>()?;
    match cols {
        _ if row.len() > MAX_SIDE => Err(Cause::Setup(SetupError::Cols).on_line(line)),
        Some(expected) if expected != row.len() => {
            Err(Cause::RowLength { found: row.len(), expected }.on_line(line))
        }
        _ => Ok(row),
    }
}
