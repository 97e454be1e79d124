use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Context;
use serde_json::json;

use super::terminal_board::draw_cells;
use super::{read_file, source_name};
use crate::formats::{position, text_board};
use crate::mines::Layout;
use crate::solver::{Odds, Position};

#[derive(clap::Args)]
pub struct Options {
    /// A .mine position or a text board; - is standard input
    ///
    /// A position begins with a line such as 9x9x10 (width, height, bombs), then has a line for each row: 0 to 8
    /// for a face-up card and H for a face-down one. A text board has * for a bomb and . or a digit for the rest.
    file: PathBuf,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

enum Subject {
    Position(Position),
    Board(Layout),
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let named_position =
        options.file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("mine"));
    let subject = read_file(&options.file, |text| {
        if named_position || position::is_position(text) {
            position::read(text).map(Subject::Position)
        } else {
            text_board::read(text).map(Subject::Board)
        }
    })?;
    let mut out = BufWriter::new(io::stdout().lock());
    match subject {
        Subject::Board(layout) => report_board(&mut out, &layout, options.json)?,
        Subject::Position(position) => {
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

fn report_board(out: &mut impl Write, layout: &Layout, as_json: bool) -> io::Result<()> {
    let (rows, cols, bombs, three_bv) = (layout.rows(), layout.cols(), layout.bombs(), layout.three_bv());
    if as_json {
        writeln!(out, "{}", json!({"rows": rows, "cols": cols, "bombs": bombs, "3bv": three_bv}))
    } else {
        writeln!(out, "Rows: {rows}, columns: {cols}, bombs: {bombs}, 3BV: {three_bv}")
    }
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
