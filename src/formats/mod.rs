//! Files that boards travel in, one module a format.

pub mod position;
pub mod text_board;

use std::io::{self, Read};

/// The largest file that is read, far above any real one.
pub const MAX_FILE_BYTES: u64 = 32 << 20;

/// What is wrong with a file, and where.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    #[error("line {line}: {cause}")]
    Line { line: usize, cause: String },
    #[error("{0}")]
    Whole(String),
}

/// Reads a whole text file, refusing one past the size limit without reading the rest.
pub fn read_text(source: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    if source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err(io::Error::other(format!(
            "the file is larger than the limit of {} MB",
            MAX_FILE_BYTES >> 20
        )));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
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
    expected: &str,
    read_card: impl Fn(char) -> Option<T>,
) -> Result<Vec<T>, FormatError> {
    let fault = |cause: String| FormatError::Line { line, cause };
    let cards = text.chars().filter(|symbol| !symbol.is_whitespace()).take(crate::mines::MAX_SIDE + 1);
    let row: Vec<T> = cards
        .map(|symbol| {
            read_card(symbol).ok_or_else(|| fault(format!("{symbol:?} is not a card; use {expected}")))
        })
        .collect::<Result<_, _>>()?;
    match cols {
        _ if row.len() > crate::mines::MAX_SIDE => Err(fault(crate::SetupError::Cols.to_string())),
        Some(cols) if cols != row.len() => {
            Err(fault(format!("this row has {} cards, not {cols}", row.len())))
        }
        _ => Ok(row),
    }
}
