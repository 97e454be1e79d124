//! The text that Metasweeper copies: a header, then the bombs under `[real]`, the player's view under `[view]`, or both.

use mines::MAX_SIDE;

use super::format::DocumentKind;
use super::text::{as_text, filled_lines};
use super::{Cause, Document, Format, FormatError, position, text_board};

pub(super) const FORMAT: Format = Format {
    extensions: &["board"],
    recognises: |bytes| {
        filled_lines(&as_text(bytes)).next().is_some_and(|(_, line)| line.to_uppercase().contains(SIGNATURE))
    },
    read: Some(|bytes| read(&as_text(bytes))),
    holds: DocumentKind::Board(None),
};

const SIGNATURE: &str = "MINESWEEPER-BOARD";
/// A digit's emoji is the digit and then these two characters.
const KEYCAP: [char; 2] = ['\u{fe0f}', '\u{20e3}'];

fn read(text: &str) -> Result<Document, FormatError> {
    let number = |key: &'static str| {
        let mut entries = filled_lines(text).filter_map(|(line, text)| Some((line, text.split_once(':')?)));
        let (line, (_, value)) = entries
            .find(|(_, (name, _))| name.trim().eq_ignore_ascii_case(key))
            .ok_or(Cause::Missing(key))?;
        value.trim().parse::<usize>().map_err(|_| Cause::NotANumber(key).on_line(line))
    };
    let (rows, cols, bombs) = (number("rows")?, number("columns")?, number("mines")?);
    let real = text.replace(KEYCAP, "").replace('💣', "*");
    if let Some(lines) = section(&real, "[real]", rows)? {
        let layout = text_board::read_rows(&lines, Some(cols))?;
        if layout.bombs() != bombs {
            return Err(Cause::BombCount { found: layout.bombs(), expected: bombs }.into());
        }
        return Ok(Document::Board(layout.into()));
    }
    // Symbols that appear only once a game is over, such as bombs, are read as face-down cards.
    let view =
        real.replace(['U', 'u', 'X', 'x', '@', '*', '⬜', '❓', '💥'], "H").replace(['#', '🚩', '❌'], "F");
    let lines = section(&view, "[view]", rows)?.ok_or(Cause::NoBoard)?;
    position::read_rows(&lines, cols, bombs).map(Document::Position)
}

/// The lines under a heading, with their line numbers. It is an error unless there are exactly `rows` of them.
fn section<'a>(
    text: &'a str,
    heading: &str,
    rows: usize,
) -> Result<Option<Vec<(usize, &'a str)>>, FormatError> {
    let mut lines = filled_lines(text).skip_while(|(_, line)| !line.eq_ignore_ascii_case(heading));
    let Some((first, _)) = lines.next() else { return Ok(None) };
    let lines: Vec<_> = lines.take_while(|(_, line)| !line.starts_with('[')).take(MAX_SIDE + 1).collect();
    if lines.len() != rows {
        return Err(Cause::RowCount { found: lines.len(), expected: rows }.on_line(first));
    }
    Ok(Some(lines))
}
