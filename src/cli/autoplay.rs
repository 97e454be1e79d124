use std::io::{self, Write};
use std::num::NonZero;
use std::sync::Mutex;
use std::thread;

use mines::solver::{Seeds, solver_wins};
use mines::{Deal, Level};

use super::board_options::{BoardOptions, no_fair_board};
use super::progress_bar;
use crate::system::terminal::complain;

#[derive(clap::Args)]
#[command(mut_arg("daily", |daily| daily.hide(true).conflicts_with("games")))]
pub struct Options {
    /// How many games to play; the level is Expert unless another is given
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Threads to play on; the result does not depend on it [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    threads: Option<u8>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    board: BoardOptions,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let setup = options.board.setup(Level::Expert.setup(Deal::default()))?;
    let games = options.games as usize;
    // Each game has its own seed, so it does not matter which thread plays it.
    let seeds = Mutex::new(Seeds::new(options.board.seed()).take(games));
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let threads = options.threads.map_or(cores, usize::from);
    let progress = progress_bar(games, "games");
    let play = || -> Option<usize> {
        let seeds = std::iter::from_fn(|| seeds.lock().ok()?.next());
        solver_wins(setup, seeds).inspect(|_| progress.inc(1)).map(|won| won.map(usize::from)).sum()
    };
    let won: Option<usize> = thread::scope(|scope| {
        // This thread plays too, so the games are played even if no other thread can be spawned.
        let helpers: Vec<_> =
            (1..threads).map_while(|_| thread::Builder::new().spawn_scoped(scope, play).ok()).collect();
        [play()].into_iter().chain(helpers.into_iter().map(|helper| helper.join().ok()?)).sum()
    });
    progress.finish_and_clear();
    let won = won.ok_or_else(|| anyhow::anyhow!(no_fair_board(setup.deal())))?;
    if options.json {
        writeln!(io::stdout(), "{}", serde_json::json!({"games": games, "won": won}))?;
    } else {
        let [low, high] = wilson_interval(won as f64, games as f64).map(|share| share * 100.0);
        let rate = won as f64 * 100.0 / games as f64;
        writeln!(
            io::stdout(),
            "Won {won} of {games} games: {rate:.2}% (95% confidence: {low:.2}% to {high:.2}%)"
        )?;
        if options.board.deal()?.is_none() {
            complain("These boards need no guess. Add `--deal classic` to see how well the solver guesses.");
        }
    }
    Ok(())
}

fn wilson_interval(won: f64, games: f64) -> [f64; 2] {
    const Z: f64 = 1.96;
    let spread = Z * (won * (games - won) / games + Z * Z / 4.0).sqrt();
    [-spread, spread].map(|spread| ((won + Z * Z / 2.0 + spread) / (games + Z * Z)).clamp(0.0, 1.0))
}
