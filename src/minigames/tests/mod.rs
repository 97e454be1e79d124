//! The rules of 2048 and Snake.

mod snake;
mod twenty48;

use proptest::prelude::*;
use rand::SeedableRng;

use crate::Generator;
use crate::minigames::Direction;

fn generator(seed: u64) -> Generator {
    Generator::seed_from_u64(seed)
}

fn directions() -> impl Strategy<Value = Direction> {
    prop::sample::select(Direction::ALL.to_vec())
}
