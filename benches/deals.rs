//! How long a standard board of each logic level takes to deal, from every first card in turn.

use std::time::{Duration, Instant};

use flipmine::{Deal, OperateConnector};
use mines::Level;

const BOARDS: u64 = 1000;

fn time_to_deal(level: Level, deal: Deal, seed: u64) -> Duration {
    let (setup, mut connector) = (level.setup(deal), OperateConnector::new(seed));
    connector.set_plat_rows(setup.grid().rows() as i32);
    connector.set_plat_cols(setup.grid().cols() as i32);
    connector.set_bomb_count(setup.bombs() as i32);
    connector.set_deal(deal);
    connector.reconstruction().expect("a standard level");
    let began = Instant::now();
    connector.is_bomb(seed as usize % setup.grid().cards()).expect("a fair board");
    began.elapsed()
}

fn main() {
    for level in Level::ALL {
        for deal in [Deal::NoGuessEasy, Deal::NoGuess, Deal::NoGuessHard] {
            let mut times: Vec<Duration> = (0..BOARDS).map(|seed| time_to_deal(level, deal, seed)).collect();
            times.sort();
            println!(
                "{level:?} {deal:?}: median {:.2?}, slowest {:.2?}",
                times[times.len() / 2],
                times[times.len() - 1]
            );
        }
    }
}
