use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Context;
use formats::{Document, Format, listed_extensions};
use mines::solver::{Hint, HintRequest};
use mines::{Game, Grid, Move, Setup};

use super::board_options::{BoardOptions, no_fair_board, terminal_default};
use super::{complain, daily, read_file, source_name, terminal_board, terminal_hint};
use crate::spelling::state_name;
use crate::{Event, MoveError, OperateConnector, Status};

const MAX_LINE_BYTES: usize = 1024;

#[derive(clap::Args)]
pub struct Options {
    #[arg(long = "board", value_name = "FILE", conflicts_with = "BoardOptions", help = board_help())]
    file: Option<PathBuf>,
    /// Answer each input line with one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    ledger: daily::LedgerOption,
}

fn board_help() -> String {
    let extensions = listed_extensions(Format::is_playable);
    format!(
        "Play this board: {extensions}, or a board code. As text, * is a bomb and . or a digit a safe card"
    )
}

enum Request {
    Play(Move),
    Hint,
    Quit,
}

#[derive(serde::Serialize)]
#[serde(untagged)]
enum Reply {
    Played { returns: Option<i8>, events: Vec<(usize, i8, u32)>, state: &'static str },
    Advised { hint: serde_json::Value },
    Refused { error: String },
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let mut connector = options.board.connector(terminal_default()?)?;
    if let Some(path) = &options.file {
        let document = read_file(path)?;
        let layout = document.layout().with_context(|| source_name(path))?.clone();
        let first = if let Document::Board(board) = document { board.first } else { None };
        connector.begin(Game::prepared(Setup::of_layout(&layout), layout, first, None));
    }
    if let Some(game) = options.board.daily_game() {
        connector.begin(game);
    }
    if let Some(first) = connector.game().start_card().filter(|_| !options.json) {
        let (row, col) = connector.game().grid().row_col(first);
        writeln!(io::stdout(), "This board begins at {row} {col}.")?;
        if daily::is_daily(connector.game()) {
            writeln!(io::stdout(), "Once you turn a card, it cannot set a record in the window.")?;
        }
    }
    let (mut input, mut out) = (io::stdin().lock(), anstream::stdout().lock());
    if options.json {
        play_json(&mut connector, &options.ledger, &mut input, &mut out)?;
    } else {
        play_text(&mut connector, &options.ledger, &mut input, &mut out)?;
    }
    Ok(())
}

fn play_json(
    connector: &mut OperateConnector,
    ledger: &daily::LedgerOption,
    input: &mut impl BufRead,
    out: &mut impl Write,
) -> io::Result<()> {
    while let Some(line) = read_line(input)? {
        let reply = match parse(&line, connector.game().grid()) {
            Ok(Request::Quit) => break,
            Ok(Request::Play(play)) => answer(connector, play, ledger),
            Ok(Request::Hint) => match hint(connector) {
                Some(hint) => Reply::Advised { hint: terminal_hint::json(&hint, connector.game().grid()) },
                None => Reply::Refused { error: MoveError::GameOver.to_string() },
            },
            Err(error) => Reply::Refused { error },
        };
        writeln!(out, "{}", serde_json::to_string(&reply)?)?;
    }
    Ok(())
}

/// Programs read what goes to a pipe, so the line there stays as they know it.
fn controls() -> String {
    let hint = if io::stdout().is_terminal() { ", h gives a hint" } else { "" };
    format!("ROW COL turns a card over, f ROW COL flags, c ROW COL chords, q quits{hint}")
}

fn play_text(
    connector: &mut OperateConnector,
    ledger: &daily::LedgerOption,
    input: &mut impl BufRead,
    out: &mut impl Write,
) -> io::Result<()> {
    let clock = Instant::now();
    writeln!(out, "{}.", controls())?;
    terminal_board::draw(out, connector.game(), &[])?;
    while connector.status() == Status::Playing {
        write!(out, "Bombs left: {} > ", connector.bombs_left())?;
        out.flush()?;
        let Some(line) = read_line(input)? else {
            return writeln!(out, "\nEnd of input; the game is unfinished.");
        };
        connector.set_time(clock.elapsed());
        match parse(&line, connector.game().grid()) {
            Ok(Request::Quit) => return writeln!(out, "Bye."),
            Ok(Request::Play(play)) => match answer(connector, play, ledger) {
                Reply::Refused { error } => complain(format_args!("No move: {error}.")),
                _ => terminal_board::draw(out, connector.game(), &[])?,
            },
            Ok(Request::Hint) => {
                if let Some(hint) = hint(connector) {
                    terminal_board::draw(out, connector.game(), &hint.cards)?;
                    writeln!(out, "{}", terminal_hint::sentence(&hint, connector.game().grid()))?;
                }
            }
            Err(_) if line.trim().is_empty() => {}
            Err(_) if ["help", "?"].contains(&line.trim()) => writeln!(out, "{}.", controls())?,
            Err(error) => complain(format_args!("No move: {error}.")),
        }
    }
    let seconds = connector.elapsed().as_secs_f32();
    match connector.status() {
        Status::Won => writeln!(out, "You won in {seconds:.1} s."),
        _ => writeln!(out, "That was a bomb. You lost after {seconds:.1} s."),
    }
}

/// Reads a line, keeping no more of a long one than is needed to refuse it.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    input.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)?;
    if bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((!bytes.is_empty()).then(|| encoding_rs::UTF_8.decode(&bytes).0.into_owned()))
}

fn parse(line: &str, grid: Grid) -> Result<Request, String> {
    if line.len() > MAX_LINE_BYTES {
        return Err(format!("the line is longer than {MAX_LINE_BYTES} bytes"));
    }
    let line = line.to_lowercase().replace(',', " ");
    let (play, row, col): (fn(usize) -> Move, _, _) = match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["q" | "quit"] => return Ok(Request::Quit),
        ["h" | "hint"] => return Ok(Request::Hint),
        ["f", row, col] => (Move::Mark, row, col),
        ["c", row, col] => (Move::Chord, row, col),
        [row, col] if !matches!(row, "f" | "c") => (Move::Turn, row, col),
        _ => return Err(controls()),
    };
    let index =
        grid.index(coordinate(row)?, coordinate(col)?).ok_or_else(|| terminal_board::off_board(grid))?;
    Ok(Request::Play(play(index)))
}

fn coordinate(word: &str) -> Result<i64, String> {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
    match word.parse() {
        Ok(number) => Ok(number),
        Err(error) if matches!(error.kind(), PosOverflow | NegOverflow) => Ok(i64::MAX),
        Err(_) => Err(format!("{word:?} is not a whole number")),
    }
}

fn hint(connector: &OperateConnector) -> Option<Hint> {
    (connector.status() == Status::Playing).then(|| HintRequest::about(connector.game()).hint())?
}

fn answer(connector: &mut OperateConnector, play: Move, ledger: &daily::LedgerOption) -> Reply {
    let was_started = connector.game().started();
    if let Err(error) = connector.play(play) {
        let error = match error {
            MoveError::NoFairBoard => no_fair_board(connector.game().setup().deal()).into(),
            error => error.to_string(),
        };
        return Reply::Refused { error };
    }
    if !was_started && connector.game().started() && daily::is_daily(connector.game()) {
        ledger.note_seen(connector.game());
    }
    let events = connector.take_events().into_iter().filter_map(|event| match event {
        Event::BlankClearing { index, board, duration } => Some((index, board, duration)),
        _ => None,
    });
    let returns = connector.cards()[play.index()].value.filter(|_| matches!(play, Move::Turn(_)));
    Reply::Played { returns, events: events.collect(), state: state_name(connector.status()) }
}
