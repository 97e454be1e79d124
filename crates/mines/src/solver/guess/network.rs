//! Scores a guess's features with a network of one hidden layer. `guess-lab` fits the weights to played games.

use std::sync::LazyLock;

use super::feature::{FEATURES, FeatureVector};

pub const UNITS: usize = 32;
/// A network has a row of weights for each feature, followed by the rows at `BIASES` and `OUTPUT`.
pub const BIASES: usize = FEATURES.len();
pub const OUTPUT: usize = FEATURES.len() + 1;

/// The network for the first look's features, and the one for the features of both looks.
pub struct Networks {
    pub first: Network,
    pub second: Network,
}

pub static FITTED: LazyLock<Networks> = LazyLock::new(|| Networks {
    first: Network::read(include_str!("weights/first-look.txt")),
    second: Network::read(include_str!("weights/second-look.txt")),
});

#[derive(Clone, Copy, Debug)]
pub struct Network(pub [[f32; UNITS]; OUTPUT + 1]);

impl Network {
    pub const BLANK: Self = Self([[0.0; UNITS]; OUTPUT + 1]);

    pub fn row_names() -> impl Iterator<Item = String> {
        FEATURES.iter().map(|feature| format!("{feature:?}")).chain(["biases", "output"].map(String::from))
    }

    /// Parses a weights file, in which each line is a row's name and its weights. A missing row is all zeros.
    fn read(text: &str) -> Self {
        let mut network = Self::BLANK;
        for (row, name) in network.0.iter_mut().zip(Self::row_names()) {
            let line = text.lines().find_map(|line| line.strip_prefix(&name)?.strip_prefix(' '));
            let weights = line.unwrap_or_default().split_whitespace().flat_map(str::parse::<f32>);
            row.iter_mut().zip(weights).for_each(|(slot, weight)| *slot = weight);
        }
        network
    }

    pub fn units(&self, features: &FeatureVector) -> [f32; UNITS] {
        let mut units = self.0[BIASES];
        for (value, row) in features.0.iter().zip(&self.0) {
            units.iter_mut().zip(row).for_each(|(unit, weight)| *unit += value * weight);
        }
        units.iter_mut().for_each(|unit| *unit = unit.max(0.0));
        units
    }

    pub fn output(&self, units: &[f32; UNITS]) -> f32 {
        units.iter().zip(&self.0[OUTPUT]).map(|(unit, weight)| unit * weight).sum()
    }

    /// The logarithm of the chance to win if the guess is safe, plus a constant that depends only on the position.
    pub fn log_win_chance(&self, features: &FeatureVector) -> f64 {
        self.output(&self.units(features)).into()
    }
}
