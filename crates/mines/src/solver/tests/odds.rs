use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::reference::brute_force;
use super::{deal, setup};
use crate::solver::Position;
use crate::{Deal, Grid};

fn assert_same(found: &[f64], expected: &[f64]) {
    assert_eq!(found.len(), expected.len());
    for (card, (&found, &expected)) in found.iter().zip(expected).enumerate() {
        let same = if expected.fract() == 0.0 { found == expected } else { (found - expected).abs() < 1e-9 };
        assert!(same, "card {card}: {found}, not {expected}");
    }
}

/// A dealt board with the safe cards that `shown` picks face up, and the layout behind it.
fn sprinkled(
    rows: usize,
    cols: usize,
    bombs: usize,
    seed: u64,
    shown: impl Fn(usize) -> bool,
) -> (Position, Vec<i8>) {
    let values = deal(setup(rows, cols, bombs, Deal::Classic), 0, seed).unwrap().values().to_vec();
    let numbers =
        values.iter().enumerate().map(|(card, &value)| u8::try_from(value).ok().filter(|_| shown(card)));
    (Position { grid: Grid::new(rows, cols).unwrap(), bombs, numbers: numbers.collect() }, values)
}

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn small_positions_match_brute_force_even_when_impossible(
        rows in 1..5usize, cols in 2..6usize, density in 0..60usize, seed: u64, shown: u32,
        misprint in prop::option::weighted(0.3, (0..20usize, 0..5u8)), total in prop::option::weighted(0.2, 0..12usize),
    ) {
        let (mut position, _) = sprinkled(rows, cols, rows * cols * density / 100, seed, |card| shown >> card & 1 == 1);
        if let Some((card, number)) = misprint {
            position.numbers[card % (rows * cols)] = Some(number);
        }
        position.bombs = total.unwrap_or(position.bombs);
        match (position.odds(), brute_force(cols, &position.numbers, position.bombs)) {
            (Ok(odds), Some(expected)) => assert_same(&odds.chances, &expected),
            (found, expected) => prop_assert!(found.is_err() && expected.is_none(), "{:?} {:?}", found, expected),
        }
    }
}

#[test]
fn the_largest_board_is_exact_and_its_chances_add_up_to_the_total() {
    let overlapping_pairs = |card: usize| card / 255 % 10 == 1 && card % 255 % 10 < 2;
    let (position, _) = sprinkled(255, 255, 30_000, 1, overlapping_pairs);
    let odds = position.odds().unwrap();
    assert!(odds.exact && (odds.chances.iter().sum::<f64>() - 30_000.0).abs() < 1e-6);
}

#[test]
fn the_total_proves_cards_safe_on_the_largest_board() {
    let (mut position, _) = sprinkled(255, 255, 0, 1, |_| false);
    position.numbers[1] = Some(1);
    position.bombs = 1;
    let odds = position.odds().unwrap();
    assert_eq!((odds.chances[0], odds.chances[1000]), (0.2, 0.0));
}

#[test]
fn a_tangle_is_marked_inexact_and_claims_no_false_proof() {
    let (position, values) = sprinkled(80, 80, 2600, 1, |card| card / 80 % 2 == 0 && card % 2 == 0);
    let odds = position.odds().unwrap();
    assert!(!odds.exact);
    for (chance, value) in odds.chances.iter().zip(values) {
        assert!((0.0..=1.0).contains(chance) && *chance != f64::from(value >= 0));
    }
}
