//! The rules of 2048 and Snake.

mod snake;
mod twenty48;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::SeedableRng;

use crate::{Direction, Generator};

fn generator(seed: u64) -> Generator {
    Generator::seed_from_u64(seed)
}

fn directions() -> impl Strategy<Value = Direction> {
    prop::sample::select(Direction::ALL.to_vec())
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
