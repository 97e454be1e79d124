//! RMV 1 and 2, Viennasweeper's replay: a header gives the length of each section that follows.

use mines::{Flood, Layout};

use super::cursor::Cursor;
use super::format::DocumentKind;
use super::track::{NUMBERED_ACTIONS, Track};
use super::{Cause, Document, Format, FormatError};
use crate::replay::{Action, Mode, Notes, Replay, SQUARE, StatedResult};

pub(super) const FORMAT: Format = Format {
    extensions: &["rmv"],
    recognises: |bytes| bytes.starts_with(SIGNATURE),
    read: Some(|bytes| read(bytes).map(Document::Replay)),
    holds: DocumentKind::Replay(None),
};

const SIGNATURE: &[u8] = b"*rmv";
/// The board's offset in the window. Version 1 measures coordinates from the window's corner.
const BOARD_IN_WINDOW: (f64, f64) = (12.0, 56.0);

struct Sections<'a> {
    version: u16,
    program: Cursor<'a>,
    player: Cursor<'a>,
    board: Cursor<'a>,
    early_flags: Cursor<'a>,
    properties: Cursor<'a>,
    events: Cursor<'a>,
}

fn read(bytes: &[u8]) -> Result<Replay, FormatError> {
    let Sections { version, program, player, board, mut early_flags, mut properties, events } = split(bytes)?;
    let layout = read_board(board)?;
    let [question_marks, _, mode, _] = properties.array()?;
    let mode = Mode::playable(mode.into()).map_err(Cause::UnplayableMode)?;
    let square = if version == 1 { SQUARE as u16 } else { properties.array::<3>()?[2].into() };

    let mut track = Track::new(square);
    if !early_flags.rest().is_empty() {
        for _ in 0..early_flags.u16()? {
            let [col, row] = early_flags.array()?;
            track.flag(row, col);
        }
    }
    let claim = read_events(events, version, &mut track)?;

    let mut notes = Notes::default();
    notes.add(Notes::PROGRAM, program.clone().until(b" Copyright").unwrap_or(program.rest()));
    let [name, _nickname, country] = read_player(player)?;
    notes.add(Notes::PLAYER, name);
    notes.add(Notes::COUNTRY, country);
    notes.set_mode(mode);
    let (question_marks, inputs) = (question_marks != 0, track.finish());
    Ok(Replay { layout, question_marks, click_chords: false, flood: Flood::TakesFlags, inputs, notes, claim })
}

fn split(bytes: &[u8]) -> Result<Sections<'_>, FormatError> {
    let mut file = Cursor::new(bytes);
    if file.take(SIGNATURE.len())? != SIGNATURE {
        return Err(Cause::NotOfFormat("RMV").into());
    }
    let version = file.u16()?;
    // Version 2 names its program in two bytes. Then comes the file's size, which is not always right.
    let result = match version {
        1 => file.take(4).and_then(|_| file.u16())?,
        2 => file.take(6).map(|_| 0)?,
        _ => return Err(Cause::UnknownVersion("RMV", version).into()),
    };
    let (program, player, board) = (file.u16()?, file.u16()?, file.u16()?);
    let (early_flags, properties) = (file.u16()?, file.u16()?);
    let extensions = if version == 1 { 0 } else { file.u16()? };
    let (events, _checksum) = (file.u32()?, file.u16()?);
    file.take(result.into())?;
    Ok(Sections {
        version,
        program: file.section(program.into())?,
        player: file.section(player.into())?,
        board: file.section(board.into())?,
        early_flags: file.section(early_flags.into())?,
        properties: file.section(properties.into())?,
        events: file.take(extensions.into()).and_then(|_| file.section(events as usize))?,
    })
}

/// The player's name, nickname and country. A field that the file lacks is empty.
fn read_player(mut player: Cursor<'_>) -> Result<[&[u8]; 3], FormatError> {
    let mut fields = [&[][..]; 3];
    for field in fields.iter_mut().take(player.u16()?.into()) {
        *field = player.u8().and_then(|length| player.take(length.into()))?;
    }
    Ok(fields)
}

fn read_board(mut board: Cursor) -> Result<Layout, FormatError> {
    let (_dealt_at, [cols, rows]) = (board.u32()?, board.array()?);
    let (grid, bombs) = (board.grid(rows, cols)?, board.u16()?);
    board.bombs(grid, bombs, |[col, row]| (row, col))
}

/// The last event gives the result.
fn read_events(mut events: Cursor, version: u16, track: &mut Track) -> Result<StatedResult, FormatError> {
    let corner = if version == 1 { BOARD_IN_WINDOW } else { (0.0, 0.0) };
    loop {
        let (before, code) = (events, events.u8()?);
        match code {
            0 => _ = events.take(4)?,
            1..=7 => {
                track.milliseconds = events.u24()?;
                let (_held, x, y) = (events.u8()?, events.i16()?, events.i16()?);
                track.place = (f64::from(x) - corner.0, f64::from(y) - corner.1);
                track.add(NUMBERED_ACTIONS[usize::from(code) - 1]);
            }
            // A short pointer move packs its x and y deltas into the two nibbles of one byte.
            28 => {
                let [wait, halves] = events.array()?;
                track.wait(wait);
                track.slide(halves.cast_signed() >> 4, (halves << 4).cast_signed() >> 4);
                track.add(Action::Move);
            }
            // Changes to cards are skipped, since playing the replay reproduces them.
            9..=14 | 18..=27 => _ = events.take(2)?,
            15..=17 => return Ok(StatedResult { won: Some(code == 16), milliseconds: Some(events.u24()?) }),
            _ => return Err(before.fault(Cause::UnknownEvent(code))),
        }
    }
}
