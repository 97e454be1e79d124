//! The board as the terminal shows it.

use std::io::{self, Write};

use formats::text_board;
use mines::{Card, Game, Grid, Mark};

pub fn off_board(grid: Grid) -> String {
    format!(
        "that card is off the board: rows are 0 to {} and columns 0 to {}",
        grid.rows() - 1,
        grid.cols() - 1
    )
}

pub fn draw(out: &mut impl Write, game: &Game) -> io::Result<()> {
    draw_cells(out, game.grid(), 1, |card| symbol(game.cards()[card]).into())
}

/// Draws a table with row and column labels, whose cells are at most `cell_width` wide.
pub fn draw_cells(
    out: &mut impl Write,
    grid: Grid,
    cell_width: usize,
    cell: impl Fn(usize) -> String,
) -> io::Result<()> {
    let label_width = |count: usize| (count - 1).to_string().len();
    let (margin, width) = (label_width(grid.rows()), label_width(grid.cols()).max(cell_width) + 1);
    let labels: String = (0..grid.cols()).map(|col| format!("{col:>width$}")).collect();
    writeln!(out, "\n{:margin$}  {labels}", "")?;
    writeln!(out, "{:margin$} +{}", "", "-".repeat(labels.len()))?;
    for row in 0..grid.rows() {
        let cells: String =
            (0..grid.cols()).map(|col| format!("{:>width$}", cell(row * grid.cols() + col))).collect();
        writeln!(out, "{row:>margin$} |{cells}")?;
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
