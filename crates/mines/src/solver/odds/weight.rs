//! Counts of layouts, which on a large board outgrow `f64`.

use std::ops::{Add, Mul};

/// A count of layouts. It never underflows to zero, so a zero is a proof.
pub trait Weight: Copy + Add<Output = Self> + Mul<Output = Self> + From<f64> {
    fn is_zero(self) -> bool;
    fn ln(self) -> f64;
    fn divided_by(self, divisor: Self) -> f64;
    fn to_big_float(self) -> BigFloat;

    /// The chance of a bomb from the weight for it and against it: 0 or 1 only when one of them is zero.
    fn chance(bomb: Self, safe: Self) -> f64 {
        match (bomb.is_zero(), safe.is_zero()) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => bomb.divided_by(bomb + safe).clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON),
        }
    }
}

/// Up to this many unknown cards have at most 2^1000 layouts, which fits in an `f64`.
pub const MOST_CARDS_FOR_F64: usize = 1000;

impl Weight for f64 {
    fn is_zero(self) -> bool {
        self == 0.0
    }

    fn ln(self) -> f64 {
        f64::ln(self)
    }

    fn divided_by(self, divisor: Self) -> f64 {
        self / divisor
    }

    fn to_big_float(self) -> BigFloat {
        // `BigFloat::new` divides by `STEP` only once, and the largest `f64` is about `STEP^8`.
        (0..8).fold(BigFloat::from(self), |value, _| BigFloat::new(value.digits, value.steps))
    }
}

/// A float with a wide exponent: `digits * STEP^steps`, with `digits` zero or within `1..STEP`.
#[derive(Clone, Copy, Debug)]
pub struct BigFloat {
    digits: f64,
    steps: i32,
}

const STEP: f64 = u128::MAX as f64;

impl BigFloat {
    fn new(digits: f64, steps: i32) -> Self {
        if digits >= STEP {
            Self { digits: digits / STEP, steps: steps + 1 }
        } else if digits >= 1.0 {
            Self { digits, steps }
        } else if digits > 0.0 {
            Self { digits: digits * STEP, steps: steps - 1 }
        } else {
            Self { digits: 0.0, steps: i32::MIN / 4 }
        }
    }
}

impl From<f64> for BigFloat {
    fn from(value: f64) -> Self {
        Self::new(value, 0)
    }
}

impl Add for BigFloat {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (large, small) = if self.steps >= other.steps { (self, other) } else { (other, self) };
        match large.steps - small.steps {
            0 => Self::new(large.digits + small.digits, large.steps),
            1 => Self::new(large.digits + small.digits / STEP, large.steps),
            _ => large,
        }
    }
}

impl Mul for BigFloat {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(self.digits * other.digits, self.steps + other.steps)
    }
}

impl Weight for BigFloat {
    fn is_zero(self) -> bool {
        self.digits == 0.0
    }

    fn ln(self) -> f64 {
        self.digits.ln() + f64::from(self.steps) * STEP.ln()
    }

    fn divided_by(self, divisor: Self) -> f64 {
        self.digits / divisor.digits * STEP.powi(self.steps - divisor.steps)
    }

    fn to_big_float(self) -> BigFloat {
        self
    }
}

/// A weight for each number of bombs from `least` upward.
#[derive(Clone, Debug)]
pub struct WeightsByBombCount<W> {
    pub least: usize,
    pub weights: Vec<W>,
}

impl<W: Weight> WeightsByBombCount<W> {
    /// The counts for no cards: one layout, with no bombs. It is the identity of [`Self::joined`].
    pub fn empty() -> Self {
        Self { least: 0, weights: vec![W::from(1.0)] }
    }

    /// The counts for two independent parts together: the convolution of their weights.
    pub fn joined(&self, other: &Self) -> Self {
        let mut weights = vec![W::from(0.0); self.weights.len() + other.weights.len() - 1];
        for (shift, &factor) in self.weights.iter().enumerate() {
            add_scaled(&mut weights[shift..], &other.weights, factor);
        }
        Self { least: self.least + other.least, weights }
    }
}

/// The binomial coefficient: the ways to put `bombs` bombs on `cards` cards, for up to eight cards.
pub fn choices(cards: usize, bombs: usize) -> f64 {
    const PASCAL: [[f64; 9]; 9] = {
        let mut rows = [[0.0; 9]; 9];
        let mut at = 0;
        while at < 81 {
            let (row, col) = (at / 9, at % 9);
            rows[row][col] = match (row, col) {
                (_, 0) => 1.0,
                (0, _) => 0.0,
                _ => rows[row - 1][col - 1] + rows[row - 1][col],
            };
            at += 1;
        }
        rows
    };
    PASCAL[cards][bombs]
}

pub fn add_scaled<W: Weight>(sums: &mut [W], terms: &[W], factor: W) {
    sums.iter_mut().zip(terms).for_each(|(sum, &term)| *sum = *sum + term * factor);
}

pub fn dot<W: Weight>(left: &[W], right: &[W]) -> W {
    left.iter().zip(right).fold(W::from(0.0), |sum, (&left, &right)| sum + left * right)
}
