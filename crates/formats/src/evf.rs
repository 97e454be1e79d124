//! EVF, Metasweeper's replay: a header, texts, a bit for each card, then mouse events.
//! Versions 0 to 4 are read. Version 3 is written, since the most tools read it.

use mines::Button::{Left, Middle, Right};
use mines::{BOMB, Grid, Layout, Move, Status};

use super::cursor::Cursor;
use super::format::DocumentKind;
use super::track::{NUMBERED_ACTIONS, Track};
use super::{Cause, Document, Format, FormatError};
use crate::replay::{Action, Mode, Notes, Outcome, Replay, SQUARE, StatedResult};

pub(super) const FORMAT: Format = Format {
    extensions: &["evf"],
    recognises: |bytes| bytes.first().is_some_and(|&version| version <= NEWEST_VERSION),
    read: Some(|bytes| read(bytes).map(Document::Replay)),
    holds: DocumentKind::Replay(Some(write)),
};

const NEWEST_VERSION: u8 = 4;
const WRITTEN_VERSION: u8 = 3;
/// Includes the version, because [`Notes::flood`] takes a bare "Flipmine" to mean that floods go through flags.
const PROGRAM: &str = concat!("Flipmine ", env!("CARGO_PKG_VERSION"));
// The bits of the summary byte.
const WON: u8 = 0x80;
const FAIR: u8 = 0x20;
const NO_FLAGS: u8 = 0x10;
const CONVERTED: u8 = 0x08;
/// A bit of the settings byte. Reading ignores it, because Metasweeper has no question marks but leaves it clear.
const NO_QUESTION_MARKS: u8 = 0x80;
const END_WITH_CHECKSUM: u8 = 0;
const END_WITHOUT_CHECKSUM: u8 = 255;
/// The largest time that fits in the format's three bytes.
const MOST_MILLISECONDS: u32 = (1 << 24) - 1;

fn read(bytes: &[u8]) -> Result<Replay, FormatError> {
    let mut file = Cursor::new(bytes);
    let version = file.u8()?;
    if version > NEWEST_VERSION {
        return Err(Cause::UnknownVersion("EVF", version.into()).into());
    }
    let (summary, _settings) = (file.u8()?, if version >= 3 { file.u8()? } else { 0 });
    let [rows, cols] = file.array()?;
    let grid = file.grid(rows, cols)?;
    let (bombs, square, mode, _three_bv) = (file.u16()?, file.u8()?, file.u16()?, file.u16()?);
    let mode = Mode::playable(mode).map_err(Cause::UnplayableMode)?;
    let milliseconds = if version == 4 { file.u32()? } else { file.u24()? };
    let mut notes = read_texts(&mut file, version, summary)?;
    notes.set_mode(mode);
    let layout = read_board(&mut file, grid, bombs)?;
    let mut track = Track::new(square.into());
    if version == 4 {
        read_steps(file, &mut track)?
    } else {
        read_events(file, &mut track)?
    }
    Ok(Replay {
        layout,
        question_marks: false,
        click_chords: false,
        flood: notes.flood(),
        inputs: track.finish(),
        notes,
        claim: StatedResult { won: Some(summary & WON != 0), milliseconds: Some(milliseconds) },
    })
}

fn read_texts(file: &mut Cursor, version: u8, summary: u8) -> Result<Notes, FormatError> {
    let skip_texts = |file: &mut Cursor, count: u16| (0..count).try_for_each(|_| file.text().map(drop));
    let mut notes = Notes::default();
    if version == 4 {
        notes.add(Notes::COUNTRY, file.take(2)?);
        // When the game began and ended.
        file.take(8 + 8)?;
    }
    notes.add(Notes::PROGRAM, file.text()?);
    if version == 4 && summary & CONVERTED != 0 {
        skip_texts(file, 2)?;
    }
    notes.add(Notes::PLAYER, file.text()?);
    match version {
        0..=3 => {
            skip_texts(file, 4)?;
            notes.add(Notes::COUNTRY, file.text()?);
            skip_texts(file, (version >= 2).into())?;
        }
        _ => {
            skip_texts(file, 2)?;
            let device = file.u16()?;
            file.take(device.into())?;
        }
    }
    Ok(notes)
}

fn read_board(file: &mut Cursor, grid: Grid, bombs: u16) -> Result<Layout, FormatError> {
    let (before, bits) = (*file, file.take(grid.cards().div_ceil(8))?);
    let cards = (0..grid.cards()).filter(|card| bits[card / 8] << (card % 8) & 0x80 != 0);
    let layout = Layout::new(grid.rows(), grid.cols(), cards).map_err(|error| before.fault(error))?;
    if layout.bombs() != usize::from(bombs) {
        return Err(before.fault(Cause::BombCount { found: layout.bombs(), expected: bombs.into() }));
    }
    Ok(layout)
}

/// Reads the events of versions 0 to 3, which have absolute times and coordinates.
fn read_events(mut file: Cursor, track: &mut Track) -> Result<(), FormatError> {
    loop {
        let (before, code) = (file, file.u8()?);
        match code {
            END_WITH_CHECKSUM | END_WITHOUT_CHECKSUM => return Ok(()),
            1..=12 => {
                (track.milliseconds, track.place) = (file.u24()?, (file.u16()?.into(), file.u16()?.into()));
                add_event(code, track);
            }
            _ => return Err(before.fault(Cause::UnknownEvent(code))),
        }
    }
}

/// Reads the events of version 4. Times and coordinates are deltas, and programs can add statistics of their own.
fn read_steps(mut file: Cursor, track: &mut Track) -> Result<(), FormatError> {
    for _names_of_figures in 0..file.u16()? {
        file.text()?;
    }
    loop {
        let (before, code) = (file, file.u8()?);
        match code {
            0 => return Ok(()),
            1..=12 => {
                track.wait(file.u8()?);
                track.slide(file.i16()?, file.i16()?);
                add_event(code, track);
            }
            // Skipped: game states, changes to cards, then custom statistics as numbers and as text.
            81..=201 => {
                track.wait(file.u8()?);
                match code {
                    ..100 => &[],
                    100..200 => file.take(2)?,
                    200 => file.take(2 + 8)?,
                    _ => file.take(2).and_then(|_| file.text())?,
                };
            }
            255 => track.wait(file.u16()?),
            _ => return Err(before.fault(Cause::UnknownEvent(code))),
        }
    }
}

fn add_event(code: u8, track: &mut Track) {
    let toggled =
        |button| if track.is_down(button) { Action::Release(button) } else { Action::Press(button) };
    let action = match code {
        ..8 => NUMBERED_ACTIONS[usize::from(code) - 1],
        // A flag from before the first click.
        8 => return track.right_click(),
        // The second button of a chord.
        9 => Action::Press(if track.is_down(Left) { Right } else { Left }),
        10 => toggled(Left),
        11 => toggled(Right),
        _ => toggled(Middle),
    };
    track.add(action);
}

fn write(replay: &Replay) -> Result<Vec<u8>, FormatError> {
    let replay = replay.by_the_classic_rules(false);
    let (layout, outcome) = (&replay.layout, Outcome::of(&replay));
    if outcome.length > MOST_MILLISECONDS {
        return Err(Cause::TooLong { hours: MOST_MILLISECONDS as usize / 3_600_000 }.into());
    }
    let mode = replay.notes.mode().map_err(Cause::UnplayableMode)?;
    let has_flags = outcome.moves.iter().any(|made| matches!(made.play, Move::SetMark(..)));
    let is_won = outcome.status == Status::Won;
    let summary = [(is_won, WON), (is_won && mode.is_fair(), FAIR), (!has_flags, NO_FLAGS)];
    let summary = summary.into_iter().filter_map(|(holds, bit)| holds.then_some(bit)).sum();

    let mut bytes =
        vec![WRITTEN_VERSION, summary, NO_QUESTION_MARKS, layout.rows() as u8, layout.cols() as u8];
    bytes.extend((layout.bombs() as u16).to_be_bytes());
    bytes.push(SQUARE as u8);
    bytes.extend(mode.number().to_be_bytes());
    bytes.extend((layout.three_bv() as u16).to_be_bytes());
    bytes.extend(&(outcome.elapsed.as_millis() as u32).to_be_bytes()[1..]);
    // The player's name is copied as raw bytes, since a wrong guess at its encoding could never be undone.
    let [player, country] =
        [Notes::PLAYER, Notes::COUNTRY].map(|key| replay.notes.get(key).unwrap_or_default());
    // Between the player and the country come the contest, a tag, and the start and end times. The device is last.
    for text in [PROGRAM.as_bytes(), player, b"", b"", b"0", b"0", country, b""] {
        bytes.extend(text.iter().chain(&[0]));
    }
    let bit_of = |(place, &value): (usize, &i8)| u8::from(value == BOMB) << (7 - place);
    bytes.extend(layout.values().chunks(8).map(|cards| cards.iter().enumerate().map(bit_of).sum::<u8>()));

    let off_the_board = [layout.cols(), layout.rows()].map(|cards| cards as i16 * SQUARE);
    for input in &replay.inputs {
        let Some(code) = NUMBERED_ACTIONS.iter().position(|&action| action == input.action) else { continue };
        let place = if input.card(layout.grid()).is_some() { [input.x, input.y] } else { off_the_board };
        bytes.push(code as u8 + 1);
        bytes.extend(&input.milliseconds.to_be_bytes()[1..]);
        bytes.extend(place.into_iter().flat_map(i16::to_be_bytes));
    }
    bytes.push(END_WITHOUT_CHECKSUM);
    Ok(bytes)
}
