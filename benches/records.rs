//! What 100,000 stored games cost: at start-up, at the first reading, and when the statistics page opens.

use std::path::Path;
use std::time::Instant;

use flipmine::store::Request;
use support::storage::{ask, beginner_win, open, statistics, version_1_folder};

fn median_ms(mut timed: impl FnMut() -> Instant) -> f64 {
    let mut times: Vec<f64> = (0..21).map(|_| timed().elapsed().as_secs_f64() * 1e3).collect();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn measure(folder: &Path) -> [f64; 3] {
    let start_up = median_ms(|| (Instant::now(), open(folder)).0);
    let first_reading = median_ms(|| (Instant::now(), ask(&open(folder).0, statistics())).0);
    let (store, ..) = open(folder);
    [start_up, first_reading, median_ms(|| (Instant::now(), ask(&store, statistics())).0)]
}

fn main() {
    let (few, many) = (version_1_folder(), version_1_folder());
    ask(
        &open(many.path()).0,
        Request {
            finished: (0..100_000).map(|game| (beginner_win(9000 + game * 7919 % 60_000), None)).collect(),
            ..Request::default()
        },
    );
    for (name, (few, many)) in ["start-up", "first reading", "later readings"]
        .iter()
        .zip(measure(few.path()).into_iter().zip(measure(many.path())))
    {
        println!("{name}: {few:.2} ms with 6 games, {many:.2} ms with 100,000, ratio {:.2}", many / few);
    }
}
