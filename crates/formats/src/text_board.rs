//! One line a row: `*` for a bomb, and `.` or a digit for a safe card.

use mines::{BOMB, Layout, MAX_SIDE};

use super::format::DocumentKind;
use super::text::{as_text, filled_lines, read_row};
use super::{Cause, Document, Format, FormatError};

pub(super) const FORMAT: Format = Format {
    extensions: &["txt"],
    recognises: |_| true,
    read: Some(|bytes| Ok(Document::Board(read_file(&as_text(bytes))?.into()))),
    holds: DocumentKind::Board(Some(|layout| write(layout).into())),
};

/// A file with no `*` may be another program's position, so it must be all blanks, or a valid board with `9` for bombs.
fn read_file(text: &str) -> Result<Layout, FormatError> {
    let (layout, cards) = (read(text)?, text.replace(char::is_whitespace, ""));
    if layout.bombs() > 0 || ['0', '.'].iter().any(|&blank| cards.chars().all(|card| card == blank)) {
        return Ok(layout);
    }
    let with_nines_as_bombs = read(&text.replace('9', "*")).ok();
    let has_right_numbers = |layout: &Layout| write(layout).replace('\n', "").replace('*', "9") == cards;
    Ok(with_nines_as_bombs.filter(has_right_numbers).ok_or(Cause::NoBombs)?)
}

pub fn read(text: &str) -> Result<Layout, FormatError> {
    let lines: Vec<(usize, &str)> = filled_lines(text).take(MAX_SIDE + 1).collect();
    let steps = || lines.windows(2).map(|pair| (pair[1].0 - pair[0].0, pair[1].0));
    // Equal gaps between all the rows are just double spacing. A wider gap starts a second board.
    match steps().find(|&(step, _)| steps().any(|(other, _)| other < step)) {
        Some((_, line)) => {
            read_rows(&lines[..lines.partition_point(|&(earlier, _)| earlier < line)], None)?;
            Err(Cause::SecondBoard.on_line(line))
        }
        None => {
            let layout = read_rows(&lines, None)?;
            let has_its_numbers = |lines: &[(usize, &str)]| {
                let typed = lines.iter().flat_map(|(_, row)| row.split_whitespace()).collect::<String>();
                read_rows(lines, None).is_ok_and(|layout| write(&layout).replace('\n', "") == typed)
            };
            // Only their numbers tell boards of one row from one board that is double spaced.
            match steps().next() {
                Some((2.., line)) if !has_its_numbers(&lines) && lines.chunks(1).all(has_its_numbers) => {
                    Err(Cause::SecondBoard.on_line(line))
                }
                _ => Ok(layout),
            }
        }
    }
}

/// `cols` is the width, where the file has given one.
pub(super) fn read_rows(lines: &[(usize, &str)], mut cols: Option<usize>) -> Result<Layout, FormatError> {
    let mut cards = Vec::new();
    for &line in lines {
        let row = read_row(line, cols, "* for a bomb, and . or a digit for a safe card", is_bomb)?;
        cols = Some(row.len());
        cards.extend(row);
    }
    let bombs = (0..cards.len()).filter(|&index| cards[index]);
    Ok(Layout::new(lines.len(), cols.ok_or(Cause::NoBoard)?, bombs).map_err(Cause::Setup)?)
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
