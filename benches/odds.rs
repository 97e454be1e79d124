//! Prints the median time of a probability call on Expert positions, in milliseconds.

use std::hint::black_box;
use std::time::Instant;

use formats::position;

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut medians = Vec::new();
    for case in support::fixture("positions.jsonl") {
        let position = position::read(case["position"].as_str().unwrap_or_default())?.position;
        if position.bombs == 99 {
            let time = |_| {
                let start = Instant::now();
                _ = black_box(position.odds());
                start.elapsed().as_secs_f64() * 1e3
            };
            medians.push(median((0..5).map(time).collect()));
        }
    }
    println!("{:.4}", median(medians));
    Ok(())
}
