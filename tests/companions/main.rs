//! The rules of 2048 and Snake.

mod snake;
#[path = "../support/mod.rs"]
mod support;
mod twenty48;

use flipmine::internal::Direction;
use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Generator;

fn generator(seed: u64) -> Generator {
    Generator::seed_from_u64(seed)
}

fn directions() -> impl Strategy<Value = Direction> {
    prop::sample::select(Direction::ALL.to_vec())
}
