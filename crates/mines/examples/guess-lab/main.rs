//! Experiments on guessing: measures the techniques, and fits the networks' weights. docs/solver.md has the commands.

mod collect;
mod compare;
mod fit;
mod rollout;
mod table;

use std::path::PathBuf;

use clap::Parser;
use flipmine_mines::solver::Seeds;
use flipmine_mines::{Deal, Level};

#[derive(Parser)]
enum Command {
    /// Plays the same classic Expert games with every technique, and without each
    Compare {
        #[arg(long)]
        games: usize,
        #[arg(long)]
        seed: u64,
    },
    /// Plays games, tries the likeliest few cards at each guess, and prints how each turned out
    Collect {
        #[arg(long)]
        games: usize,
        #[arg(long)]
        seed: u64,
    },
    /// Fits both networks to what `collect` printed, and rewrites their weights in the source
    Fit {
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Compare { games, seed } => {
            compare::run(Level::Expert.setup(Deal::Classic), Seeds::new(seed).take(games));
            Ok(())
        }
        Command::Collect { games, seed } => collect::run(Seeds::new(seed).take(games)),
        Command::Fit { files } => fit::run(&files),
    }
}
