//! Formats the findings as text.

use std::io::{self, Write};

use formats::replay::Outcome;
use formats::{SharedBoard, share_code};
use mines::solver::{Odds, Position};
use mines::{Grid, Layout, Status};
use review::Verdict;

use super::findings::{Findings, player_of};
use super::reviewed::{Reviewed, loss_names};
use crate::cli::terminal_board::draw_cells;
use crate::system::terminal::printable;

pub fn write(out: &mut impl Write, findings: &Findings) -> io::Result<()> {
    match findings {
        Findings::Board(board) => describe_board(out, board),
        Findings::Replay(game) => describe_replay(out, game),
        Findings::Position(position, odds) => draw_odds(out, position, odds),
    }
}

/// A one-line summary, for a list of many files.
pub fn line(findings: &Findings) -> String {
    match findings {
        Findings::Board(board) => figures(&board.layout),
        Findings::Replay(game) => {
            let Reviewed { replay, outcome, review } = &**game;
            let count = review.count(Verdict::Needless);
            let more = if review.count(Verdict::Unknown) > 0 { " or more" } else { "" };
            let loss = review.loss.map_or(String::new(), |loss| format!("; lost to {}", loss_names(loss).1));
            let player =
                player_of(replay).map_or(String::new(), |name| format!("; player: {}", printable(name)));
            format!(
                "{}; {}; needless guesses: {count}{more}{loss}{player}",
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

fn describe_replay(out: &mut impl Write, game: &Reviewed) -> io::Result<()> {
    let Reviewed { replay, outcome, .. } = game;
    let layout = &replay.layout;
    describe_board(out, &SharedBoard { first: outcome.first_card(layout), ..layout.clone().into() })?;
    if let Some(name) = player_of(replay) {
        writeln!(out, "Player: {}", printable(name))?;
    }
    writeln!(out, "{}; moves: {}", result_in_words(outcome), outcome.moves.len())?;
    game.write(out)
}

fn draw_odds(out: &mut impl Write, position: &Position, odds: &Odds) -> io::Result<()> {
    writeln!(out, "{}", size(position.grid, position.bombs))?;
    let kind = if odds.exact { "Exact" } else { "Estimated (too tangled to count)" };
    writeln!(out, "{kind} chance of a bomb; ok is safe and * is a bomb.")?;
    let text = |card: usize| match (position.numbers[card], odds.chances[card]) {
        (Some(number), _) => number.to_string(),
        (None, 0.0) => "ok".into(),
        (None, 1.0) => "*".into(),
        (None, chance) => format!("{}%", Odds::percent(chance)),
    };
    draw_cells(out, position.grid, 3, |card| (text(card), Default::default()))
}
