use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Context;
use serde_json::json;

use super::terminal_board::draw_cells;
use super::{progress_bar, read_file, source_name};
use crate::formats::spelling::state_name;
use crate::formats::{Document, SharedBoard, share_code};
use crate::mines::{Layout, Status};
use crate::replay::{Outcome, Replay, needless_guesses};
use crate::solver::{Odds, Position};

#[derive(clap::Args)]
pub struct Options {
    /// A .mine position, a board, a board code or a replay; - is standard input
    ///
    /// A position begins with a line such as 9x9x10 (width, height, bombs), then has a line for each row: 0 to 8
    /// for a face-up card and H for a face-down one. A text board has * for a bomb and . or a digit for the rest.
    file: PathBuf,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match read_file(&options.file)? {
        Document::Board(board) if options.json => writeln!(out, "{}", board_keys(&board.layout))?,
        Document::Board(board) => describe_board(&mut out, &board)?,
        Document::Replay(replay) => report_replay(&mut out, &replay, options.json)?,
        Document::Position(position) => {
            let odds =
                position.odds().context("impossible position").with_context(|| source_name(&options.file))?;
            if options.json {
                write_odds(&mut out, &position, &odds)?
            } else {
                draw_odds(&mut out, &position, &odds)?
            }
        }
    }
    Ok(out.flush()?)
}

fn board_keys(layout: &Layout) -> serde_json::Value {
    json!({"rows": layout.rows(), "cols": layout.cols(), "bombs": layout.bombs(), "3bv": layout.three_bv()})
}

fn describe_board(out: &mut impl Write, board: &SharedBoard) -> io::Result<()> {
    let layout = &board.layout;
    let (rows, cols, bombs, three_bv) = (layout.rows(), layout.cols(), layout.bombs(), layout.three_bv());
    writeln!(out, "Rows: {rows}, columns: {cols}, bombs: {bombs}, 3BV: {three_bv}")?;
    if let Some(milliseconds) = board.milliseconds_to_beat {
        writeln!(out, "Time to beat: {:.2} s", f64::from(milliseconds) / 1000.0)?;
    }
    writeln!(out, "Code: {}", share_code::write(board))
}

fn report_replay(out: &mut impl Write, replay: &Replay, as_json: bool) -> io::Result<()> {
    let outcome = Outcome::of(replay);
    let seconds = outcome.elapsed.as_millis() as f64 / 1000.0;
    if as_json {
        let mut report = board_keys(&replay.layout);
        (report["state"], report["seconds"]) = (json!(state_name(outcome.status)), json!(seconds));
        return writeln!(out, "{report}");
    }
    describe_board(
        out,
        &SharedBoard { first: outcome.first_card(&replay.layout), ..replay.layout.clone().into() },
    )?;
    let result = match outcome.status {
        Status::Won => "Won in",
        Status::Lost => "Lost after",
        Status::Playing => "Unfinished after",
    };
    writeln!(out, "{result} {seconds:.3} s; moves: {}", outcome.moves.len())?;
    out.flush()?;
    let progress = progress_bar(outcome.moves.len(), "moves judged");
    let guesses = needless_guesses(&replay.layout, &outcome.moves, || {
        progress.inc(1);
        true
    });
    progress.finish_and_clear();
    for guess in guesses.found {
        let (row, col) = replay.layout.grid().row_col(guess.play.index());
        let seconds = f64::from(guess.milliseconds) / 1000.0;
        writeln!(
            out,
            "At {seconds:.3} s, row {row}, column {col}: a guess, though a safe card was provable"
        )?;
    }
    if let Some(made) = guesses.stopped_at {
        let seconds = f64::from(made.milliseconds) / 1000.0;
        writeln!(
            out,
            "The moves from {seconds:.3} s on were not judged: the game is too tangled or too long"
        )?;
    }
    Ok(())
}

fn write_odds(out: &mut impl Write, position: &Position, odds: &Odds) -> io::Result<()> {
    let (rows, cols) = (position.grid.rows(), position.grid.cols());
    let probability: Vec<&[f64]> = odds.chances.chunks(cols).collect();
    let report = json!({"rows": rows, "cols": cols, "bombs": position.bombs, "exact": odds.exact, "probability": probability});
    writeln!(out, "{report}")
}

fn draw_odds(out: &mut impl Write, position: &Position, odds: &Odds) -> io::Result<()> {
    let grid = position.grid;
    writeln!(out, "Rows: {}, columns: {}, bombs: {}", grid.rows(), grid.cols(), position.bombs)?;
    let kind = if odds.exact { "Exact" } else { "Estimated (too tangled to count)" };
    writeln!(out, "{kind} chance of a bomb; ok is safe and * is a bomb.")?;
    draw_cells(out, grid, 3, |card| match (position.numbers[card], odds.chances[card]) {
        (Some(number), _) => number.to_string(),
        (None, 0.0) => "ok".into(),
        (None, 1.0) => "*".into(),
        (None, chance) => format!("{}%", Odds::percent(chance)),
    })
}
