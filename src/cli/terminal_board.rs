//! The board as the terminal shows it.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use formats::text_board;
use mines::{Card, Game, Grid, Mark};

pub fn off_board(grid: Grid) -> String {
    format!(
        "that card is off the board: rows are 0 to {} and columns 0 to {}",
        grid.rows() - 1,
        grid.cols() - 1
    )
}

/// It writes colours, so `out` has to be a stream that drops them where they are not wanted.
pub fn draw(out: &mut impl Write, game: &Game, picked_out: &[usize]) -> io::Result<()> {
    draw_cells(out, game.grid(), 1, |index| {
        let (card, style) = (game.cards()[index], style(game.cards()[index]));
        (symbol(card).into(), if picked_out.contains(&index) || card.fatal { style.invert() } else { style })
    })
}

/// Draws a table with row and column labels, whose cells are at most `cell_width` wide.
pub fn draw_cells(
    out: &mut impl Write,
    grid: Grid,
    cell_width: usize,
    cell: impl Fn(usize) -> (String, Style),
) -> io::Result<()> {
    let label_width = |count: usize| (count - 1).to_string().len();
    let (margin, width) = (label_width(grid.rows()), label_width(grid.cols()).max(cell_width) + 1);
    let labels: String = (0..grid.cols()).map(|col| format!("{col:>width$}")).collect();
    writeln!(out, "\n{:margin$}  {labels}", "")?;
    writeln!(out, "{:margin$} +{}", "", "-".repeat(labels.len()))?;
    for row in 0..grid.rows() {
        let padded =
            |(text, style): (String, Style)| format!("{:1$}{style}{text}{style:#}", "", width - text.len());
        let cells: String = (0..grid.cols()).map(|col| padded(cell(row * grid.cols() + col))).collect();
        writeln!(out, "{row:>margin$} |{cells}")?;
    }
    Ok(())
}

/// The terminal's own colours suit both dark and light backgrounds.
fn style(card: Card) -> Style {
    use AnsiColor::{BrightBlue, Cyan, Green, Magenta, Red, Yellow};
    match (card.value, card.mark) {
        (Some(0), _) => Style::new().dimmed(),
        (Some(number @ 1..), _) => {
            [BrightBlue, Green, Red, Magenta, Yellow, Cyan][(number as usize - 1) % 6].on_default()
        }
        (Some(_), _) => Red.on_default().bold(),
        (None, Mark::None) => Style::new(),
        (None, _) => Yellow.on_default().bold(),
    }
}

fn symbol(card: Card) -> char {
    match (card.value, card.mark) {
        (Some(value), _) => text_board::symbol(value),
        (None, Mark::None) => '.',
        (None, Mark::Flag) => 'F',
        (None, Mark::Question) => '?',
    }
}
