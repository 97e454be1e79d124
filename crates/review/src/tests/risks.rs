use mines::solver::Dealer;
use mines::{Deal, Game, Generator, Grid, Mark, Move, Setup, Status};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::{Judge, Verdict};

/// A game of random clicks, and of chords on random flags. With the chance `luck`, a move avoids the bombs.
fn random_game(rows: usize, cols: usize, bombs: usize, seed: u64, luck: f64) -> Game {
    let setup = Setup::new(Grid::new(rows, cols).unwrap(), bombs, Deal::Classic).unwrap();
    let mut game = Game::loaded(Dealer::new(setup, 0).deal(seed).unwrap());
    let mut generator = Generator::seed_from_u64(!seed);
    game.apply(Move::Turn(0), false).unwrap();
    while game.status() == Status::Playing {
        let (card, mut tried) = (generator.random_range(0..rows * cols), game.clone());
        if let Some(number) = game.cards()[card].value {
            let around = Vec::from_iter(
                setup.grid().neighbours(card).filter(|&next| game.cards()[next].value.is_none()),
            );
            let flags = Vec::from_iter(around.sample(&mut generator, number as usize));
            let mark = |next| if flags.contains(&&next) { Mark::Flag } else { Mark::None };
            around.iter().for_each(|&next| _ = tried.apply(Move::SetMark(next, mark(next)), false));
        }
        _ = tried.apply(Move::SetMark(card, Mark::None), false);
        let is_legal = tried.apply(Move::Turn(card).or_chord(&game), false).is_ok();
        if is_legal && (tried.status() != Status::Lost || !generator.random_bool(luck)) {
            game = tried;
        }
    }
    game
}

/// Every layout that fits what the player sees, with a bit for each card.
fn layouts(game: &Game) -> Vec<u32> {
    let (cards, cols) = (game.cards(), game.grid().cols());
    let touch = |a: usize, b: usize| (a / cols).abs_diff(b / cols) <= 1 && (a % cols).abs_diff(b % cols) <= 1;
    let around = Vec::from_iter(
        (0..cards.len()).map(|a| (0..cards.len()).map(|b| u32::from(touch(a, b)) << b).sum::<u32>()),
    );
    let face_down: u32 = (0..cards.len()).map(|card| u32::from(cards[card].value.is_none()) << card).sum();
    let fits = |layout: &u32| {
        let agrees = |card: usize| {
            cards[card].value.is_none_or(|number| (layout & around[card]).count_ones() == number as u32)
        };
        layout.count_ones() as usize == game.setup().bombs() && (0..cards.len()).all(agrees)
    };
    std::iter::successors(Some(face_down), |&set| (set != 0).then(|| (set - 1) & face_down))
        .filter(fits)
        .collect()
}

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn risks_and_verdicts_match_brute_force(rows in 2..5usize, cols in 3..5usize, density in 15..45usize, seed: u64) {
        let game = random_game(rows, cols, rows * cols * density / 100, seed, 0.9);
        for judged in Judge::all(game.restarted(), game.moves().iter().copied()) {
            let before = game.after_moves(judged.index).unwrap();
            let layouts = layouts(&before);
            let risk_of = |cards: &[usize]| {
                let hit = |layout: &&u32| cards.iter().any(|card| *layout >> card & 1 == 1);
                layouts.iter().filter(hit).count() as f64 / layouts.len() as f64
            };
            let risk = risk_of(&before.targets(judged.play).unwrap());
            let face_down = (0..rows * cols).filter(|&card| before.cards()[card].value.is_none());
            let least = face_down.map(|card| risk_of(&[card])).fold(1.0, f64::min);
            prop_assert!((judged.risk.unwrap() - risk).abs() < 1e-9, "{:?} is not {}", judged, risk);
            let possible: &[Verdict] = match (risk, least) {
                (0.0, _) => &[Verdict::Safe],
                (1.0, _) => &[Verdict::Blunder],
                (0.5, 0.0) => &[Verdict::Needless, Verdict::Forced],
                (_, 0.0) => &[Verdict::Needless],
                _ if risk <= least + 0.05 => &[Verdict::Forced],
                _ => &[Verdict::Risky, Verdict::Forced],
            };
            prop_assert!(possible.contains(&judged.verdict), "{:?} with {} and {}", judged, risk, least);
        }
    }
}

#[test]
fn moves_lose_as_often_as_their_risks_say() {
    // For each tenth of the range: the moves, their losses, and the mean and variance that their risks give.
    let (mut tenths, mut chords) = ([(0, 0.0, 0.0, 0.0); 10], 0);
    for game in (0..20_000).map(|seed| random_game(8, 8, 10, seed, 0.0)) {
        for judged in Judge::all(game.restarted(), game.moves().iter().copied()) {
            let (risk, lost) = (
                judged.risk.unwrap(),
                game.status() == Status::Lost && judged.index + 1 == game.moves().len(),
            );
            if risk.fract() == 0.0 {
                assert_eq!(lost, risk == 1.0);
                continue;
            }
            chords += usize::from(matches!(judged.play, Move::Chord(_)));
            let (moves, losses, mean, variance) = &mut tenths[(risk * 10.0) as usize];
            (*moves, *losses, *mean, *variance) =
                (*moves + 1, *losses + f64::from(lost), *mean + risk, *variance + risk * (1.0 - risk));
        }
    }
    assert!(chords > 1000);
    for (moves, losses, mean, variance) in tenths {
        println!(
            "{moves} moves: {losses} lost, {mean:.0} expected, {:.1} sigma",
            (losses - mean) / variance.sqrt()
        );
        assert!(moves > 50 && (losses - mean).abs() < 3.0 * variance.sqrt());
    }
}
