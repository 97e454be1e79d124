/// A named generator, so that a seed gives the same game on every platform.
pub type Generator = rand::rngs::Xoshiro256PlusPlus;
