//! JSMinesweeper's `.mine`: a line `WxHxM`, then the cards as a player sees them.

use mines::Grid;
use mines::solver::Position;

use super::format::DocumentKind;
use super::text::{as_text, filled_lines, read_row};
use super::{Cause, Document, Format, FormatError, VisiblePosition};

pub(super) const FORMAT: Format = Format {
    extensions: &["mine"],
    recognises: |bytes| is_position(&as_text(bytes)),
    read: Some(|bytes| read(&as_text(bytes)).map(Document::Position)),
    holds: DocumentKind::Position(|seen| write(seen).into()),
};

pub const CARDS: &str = "0 to 8 for face up, and H, F, M or ? for face down";

/// Whether the first line looks like a `WxHxM` header. A text board never contains an `x`.
fn is_position(text: &str) -> bool {
    filled_lines(text).next().is_some_and(|(_, line)| {
        line.starts_with(|first: char| first.is_ascii_digit()) && line.contains(['x', 'X'])
    })
}

pub fn read(text: &str) -> Result<VisiblePosition, FormatError> {
    let mut lines = filled_lines(text);
    let (line, header) = lines.next().ok_or(Cause::NoBoard)?;
    let [cols, rows, bombs] = read_sizes(header).ok_or(Cause::BadPositionHeader.on_line(line))?;
    Grid::new(rows, cols).map_err(|error| Cause::Setup(error).on_line(line))?;
    let board: Vec<_> = lines.by_ref().take(rows).collect();
    if board.len() < rows {
        return Err(Cause::RowCount { found: board.len(), expected: rows }.on_line(line));
    }
    let seen = read_rows(&board, cols, bombs)?;
    // Other text may follow the last row, but extra rows are an error, so that they are not silently dropped.
    let is_row = |&row: &(usize, &str)| read_row(row, Some(cols), CARDS, read_card).is_ok();
    match lines.next() {
        Some(row) if is_row(&row) => {
            let found = rows + 1 + lines.take_while(is_row).count();
            Err(Cause::RowCount { found, expected: rows }.on_line(row.0))
        }
        Some((line, text)) if read_sizes(text).is_some() => Err(Cause::SecondGame.on_line(line)),
        _ => Ok(seen),
    }
}

pub(super) fn read_rows(
    lines: &[(usize, &str)],
    cols: usize,
    bombs: usize,
) -> Result<VisiblePosition, FormatError> {
    let (grid, mut cards) = (Grid::new(lines.len(), cols).map_err(Cause::Setup)?, Vec::new());
    for &line in lines {
        cards.extend(read_row(line, Some(cols), CARDS, read_card)?);
    }
    let (numbers, is_flagged) = cards.into_iter().unzip();
    Ok(VisiblePosition { position: Position { grid, bombs, numbers }, is_flagged })
}

fn read_sizes(line: &str) -> Option<[usize; 3]> {
    let sizes: Option<Vec<usize>> = line.splitn(4, ['x', 'X']).map(|size| size.trim().parse().ok()).collect();
    sizes?.try_into().ok()
}

/// Returns the card's number if it is face up, and whether it has a flag.
fn read_card(symbol: char) -> Option<(Option<u8>, bool)> {
    match symbol.to_ascii_uppercase() {
        'F' => Some((None, true)),
        'H' | 'M' | '?' => Some((None, false)),
        digit => digit.to_digit(9).map(|number| (Some(number as u8), false)),
    }
}

pub fn write(seen: &VisiblePosition) -> String {
    let Position { grid, bombs, .. } = seen.position;
    let mut text = format!("{}x{}x{bombs}", grid.cols(), grid.rows());
    for (index, card) in seen.cards().enumerate() {
        text.extend((index % grid.cols() == 0).then_some('\n'));
        text.push(match card {
            (Some(number), _) => char::from(b'0' + number),
            (None, true) => 'F',
            (None, false) => 'H',
        });
    }
    text + "\n"
}
