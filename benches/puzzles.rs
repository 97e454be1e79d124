//! How long a puzzle takes to make, and how near it comes to the difficulty that was wished for.

use std::time::Instant;

use flipmine::learning::puzzles::{Puzzle, PuzzleRequest};

const PUZZLES: u64 = 1000;

fn main() {
    for difficulty in [500.0, 1000.0, 1500.0, 2000.0, 2500.0] {
        let make = |seed| {
            let began = Instant::now();
            let puzzle = Puzzle::make(PuzzleRequest { difficulty, lesson: None, seed });
            (began.elapsed(), (puzzle.difficulty - difficulty).abs())
        };
        let (mut times, misses): (Vec<_>, Vec<f64>) = (0..PUZZLES).map(make).unzip();
        times.sort();
        let [median, slow, slowest] = [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
        let miss = misses.iter().sum::<f64>() / PUZZLES as f64;
        println!(
            "difficulty {difficulty}: median {median:.1?}, p99 {slow:.1?}, slowest {slowest:.1?}; off by {miss:.0}"
        );
    }
}
