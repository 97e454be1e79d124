//! Reading bytes, lines and rows of cards, for any format.

use std::borrow::Cow;
use std::io::Read;

use mines::{MAX_SIDE, SetupError};

use super::{Cause, FormatError, MAX_FILE_BYTES};

/// Reads a whole file, refusing one past the size limit without reading the rest.
pub fn read_bytes(source: impl Read) -> Result<Vec<u8>, FormatError> {
    let mut bytes = Vec::new();
    if source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err(Cause::TooLarge.into());
    }
    Ok(bytes)
}

pub fn read_text(source: impl Read) -> Result<String, FormatError> {
    Ok(as_text(&read_bytes(source)?).into_owned())
}

pub fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Lines that end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.trim_end().split('\r'))
}

/// The non-blank lines, trimmed, each with its line number counted from 1.
pub fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(lines(text).map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// Reads one row of cards, one character each, with or without spaces between them.
pub fn read_row<T>(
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
