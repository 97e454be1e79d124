//! Formats the findings as text.

use std::io::{self, Write};

use formats::replay::{Outcome, Replay, needless_guesses};
use formats::{SharedBoard, share_code};
use mines::solver::{Odds, Position};
use mines::{Grid, Layout, Status};

use super::findings::{Findings, player_of};
use crate::cli::progress_bar;
use crate::cli::terminal_board::draw_cells;
use crate::system::terminal::printable;

pub fn write(out: &mut impl Write, findings: &Findings) -> io::Result<()> {
    match findings {
        Findings::Board(board) => describe_board(out, board),
        Findings::Replay(replay, outcome) => describe_replay(out, replay, outcome),
        Findings::Position(position, odds) => draw_odds(out, position, odds),
    }
}

/// A one-line summary, for a list of many files.
pub fn line(findings: &Findings) -> String {
    match findings {
        Findings::Board(board) => figures(&board.layout),
        Findings::Replay(replay, outcome) => {
            let guesses = needless_guesses(replay.start(), &outcome.moves, || true);
            let (count, more) =
                (guesses.found.len(), if guesses.stopped_at.is_some() { " or more" } else { "" });
            let player =
                player_of(replay).map_or(String::new(), |name| format!("; player: {}", printable(name)));
            format!(
                "{}; {}; needless guesses: {count}{more}{player}",
                result_in_words(outcome),
                figures(&replay.layout)
            )
        }
        Findings::Position(position, odds) => {
            let face_down = odds.chances.iter().zip(&position.numbers).filter(|(_, number)| number.is_none());
            let safe = face_down.filter(|&(&chance, _)| chance == 0.0).count();
            format!("{}; cards proved safe: {safe}", size(position.grid, position.bombs))
        }
    }
}

pub fn result_in_words(outcome: &Outcome) -> String {
    let result = match outcome.status {
        Status::Won => "Won in",
        Status::Lost => "Lost after",
        Status::Playing => "Unfinished after",
    };
    format!("{result} {:.3} s", outcome.elapsed.as_secs_f64())
}

fn size(grid: Grid, bombs: usize) -> String {
    format!("Rows: {}, columns: {}, bombs: {bombs}", grid.rows(), grid.cols())
}

fn figures(layout: &Layout) -> String {
    format!("{}, 3BV: {}", size(layout.grid(), layout.bombs()), layout.three_bv())
}

fn describe_board(out: &mut impl Write, board: &SharedBoard) -> io::Result<()> {
    writeln!(out, "{}", figures(&board.layout))?;
    if let Some(milliseconds) = board.milliseconds_to_beat {
        writeln!(out, "Time to beat: {:.2} s", f64::from(milliseconds) / 1000.0)?;
    }
    writeln!(out, "Code: {}", share_code::write(board))
}

fn describe_replay(out: &mut impl Write, replay: &Replay, outcome: &Outcome) -> io::Result<()> {
    let layout = &replay.layout;
    describe_board(out, &SharedBoard { first: outcome.first_card(layout), ..layout.clone().into() })?;
    if let Some(name) = player_of(replay) {
        writeln!(out, "Player: {}", printable(name))?;
    }
    writeln!(out, "{}; moves: {}", result_in_words(outcome), outcome.moves.len())?;
    out.flush()?;
    let progress = progress_bar(outcome.moves.len(), "moves judged");
    let guesses = needless_guesses(replay.start(), &outcome.moves, || {
        progress.inc(1);
        true
    });
    progress.finish_and_clear();
    for guess in guesses.found {
        let ((row, col), seconds) =
            (layout.grid().row_col(guess.play.index()), outcome.clock_at(guess).as_secs_f64());
        writeln!(
            out,
            "At {seconds:.3} s, row {row}, column {col}: a guess, though a safe card was provable"
        )?;
    }
    if let Some(seconds) = guesses.stopped_at.map(|made| outcome.clock_at(made).as_secs_f64()) {
        writeln!(
            out,
            "The moves from {seconds:.3} s on were not judged: the game is too tangled or too long"
        )?;
    }
    Ok(())
}

fn draw_odds(out: &mut impl Write, position: &Position, odds: &Odds) -> io::Result<()> {
    writeln!(out, "{}", size(position.grid, position.bombs))?;
    let kind = if odds.exact { "Exact" } else { "Estimated (too tangled to count)" };
    writeln!(out, "{kind} chance of a bomb; ok is safe and * is a bomb.")?;
    draw_cells(out, position.grid, 3, |card| match (position.numbers[card], odds.chances[card]) {
        (Some(number), _) => number.to_string(),
        (None, 0.0) => "ok".into(),
        (None, 1.0) => "*".into(),
        (None, chance) => format!("{}%", Odds::percent(chance)),
    })
}
