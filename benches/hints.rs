//! How long a hint takes when it has to guess, over games that follow every hint.

use std::time::{Duration, Instant};

use flipmine::{Deal, OperateConnector, Status};
use mines::solver::{Advice, HintRequest};

/// Rows, columns, bombs and games.
const BOARDS: [(usize, usize, usize, u64); 2] = [(16, 30, 99, 2000), (100, 100, 2000, 50)];

fn times_to_guess(mut connector: OperateConnector) -> Vec<Duration> {
    let mut times = Vec::new();
    while !matches!(connector.status(), Status::Won | Status::Lost) {
        let began = Instant::now();
        let hint = HintRequest::about(connector.game()).best_move().expect("a game in progress has a move");
        if hint.advice == Advice::Guess {
            times.push(began.elapsed());
        }
        hint.cards.iter().for_each(|&card| _ = connector.is_bomb(card));
    }
    times
}

fn main() {
    for (rows, cols, bombs, games) in BOARDS {
        let play = |seed| times_to_guess(support::dealt(seed, rows, cols, bombs, Deal::Classic));
        let mut times: Vec<Duration> = (0..games).flat_map(play).collect();
        times.sort();
        let [median, slow, slowest] = [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
        println!(
            "{cols}x{rows}/{bombs}, {} guesses: median {median:.2?}, p99 {slow:.2?}, slowest {slowest:.2?}",
            times.len()
        );
    }
}
