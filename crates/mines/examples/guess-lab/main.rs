//! Experiments on guessing: measures the techniques, and fits the networks' weights. docs/solver.md has the commands.

mod collect;
mod compare;
mod fit;
mod game;
mod rollout;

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
    /// Fits both networks to what `collect` printed, and writes their weights
    Fit {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// The folder for the new weights
        #[arg(long)]
        out: PathBuf,
    },
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Compare { games, seed } => {
            compare::run(Level::Expert.setup(Deal::Classic), Seeds::new(seed).take(games));
            Ok(())
        }
        Command::Collect { games, seed } => {
            collect::run(Seeds::new(seed).take(games), std::io::stdout().lock())
        }
        Command::Fit { files, out } => fit::run(&files, &out, std::thread::available_parallelism()?.get()),
    }
}

#[test]
fn a_fit_gives_the_same_weights_on_any_number_of_threads_and_replaces_none() {
    let folder = tempfile::tempdir().unwrap();
    let decisions = [folder.path().join("decisions.jsonl")];
    collect::run(Seeds::new(1).take(30), std::fs::File::create(&decisions[0]).unwrap()).unwrap();
    let [one, three] = [1, 3].map(|threads| {
        let out = folder.path().join(threads.to_string());
        fit::run(&decisions, &out, threads).unwrap();
        assert!(fit::run(&decisions, &out, threads).is_err());
        std::fs::read_to_string(out.join("second-look.txt")).unwrap()
    });
    assert!(one == three && one.lines().count() > 40);
}

#[test]
fn a_fit_of_no_positions_is_refused() {
    let (empty, folder) = (tempfile::NamedTempFile::new().unwrap(), tempfile::tempdir().unwrap());
    let error = fit::run(&[empty.path().into()], folder.path(), 1).unwrap_err();
    assert_eq!(error.to_string(), "a fit needs 10 positions, and there are 0");
}
