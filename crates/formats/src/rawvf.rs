//! RAWVF, the text replay that the community's converters write: header lines, the board, then mouse events.

use std::borrow::Cow;
use std::io::Write;

use mines::{BOMB, Button, Flood, Grid, Layout, MAX_SIDE, Setup, SetupError, Status};

use super::format::DocumentKind;
use super::text::{as_text, filled_lines};
use super::track::Track;
use super::{Cause, Document, Format, FormatError, text_board};
use crate::replay::{Action, Input, Mode, Notes, Outcome, Replay, SQUARE, StatedResult};

pub(super) const FORMAT: Format = Format {
    extensions: &["rawvf"],
    recognises: |bytes| filled_lines(&as_text(bytes)).any(|(_, line)| is_of_a_header(line)),
    read: Some(|bytes| read(bytes).map(Document::Replay)),
    holds: DocumentKind::Replay(Some(|replay| Ok(write(replay)))),
};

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
/// A header key that only Flipmine writes. In a Flipmine replay without it, floods go through flags.
const CLASSIC_FLOOD: &str = "FlagsStopFloods";
/// A Flipmine-only header key. With `Mode: UPK` it means `Mode: Cheat`, which other programs refuse to play.
const ASSISTED: &str = "Assisted";
/// The header keys that are recomputed on writing. Any other header line is kept in the notes and copied.
const COMPUTED: [&str; 16] = [
    "RawVF_Version",
    "Level",
    "Width",
    "Height",
    "Mines",
    "Marks",
    "QuestionMarks",
    "SuperClick",
    CLASSIC_FLOOD,
    ASSISTED,
    "SquareSize",
    "Time",
    "Status",
    "BBBV",
    "Board",
    "Events",
];
/// The limit of a time that is held as `u32` milliseconds.
const MOST_SECONDS: f64 = 4_294_967.296;
/// How much earlier than the previous event an event may be. Some programs write them slightly out of order.
const MOST_BACKWARD_MS: u32 = 100;

/// The key and the value of a line.
fn entry(line: &str) -> Option<(&str, &str)> {
    line.split_once(':').map(|(key, value)| (key.trim(), value.trim()))
}

fn has_key(line: &str, wanted: &str) -> bool {
    entry(line).is_some_and(|(key, _)| key.eq_ignore_ascii_case(wanted))
}

/// Whether the line is a RAWVF header line. `Board:` counts only alone, since a chat message may put a code after it.
fn is_of_a_header(line: &str) -> bool {
    ["RawVF_Version", "Width", "Events"].iter().any(|key| has_key(line, key))
        || (has_key(line, "Board") && line.ends_with(':'))
}

pub fn read(bytes: &[u8]) -> Result<Replay, FormatError> {
    let text = &as_text(bytes);
    let header = || filled_lines(text).take_while(|(_, line)| !has_key(line, "Board"));
    let mut lines = filled_lines(text).skip(header().count()).peekable();
    let (board_line, _) = lines.next().ok_or(Cause::Missing("Board"))?;
    let value = |key| {
        let (at, line) = header().find(|(_, line)| has_key(line, key))?;
        Some((at, entry(line)?.1)).filter(|(_, word)| !word.is_empty())
    };
    let number = |key| {
        let (line, word) = value(key).ok_or(Cause::Missing(key))?;
        word.parse::<usize>().map(|number| (line, number)).map_err(|_| Cause::NotANumber(key).on_line(line))
    };
    let ((width_line, cols), (height_line, rows)) = (number("Width")?, number("Height")?);
    Grid::new(rows, cols).map_err(|error| {
        Cause::Setup(error).on_line(if error == SetupError::Rows { height_line } else { width_line })
    })?;
    let square = match value("SquareSize") {
        Some((line, word)) => {
            word.parse().ok().filter(|&size| size > 0).ok_or(Cause::NotANumber("SquareSize").on_line(line))?
        }
        None => SQUARE as u16,
    };

    // FreeSweeper writes no `Events:` line, so the board ends at the first line with two letters in a row.
    let is_row = |(_, line): &(usize, &str)| {
        !line.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic))
    };
    let board: Vec<_> = std::iter::from_fn(|| lines.next_if(is_row)).take(MAX_SIDE + 1).collect();
    if board.len() != rows {
        return Err(Cause::RowCount { found: board.len(), expected: rows }.on_line(board_line));
    }
    let layout = text_board::read_rows(&board, Some(cols))?;
    if let Some((line, bombs)) = value("Mines").map(|_| number("Mines")).transpose()?
        && layout.bombs() != bombs
    {
        return Err(Cause::BombCount { found: layout.bombs(), expected: bombs }.on_line(line));
    }

    let is_one_of = |key, words: &[&str]| {
        value(key).is_some_and(|(_, word)| words.iter().any(|known| word.eq_ignore_ascii_case(known)))
    };
    let is_on = |key| is_one_of(key, &["on", "true", "yes", "1"]);
    let results = [(true, ["won", "win"]), (false, ["lost", "loss"])];
    let notes = read_notes(bytes, is_on(ASSISTED));
    notes.mode().map_err(Cause::UnplayableMode)?;
    Ok(Replay {
        layout,
        question_marks: is_on("Marks") || is_on("QuestionMarks"),
        click_chords: is_on("SuperClick"),
        flood: if is_on(CLASSIC_FLOOD) { Flood::StopsAtFlags } else { notes.flood() },
        inputs: read_events(lines, square)?,
        notes,
        claim: StatedResult {
            won: results.into_iter().find_map(|(won, words)| is_one_of("Status", &words).then_some(won)),
            milliseconds: value("Time").and_then(|(_, time)| StatedResult::read_seconds(time)),
        },
    })
}

/// Reads the header's notes. RAWVF declares no encoding, so values stay raw bytes unless there is a byte-order mark.
fn read_notes(bytes: &[u8], is_assisted: bool) -> Notes {
    let is_marked = encoding_rs::Encoding::for_bom(bytes).is_some();
    let bytes = if is_marked { Cow::from(as_text(bytes).into_owned().into_bytes()) } else { bytes.into() };
    let entries = bytes.split(|byte| b"\r\n".contains(byte)).filter_map(|line| {
        let (key, value) = line.split_at(line.iter().position(|&byte| byte == b':')?);
        Some((as_text(key).replace(char::is_control, "").trim().to_owned(), &value[1..]))
    });
    let mut notes = Notes::default();
    for (key, value) in entries.take_while(|(key, _)| !key.eq_ignore_ascii_case("Board")) {
        if is_assisted && key.eq_ignore_ascii_case(Notes::MODE) {
            notes.set_mode(Mode::ASSISTED);
        } else if !COMPUTED.iter().any(|computed| key.eq_ignore_ascii_case(computed)) {
            notes.add(&key, value);
        }
    }
    notes
}

fn read_events<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    square: u16,
) -> Result<Vec<Input>, FormatError> {
    let (mut track, mut origin) = (Track::new(square), None);
    for (line, text) in lines {
        if is_of_a_header(text) && !has_key(text, "Events") {
            return Err(Cause::SecondGame.on_line(line));
        }
        let mut words = text
            .split(|letter: char| letter.is_whitespace() || letter == '(')
            .filter(|word| !word.is_empty());
        let (time, name) =
            (words.next().unwrap_or_default(), words.next().unwrap_or_default().to_ascii_lowercase());
        let action = ACTIONS.into_iter().find_map(|(known, action)| (known == name).then_some(action));
        // Lines that only report an event's effect are skipped. They have no coordinates in brackets.
        let is_a_report = !text.contains('(') && (name.len() > 2 || time.starts_with(char::is_alphabetic));
        match (action, name.as_str()) {
            (Some(_), _) | (None, "sc") => {}
            (None, "sx" | "sy") => continue,
            _ if is_a_report || time.ends_with(':') => continue,
            _ => return Err(Cause::BadEvent.on_line(line)),
        }
        let place = read_place(text).or((action == Some(Action::ToggleQuestionMarks)).then_some(track.place));
        let seconds =
            time.replace(',', ".").parse::<f64>().ok().filter(|seconds| seconds.abs() < MOST_SECONDS);
        let (seconds, place) = seconds.zip(place).ok_or(Cause::BadEvent.on_line(line))?;
        // If the first time is negative, all times are shifted so that it becomes zero.
        let milliseconds = ((seconds - *origin.get_or_insert(seconds.min(0.0))) * 1000.0).round() as u32;
        if track.latest().saturating_sub(milliseconds) > MOST_BACKWARD_MS {
            return Err(Cause::OutOfOrder.on_line(line));
        }
        (track.milliseconds, track.place) = (milliseconds, place);
        match action {
            Some(action) => track.add(action),
            None => track.press_with_shift(),
        }
    }
    Ok(track.finish())
}

fn read_place(line: &str) -> Option<(f64, f64)> {
    let (inside, _) = line.split_once('(')?.1.split_once(')')?;
    let words = inside.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let mut numbers = words.map(|word| word.parse::<f64>().ok().filter(|pixel| pixel.is_finite()));
    Some((numbers.next()??, numbers.next()??))
}

pub fn write(replay: &Replay) -> Vec<u8> {
    if replay.flood != Flood::StopsAtFlags {
        return write(&replay.by_the_classic_rules(replay.question_marks));
    }
    let (layout, outcome) = (&replay.layout, Outcome::of(replay));
    let seconds = |milliseconds: i64| format!("{:.3}", milliseconds as f64 / 1000.0);
    let mut bytes = b"RawVF_Version: Rev6\n".to_vec();
    for (key, value) in replay.notes.iter() {
        if key.eq_ignore_ascii_case(Notes::MODE)
            && value.eq_ignore_ascii_case(Mode::ASSISTED.name().as_bytes())
        {
            _ = writeln!(bytes, "{key}: {}\n{ASSISTED}: On", Mode::BOARD_SEEN_BEFORE.name());
        } else {
            bytes.extend([key.as_bytes(), b": ", value, b"\n"].concat());
        }
    }
    let mut lines = vec![
        format!("Level: {}", level_name(layout)),
        format!("Width: {}", layout.cols()),
        format!("Height: {}", layout.rows()),
        format!("Mines: {}", layout.bombs()),
        format!("Marks: {}", if replay.question_marks { "On" } else { "Off" }),
        format!("Time: {}", seconds(outcome.elapsed.as_millis() as i64)),
        format!("BBBV: {}", layout.three_bv()),
    ];
    lines.extend(replay.click_chords.then(|| "SuperClick: On".into()));
    lines.extend((replay.notes.flood() != replay.flood).then(|| format!("{CLASSIC_FLOOD}: On")));
    lines.extend((outcome.status == Status::Won).then(|| "Status: won".into()));
    lines.extend((outcome.status == Status::Lost).then(|| "Status: loss".into()));
    lines.push("Board:".into());
    let symbol = |&value: &i8| if value == BOMB { '*' } else { '0' };
    lines.extend(layout.values().chunks(layout.cols()).map(|row| row.iter().map(symbol).collect()));
    _ = writeln!(bytes, "{}\nEvents:", lines.join("\n"));
    // Other programs show event times as the game's clock, so the first card is turned at time zero.
    let first_card = i64::from(outcome.lead_in());
    for &Input { milliseconds, action, x, y } in &replay.inputs {
        let name = ACTIONS.into_iter().find(|&(_, known)| known == action).map_or("mv", |(name, _)| name);
        let (col, row) = (x.div_euclid(SQUARE) + 1, y.div_euclid(SQUARE) + 1);
        _ = writeln!(bytes, "{} {name} {col} {row} ({x} {y})", seconds(i64::from(milliseconds) - first_card));
    }
    bytes
}

fn level_name(layout: &Layout) -> String {
    match Setup::of_layout(layout).level() {
        Some(level) => format!("{level:?}"),
        // The classic programs have a smaller Beginner board.
        None if (layout.rows(), layout.cols(), layout.bombs()) == (8, 8, 10) => "Beginner".into(),
        None => "Custom".into(),
    }
}
