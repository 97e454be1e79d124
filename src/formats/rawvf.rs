//! RAWVF, the text replay that the community's converters write: header lines, the board, then mouse events.

use std::fmt::Write;

use super::{Cause, FormatError, filled_lines, text_board};
use crate::mines::{BOMB, Button, Grid, MAX_SIDE, Setup, SetupError};
use crate::replay::{Action, Input, Outcome, Replay, SQUARE};

const ACTIONS: [(&str, Action); 8] = [
    ("mv", Action::Move),
    ("lc", Action::Press(Button::Left)),
    ("lr", Action::Release(Button::Left)),
    ("rc", Action::Press(Button::Right)),
    ("rr", Action::Release(Button::Right)),
    ("mc", Action::Press(Button::Middle)),
    ("mr", Action::Release(Button::Middle)),
    ("mt", Action::ToggleQuestionMarks),
];
/// The header lines that are worked out afresh on writing. Any other is passed on.
const COMPUTED: [&str; 10] = [
    "rawvf_version",
    "level",
    "width",
    "height",
    "mines",
    "marks",
    "questionmarks",
    "squaresize",
    "time",
    "bbbv",
];
/// What 32 bits of milliseconds hold.
const MOST_SECONDS: f64 = 4_294_967.296;
/// Some programs put an event a moment before the one above it.
const MOST_BACKWARD_MS: u32 = 100;
const MOST_NOTES: usize = 100;

/// The key and the value of a line.
fn entry(line: &str) -> Option<(&str, &str)> {
    line.split_once(':').map(|(key, value)| (key.trim(), value.trim()))
}

fn has_key(line: &str, wanted: &str) -> bool {
    entry(line).is_some_and(|(key, _)| key.eq_ignore_ascii_case(wanted))
}

pub fn is_replay(text: &str) -> bool {
    filled_lines(text).any(|(_, line)| has_key(line, "Board"))
}

pub fn read(text: &str) -> Result<Replay, FormatError> {
    let header = || filled_lines(text).take_while(|(_, line)| !has_key(line, "Board"));
    let value =
        |key| header().find(|(_, line)| has_key(line, key)).and_then(|(at, line)| Some((at, entry(line)?.1)));
    let number = |key| {
        let (line, word) = value(key).ok_or(Cause::Missing(key))?;
        word.parse::<usize>().map(|number| (line, number)).map_err(|_| Cause::NotANumber(key).on_line(line))
    };
    let ((width_line, cols), (height_line, rows), (mines_line, bombs)) =
        (number("Width")?, number("Height")?, number("Mines")?);
    Grid::new(rows, cols).map_err(|error| {
        Cause::Setup(error).on_line(if error == SetupError::Rows { height_line } else { width_line })
    })?;
    let square = match value("SquareSize").filter(|(_, word)| !word.is_empty()) {
        Some((line, word)) => {
            word.parse().ok().filter(|&size| size > 0).ok_or(Cause::NotANumber("SquareSize").on_line(line))?
        }
        None => SQUARE as u16,
    };

    let mut lines = filled_lines(text).skip(header().count()).peekable();
    let (board_line, _) = lines.next().ok_or(Cause::Missing("Board"))?;
    // FreeSweeper writes no `Events:` line, but every event has a word of two letters or more.
    let is_row = |(_, line): &(usize, &str)| {
        !line.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic))
    };
    let board: Vec<_> = std::iter::from_fn(|| lines.next_if(is_row)).take(MAX_SIDE + 1).collect();
    if board.len() != rows {
        return Err(Cause::RowCount { found: board.len(), expected: rows }.on_line(board_line));
    }
    let layout = text_board::read_rows(&board, Some(cols))?;
    if layout.bombs() != bombs {
        return Err(Cause::BombCount { found: layout.bombs(), expected: bombs }.on_line(mines_line));
    }

    let is_on =
        |(_, word): (usize, &str)| ["on", "true", "yes", "1"].iter().any(|on| word.eq_ignore_ascii_case(on));
    let is_note = |line: &&str| line.contains(':') && !COMPUTED.iter().any(|key| has_key(line, key));
    Ok(Replay {
        layout,
        question_marks: value("Marks").or_else(|| value("QuestionMarks")).is_some_and(is_on),
        inputs: read_events(lines, square)?,
        notes: header().map(|(_, line)| line).filter(is_note).take(MOST_NOTES).map(String::from).collect(),
    })
}

fn read_events<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    square: u16,
) -> Result<Vec<Input>, FormatError> {
    let (mut inputs, mut origin, mut shifted) = (Vec::<Input>::new(), None, false);
    for (line, text) in lines {
        let mut words = text
            .split(|letter: char| letter.is_whitespace() || letter == '(')
            .filter(|word| !word.is_empty());
        let (time, name) =
            (words.next().unwrap_or_default(), words.next().unwrap_or_default().to_ascii_lowercase());
        let action = match ACTIONS.into_iter().find(|&(known, _)| known == name) {
            // With Shift, the left button chords as the middle one does.
            Some(("lr", _)) if std::mem::take(&mut shifted) => Action::Release(Button::Middle),
            None if name == "sc" => {
                shifted = true;
                Action::Press(Button::Middle)
            }
            Some((_, action)) => action,
            None if ["sx", "sy"].contains(&name.as_str()) => continue,
            // A line that only reports what an event did has no place in brackets.
            None if !text.contains('(') && (name.len() > 2 || time.starts_with(char::is_alphabetic)) => {
                continue;
            }
            None => return Err(Cause::BadEvent.on_line(line)),
        };
        let last = inputs.last().copied().unwrap_or(Input { milliseconds: 0, action, x: 0, y: 0 });
        let place =
            read_place(text, square).or((action == Action::ToggleQuestionMarks).then_some((last.x, last.y)));
        let seconds =
            time.replace(',', ".").parse::<f64>().ok().filter(|seconds| seconds.abs() < MOST_SECONDS);
        let (seconds, (x, y)) = seconds.zip(place).ok_or(Cause::BadEvent.on_line(line))?;
        // Times can begin below zero.
        let milliseconds = ((seconds - *origin.get_or_insert(seconds.min(0.0))) * 1000.0).round() as u32;
        if last.milliseconds.saturating_sub(milliseconds) > MOST_BACKWARD_MS {
            return Err(Cause::OutOfOrder.on_line(line));
        }
        inputs.push(Input { milliseconds: last.milliseconds.max(milliseconds), action, x, y });
    }
    Ok(inputs)
}

fn read_place(line: &str, square: u16) -> Option<(i16, i16)> {
    let (inside, _) = line.split_once('(')?.1.split_once(')')?;
    let mut numbers = inside.split([' ', '\t', ',']).filter(|word| !word.is_empty()).map(|word| {
        let pixel = word.parse::<f64>().ok().filter(|pixel| pixel.is_finite())?;
        Some((pixel * f64::from(SQUARE) / f64::from(square)).floor() as i16)
    });
    Some((numbers.next()??, numbers.next()??))
}

pub fn write(replay: &Replay) -> String {
    let (layout, seconds) =
        (&replay.layout, |milliseconds: u32| format!("{}.{:03}", milliseconds / 1000, milliseconds % 1000));
    let level = Setup::of_layout(layout).level().map_or("Custom".into(), |level| format!("{level:?}"));
    let mut lines = vec!["RawVF_Version: Rev6".to_owned()];
    lines.extend(replay.notes.iter().cloned());
    lines.extend([
        format!("Level: {level}"),
        format!("Width: {}", layout.cols()),
        format!("Height: {}", layout.rows()),
        format!("Mines: {}", layout.bombs()),
        format!("Marks: {}", if replay.question_marks { "On" } else { "Off" }),
        format!("Time: {}", seconds(Outcome::of(replay).elapsed.as_millis() as u32)),
        format!("BBBV: {}", layout.three_bv()),
        "Board:".into(),
    ]);
    let symbol = |&value: &i8| if value == BOMB { '*' } else { '0' };
    lines.extend(layout.values().chunks(layout.cols()).map(|row| row.iter().map(symbol).collect()));
    let mut text = lines.join("\n") + "\nEvents:\n";
    for &Input { milliseconds, action, x, y } in &replay.inputs {
        let name = ACTIONS.into_iter().find(|&(_, known)| known == action).map_or("mv", |(name, _)| name);
        let (col, row) = (x.div_euclid(SQUARE) + 1, y.div_euclid(SQUARE) + 1);
        _ = writeln!(text, "{} {name} {col} {row} ({x} {y})", seconds(milliseconds));
    }
    text
}
