//! Shows that a flood's time is linear in its cards.

use std::hint::black_box;
use std::time::Instant;

use flipmine::{Layout, OperateConnector};

/// The Qt original's time for the 200x200 flood.
const ORIGINAL_SECONDS: f64 = 2.9;

/// The median time of one click that turns a whole board over, with its events.
fn flood_seconds(side: usize) -> Result<f64, Box<dyn std::error::Error>> {
    let mut connector = OperateConnector::new(1);
    connector.load(Layout::new(side, side, [0])?);
    let mut times = Vec::new();
    for _ in 0..101 {
        connector.retry();
        let start = Instant::now();
        connector.is_bomb(side * side - 1)?;
        black_box(connector.take_events());
        times.push(start.elapsed().as_secs_f64());
    }
    times.sort_by(f64::total_cmp);
    Ok(times[times.len() / 2])
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let per_card = |side: usize, seconds: f64| seconds / (side * side) as f64;
    let smallest = per_card(25, flood_seconds(25)?);
    for side in [25, 50, 100, 200, 255] {
        let seconds = flood_seconds(side)?;
        let cost = per_card(side, seconds);
        println!(
            "{side}x{side}: {:.3} ms, {:.1} ns a card, {:.2} times 25x25's",
            seconds * 1e3,
            cost * 1e9,
            cost / smallest
        );
        if side == 200 {
            println!("  {:.0} times faster than the original", ORIGINAL_SECONDS / seconds);
        }
    }
    Ok(())
}
