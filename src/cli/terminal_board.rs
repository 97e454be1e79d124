//! The board as the terminal shows it.

use std::io::{self, Write};

use crate::formats::text_board;
use crate::mines::{Card, Game, Grid, Mark};

pub fn off_board(grid: Grid) -> String {
    format!(
        "that card is off the board: rows are 0 to {} and columns 0 to {}",
        grid.rows() - 1,
        grid.cols() - 1
    )
}

pub fn draw(out: &mut impl Write, game: &Game) -> io::Result<()> {
    let grid = game.grid();
    let label_width = |count: usize| (count - 1).to_string().len();
    let (margin, width) = (label_width(grid.rows()), label_width(grid.cols()) + 1);
    let labels: String = (0..grid.cols()).map(|col| format!("{col:>width$}")).collect();
    writeln!(out, "\n{:margin$}  {labels}", "")?;
    writeln!(out, "{:margin$} +{}", "", "-".repeat(labels.len()))?;
    for (row, cards) in game.cards().chunks(grid.cols()).enumerate() {
        let cards: String = cards.iter().map(|&card| format!("{:>width$}", symbol(card))).collect();
        writeln!(out, "{row:>margin$} |{cards}")?;
    }
    Ok(())
}

fn symbol(card: Card) -> char {
    match (card.value, card.mark) {
        (Some(value), _) => text_board::symbol(value),
        (None, Mark::None) => '.',
        (None, Mark::Flag) => 'F',
        (None, Mark::Question) => '?',
    }
}
