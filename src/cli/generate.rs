use std::io::{self, BufWriter, Write};

use anyhow::Context;
use formats::text_board;
use mines::solver::{Dealer, Seeds};

use super::board_options::{BoardOptions, no_fair_board, terminal_default};
use super::terminal_board::off_board;
use super::{BadUsage, daily};

#[derive(clap::Args)]
pub struct Options {
    /// The first card, counted from 0 [default: the centre]
    #[arg(long, value_name = "ROW,COL", value_parser = parse_place, allow_hyphen_values = true, conflicts_with = "daily")]
    start: Option<(i64, i64)>,
    /// How many boards to print
    #[arg(long, value_name = "K", default_value_t = 1, conflicts_with = "daily")]
    count: u64,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    ledger: daily::LedgerOption,
}

fn parse_place(text: &str) -> Result<(i64, i64), &'static str> {
    let place =
        text.split_once(',').and_then(|(row, col)| row.trim().parse().ok().zip(col.trim().parse().ok()));
    place.ok_or("expected a row and a column, such as 4,7")
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    if let Some(game) = options.board.daily_game()
        && let Some(layout) = game.layout()
    {
        options.ledger.note_seen(&game);
        return Ok(write!(io::stdout(), "{}", text_board::write(layout))?);
    }
    let setup = options.board.setup(terminal_default()?)?;
    let grid = setup.grid();
    let start = match options.start {
        Some((row, col)) => {
            grid.index(row, col).ok_or_else(|| BadUsage(format!("--start: {}", off_board(grid))))?
        }
        None => grid.centre(),
    };
    let mut dealer = Dealer::new(setup, start);
    let mut out = BufWriter::new(io::stdout().lock());
    for (board, seed) in (0..options.count).zip(Seeds::new(options.board.seed())) {
        let layout = dealer.deal(seed).context(no_fair_board(setup.deal()))?;
        write!(out, "{}{}", if board > 0 { "\n" } else { "" }, text_board::write(&layout))?;
    }
    Ok(out.flush()?)
}
