use rand::SeedableRng;

use super::reference::{clears_without_guessing, grade, neighbours};
use super::{deal, play, setup};
use crate::solver::deduce::padded_grid::PaddedGrid;
use crate::solver::generate::sieve::Sieve;
use crate::solver::{Dealer, Seeds};
use crate::{Deal, Game, Generator, Grid, Layout, Move, Setup};

fn boards(rows: usize, cols: usize, bombs: usize, count: usize) -> Vec<(Vec<i8>, usize)> {
    boards_of(Deal::NoGuess, (rows, cols, bombs), count)
}

/// Deals `count` boards, varying the first card. Returns each board's values and first card.
fn boards_of(kind: Deal, (rows, cols, bombs): (usize, usize, usize), count: usize) -> Vec<(Vec<i8>, usize)> {
    let board = |(number, seed): (usize, u64)| {
        let first = number * 7919 % (rows * cols);
        let values = deal(setup(rows, cols, bombs, kind), first, seed).unwrap().values().to_vec();
        assert_eq!((values[first], bombs_of(&values).count()), (0, bombs));
        (values, first)
    };
    Seeds::new(1).take(count).enumerate().map(board).collect()
}

fn bombs_of(values: &[i8]) -> impl Iterator<Item = usize> {
    (0..values.len()).filter(|&card| values[card] < 0)
}

#[test]
fn a_thousand_expert_boards_need_no_guess_and_are_as_rich_as_random_ones() {
    let mut three_bv = 0;
    for (values, first) in boards(16, 30, 99, 1000) {
        assert!(clears_without_guessing(30, &values, first));
        three_bv += Layout::new(16, 30, bombs_of(&values)).unwrap().three_bv();
    }
    assert!((three_bv as f64 / 171_000.0 - 1.0).abs() < 0.02, "{three_bv}");
}

#[test]
fn the_reference_does_catch_boards_that_need_a_guess() {
    let boards = boards_of(Deal::Opening, (16, 30, 99), 30);
    let cleared = boards.iter().filter(|(values, first)| clears_without_guessing(30, values, *first));
    assert!(cleared.count() < 12);
}

#[test]
fn repaired_boards_need_no_guess() {
    for (rows, cols, bombs) in
        [(30, 30, 240), (16, 30, 170), (9, 9, 50), (5, 5, 16), (1, 40, 8), (2, 30, 12), (40, 3, 30)]
    {
        for (values, first) in boards(rows, cols, bombs, 20) {
            assert!(clears_without_guessing(cols, &values, first), "{rows}x{cols}/{bombs}");
        }
    }
}

#[test]
fn dense_boards_do_not_clump() {
    let touching = |values: &[i8]| {
        bombs_of(values).flat_map(|bomb| neighbours(16, 30, bomb)).filter(|&next| values[next] < 0).count()
    };
    let total: usize = boards(16, 30, 170, 100).iter().map(|(values, _)| touching(values)).sum();
    assert!(total as f64 / 17_000.0 <= 3.1, "{total}");
}

#[test]
fn no_row_or_column_of_a_large_board_is_starved_or_crowded() {
    let (side, bombs, count) = (50, 600, 150);
    let mut lines = vec![0; 2 * side];
    for (values, _) in boards(side, side, bombs, count) {
        for bomb in bombs_of(&values) {
            lines[bomb / side] += 1;
            lines[side + bomb % side] += 1;
        }
    }
    let mean = (bombs * count / side) as f64;
    assert!(lines.iter().all(|&line| (f64::from(line) / mean - 1.0).abs() < 0.15), "{lines:?}");
}

#[test]
fn where_no_fair_board_exists_nothing_is_dealt() {
    // On two rows no number tells the upper card of a column from the lower.
    assert_eq!(deal(setup(2, 6, 1, Deal::NoGuess), 0, 1), None);
}

#[test]
fn an_easy_board_is_cleared_one_number_at_a_time() {
    for size in [(9, 9, 10), (16, 16, 40), (16, 30, 99), (30, 30, 240), (5, 8, 6)] {
        for (values, first) in boards_of(Deal::NoGuessEasy, size, 12) {
            let needs = grade(size.1, &values, first, false).unwrap();
            assert!(needs.pairs == 0 && !needs.total, "{size:?}: {needs:?}");
        }
    }
}

#[test]
fn a_hard_board_needs_no_guess_but_does_need_groups_of_numbers() {
    for (size, least) in
        [((9, 9, 10), 1), ((16, 16, 40), 2), ((16, 30, 99), 3), ((24, 24, 150), 3), ((7, 9, 14), 1)]
    {
        for (values, first) in boards_of(Deal::NoGuessHard, size, 8) {
            let needs = grade(size.1, &values, first, true).unwrap();
            assert!(
                needs.groups >= least && !clears_without_guessing(size.1, &values, first),
                "{size:?}: {needs:?}"
            );
        }
    }
}

#[test]
fn a_small_board_is_not_won_by_its_first_card() {
    for (first, seed) in (0..20).cycle().zip(0..200) {
        let mut game = Game::new(setup(4, 5, 3, Deal::NoGuess));
        play(&mut game, Move::Turn(first), seed);
        assert_eq!(game.status(), crate::Status::Playing);
    }
}

#[test]
fn the_sieve_passes_just_the_boards_that_the_deducer_clears() {
    for (rows, cols, bombs) in [(16, 30, 75), (16, 32, 80), (9, 9, 14), (4, 5, 4), (1, 12, 2), (3, 16, 6)] {
        for (deal, first) in
            [(Deal::NoGuess, 0), (Deal::NoGuess, rows * cols / 2 + 2), (Deal::NoGuessEasy, 3)]
        {
            let setup = Setup::new(Grid::new(rows, cols).unwrap(), bombs, deal).unwrap();
            let (cells, mut dealer) = (PaddedGrid::new(setup.grid()), Dealer::new(setup, first));
            let sieve = Sieve::new(cells, first, deal == Deal::NoGuess).unwrap();
            let (mut cards, mut generator) = (setup.cards_for_bombs(first), Generator::seed_from_u64(1));
            let cleared = (0..150).filter(|_| {
                let bombs = setup.draw(&mut cards, &mut generator);
                let is_fair = dealer.accept(bombs, &mut |_| 0).is_some();
                assert_eq!(sieve.passes(&Vec::from_iter(bombs.iter().map(|&card| cells.of(card)))), is_fair);
                is_fair
            });
            assert!((1..150).contains(&cleared.count()), "{rows}x{cols} {deal:?}");
        }
    }
}
