//! Weighs a guess's signs with a network of one hidden layer. The lab fits the weights to played games.

use std::sync::LazyLock;

use super::sign::{Outlook, SIGNS};

pub const UNITS: usize = 32;
/// A row of weights for each sign, then these two.
pub const BIASES: usize = SIGNS.len();
pub const VERDICT: usize = SIGNS.len() + 1;

/// One for the signs of the first look, and one for those of both looks.
pub struct Judges {
    pub first: Judge,
    pub second: Judge,
}

pub static FITTED: LazyLock<Judges> = LazyLock::new(|| Judges {
    first: Judge::read(include_str!("weights/first-look.txt")),
    second: Judge::read(include_str!("weights/second-look.txt")),
});

#[derive(Clone, Copy, Debug)]
pub struct Judge(pub [[f32; UNITS]; VERDICT + 1]);

impl Judge {
    pub const BLANK: Self = Self([[0.0; UNITS]; VERDICT + 1]);

    pub fn row_names() -> impl Iterator<Item = String> {
        SIGNS.iter().map(|sign| format!("{sign:?}")).chain(["biases", "verdict"].map(String::from))
    }

    /// Each line is a row's name and its weights. A sign that has no line counts for nothing.
    fn read(text: &str) -> Self {
        let mut judge = Self::BLANK;
        for (row, name) in judge.0.iter_mut().zip(Self::row_names()) {
            let line = text.lines().find_map(|line| line.strip_prefix(&name)?.strip_prefix(' '));
            let weights = line.unwrap_or_default().split_whitespace().flat_map(str::parse::<f32>);
            row.iter_mut().zip(weights).for_each(|(slot, weight)| *slot = weight);
        }
        judge
    }

    pub fn units(&self, outlook: &Outlook) -> [f32; UNITS] {
        let mut units = self.0[BIASES];
        for (value, row) in outlook.0.iter().zip(&self.0) {
            units.iter_mut().zip(row).for_each(|(unit, weight)| *unit += value * weight);
        }
        units.iter_mut().for_each(|unit| *unit = unit.max(0.0));
        units
    }

    pub fn verdict(&self, units: &[f32; UNITS]) -> f32 {
        units.iter().zip(&self.0[VERDICT]).map(|(unit, weight)| unit * weight).sum()
    }

    /// The logarithm of the chance to win if the guess is survived, plus a constant of the position's.
    pub fn worth(&self, outlook: &Outlook) -> f64 {
        self.verdict(&self.units(outlook)).into()
    }
}
