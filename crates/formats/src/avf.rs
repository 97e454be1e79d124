//! AVF, Minesweeper Arbiter's replay: the bombs, a line about the game, mouse events, and lines about the player.
//! Filler of no fixed length lies between them.

use mines::Button::{Left, Middle, Right};
use mines::Layout;

use super::cursor::Cursor;
use super::format::DocumentKind;
use super::text::as_text;
use super::track::Track;
use super::{Cause, Document, Format, FormatError};
use crate::replay::{Action, Notes, Replay, SQUARE, StatedResult};

pub(super) const FORMAT: Format = Format {
    extensions: &["avf"],
    recognises: |bytes| matches!(bytes.get(5), Some(3..=6)) && Cursor::new(bytes).until(CHECKSUM).is_ok(),
    read: Some(|bytes| read(bytes).map(Document::Replay)),
    holds: DocumentKind::Replay(None),
};

const CHECKSUM: &[u8] = b"cs=";
const QUESTION_MARKS_ON: u8 = 17;

fn read(bytes: &[u8]) -> Result<Replay, FormatError> {
    let mut file = Cursor::new(bytes);
    let layout = read_board(&mut file)?;
    let opens_summary = |window: &[u8]| matches!(window, [b'[', b'0'..=b'9', b'|']);
    let filler = file.take(file.rest().windows(3).position(opens_summary).unwrap_or(usize::MAX))?;
    let question_marks = filler.iter().rev().nth(1) == Some(&QUESTION_MARKS_ON);
    // The summary ends in the 3BV and the time, as in `B28T4.07`. Arbiter's clock starts at 1.
    let summary = as_text(file.until(b"]")?);
    let time = summary.rsplit_once('T').and_then(|(_, time)| StatedResult::read_seconds(time));
    let claim = StatedResult { won: None, milliseconds: time.map(|time| time.saturating_sub(1000)) };
    let inputs = read_events(&mut file)?.finish();
    let notes = read_notes(file)?;
    Ok(Replay { layout, question_marks, click_chords: false, flood: notes.flood(), inputs, notes, claim })
}

fn read_board(file: &mut Cursor) -> Result<Layout, FormatError> {
    let [.., level] = file.array::<6>()?;
    let (rows, cols) = match level {
        3 => (8, 8),
        4 => (16, 16),
        5 => (16, 30),
        6 => file.array().map(|[cols, rows]| (u16::from(rows) + 1, u16::from(cols) + 1))?,
        _ => return Err(Cause::NotOfFormat("AVF").at_offset(5)),
    };
    let grid = file.grid(rows, cols)?;
    let bombs = match level {
        3 => 10,
        4 => 40,
        5 => 99,
        _ => file.u16()?,
    };
    file.bombs(grid, bombs, |[row, col]| (row.wrapping_sub(1), col.wrapping_sub(1)))
}

fn read_events(file: &mut Cursor) -> Result<Track, FormatError> {
    // The events start at the first bytes whose seconds field is 1, which is where Arbiter's clock starts.
    let opens_events = |window: &[u8]| matches!(window, [_, 0 | 1, 1]);
    file.take(file.rest().windows(3).position(opens_events).unwrap_or(usize::MAX))?;
    let mut track = Track::new(SQUARE as u16);
    loop {
        let before = *file;
        let [code, x_high, seconds_low, x_low, hundredths, y_high, seconds_high, y_low] = file.array()?;
        let Some(seconds) = u16::from_be_bytes([seconds_high, seconds_low]).checked_sub(1) else {
            return Ok(track);
        };
        track.milliseconds = u32::from(seconds) * 1000 + u32::from(hundredths) * 10;
        track.place =
            (i16::from_be_bytes([x_high, x_low]).into(), i16::from_be_bytes([y_high, y_low]).into());
        match code {
            1 => track.add(Action::Move),
            3 => track.add(Action::Press(Left)),
            5 | 21 => track.add(Action::Release(Left)),
            9 => track.add(Action::Press(Right)),
            17 | 145 => track.add(Action::Release(Right)),
            33 => track.add(Action::Press(Middle)),
            65 | 193 => track.add(Action::Release(Middle)),
            11 => track.press_with_shift(),
            _ => return Err(before.fault(Cause::UnknownEvent(code))),
        }
    }
}

/// The last line names the program, and the one before it the player.
fn read_notes(mut file: Cursor) -> Result<Notes, FormatError> {
    file.until(CHECKSUM)?;
    file.take(16)?;
    let player = file.until(b"\rMinesweeper Arbiter")?.rsplit(|&byte| byte == b'\r').next();
    let mut notes = Notes::default();
    notes.add(Notes::PROGRAM, b"Minesweeper Arbiter");
    notes.add(Notes::PLAYER, player.unwrap_or_default());
    Ok(notes)
}
