//! The parts of guessing, against counting again and against a search with no short cuts.

use std::collections::BTreeMap;

use super::analysis::PositionAnalysis;
use super::feature::{FEATURES, Feature};
use super::fifty_fifty::FiftyFifties;
use super::network::{FITTED, Network, UNITS};
use super::reveal::Revealer;
use super::{Guess, GuessReason, Strategy, Technique};
use crate::solver::autoplay::wins_with;
use crate::solver::{Dealer, Odds, Position, solver_wins};
use crate::{Deal, Grid, Setup};

fn setup(rows: usize, cols: usize, bombs: usize) -> Setup {
    Setup::new(Grid::new(rows, cols).unwrap(), bombs, Deal::Classic).unwrap()
}

fn analysis(position: &Position, most_layouts: usize) -> PositionAnalysis {
    PositionAnalysis::of(position.deducer().unwrap(), &position.odds().unwrap(), position.bombs, most_layouts)
        .unwrap()
}

fn guess(position: &Position, without: &[Technique]) -> (usize, Guess) {
    let deducer = position.deducer().unwrap();
    let found = Strategy { without }.guess(&deducer, &position.odds().unwrap(), position.bombs);
    (deducer.cells().card(found.unwrap().cell), found.unwrap())
}

/// Every position of these games in which no card is safe, when each guess is lucky.
fn stuck_positions(setup: Setup, games: u64) -> Vec<Position> {
    let mut stuck = Vec::new();
    for seed in 0..games {
        let values = Dealer::new(setup, 0).deal(seed).unwrap().values().to_vec();
        let mut position =
            Position { grid: setup.grid(), bombs: setup.bombs(), numbers: vec![None; values.len()] };
        let mut turning = vec![0];
        while !turning.is_empty() {
            turning.iter().for_each(|&card| position.numbers[card] = Some(values[card] as u8));
            let chances = position.odds().unwrap().chances;
            let left =
                (0..values.len()).filter(|&card| values[card] >= 0 && position.numbers[card].is_none());
            turning = left.clone().filter(|&card| chances[card] == 0.0).collect();
            if turning.is_empty()
                && let Some(card) = left.min_by(|&a, &b| chances[a].total_cmp(&chances[b]))
            {
                stuck.push(position.clone());
                turning.push(card);
            }
        }
    }
    stuck
}

/// Each layout that fits, as a bit for each bomb.
fn layouts(position: &Position) -> Vec<u32> {
    let down = (0..position.numbers.len()).filter(|&card| position.numbers[card].is_none());
    let all = down.fold(vec![0_u32], |all, card| {
        let with_bomb = all.iter().filter(|layout| (layout.count_ones() as usize) < position.bombs);
        with_bomb.map(|layout| layout | 1 << card).chain(all.iter().copied()).collect()
    });
    let fits = |&layout: &u32| {
        let is_right = |(card, number): (usize, &Option<u8>)| {
            number.is_none_or(|number| shows(position.grid, layout, card) == Some(number))
        };
        layout.count_ones() as usize == position.bombs && position.numbers.iter().enumerate().all(is_right)
    };
    all.into_iter().filter(fits).collect()
}

fn shows(grid: Grid, layout: u32, card: usize) -> Option<u8> {
    (layout >> card & 1 == 0)
        .then(|| grid.neighbours(card).filter(|next| layout >> next & 1 == 1).count() as u8)
}

fn wins_after(grid: Grid, layouts: &[u32], card: usize, known: &mut BTreeMap<Vec<u32>, usize>) -> usize {
    let alike = |number| {
        Vec::from_iter(layouts.iter().copied().filter(|&layout| shows(grid, layout, card) == Some(number)))
    };
    (0..9)
        .map(alike)
        .filter(|alike| alike.len() < layouts.len())
        .map(|alike| most_wins(grid, alike, known))
        .sum()
}

fn most_wins(grid: Grid, layouts: Vec<u32>, known: &mut BTreeMap<Vec<u32>, usize>) -> usize {
    if layouts.len() < 2 {
        return layouts.len();
    }
    if !known.contains_key(&layouts) {
        let most = (0..grid.cards()).map(|card| wins_after(grid, &layouts, card, known)).max().unwrap();
        known.insert(layouts.clone(), most);
    }
    known[&layouts]
}

#[test]
fn the_odds_after_each_number_are_those_of_counting_again() {
    let mut checked = 0;
    for position in stuck_positions(setup(7, 8, 13), 25) {
        let (analysis, before) = (analysis(&position, usize::MAX), position.odds().unwrap());
        let unknown = || analysis.frontier().chain(analysis.loose.iter().copied());
        let mut revealer = Revealer::new(&analysis, unknown());
        for cell in unknown().step_by(2) {
            let (reveal, card) = (revealer.reveal(cell), analysis.cells.card(cell));
            let known = position.grid.neighbours(card).filter(|&next| before.chances[next] == 1.0).count();
            for outcome in reveal.outcomes() {
                let mut after = position.clone();
                after.numbers[card] = Some((known + outcome.bombs_near) as u8);
                let after = after.odds().unwrap();
                let likelihood = (after.ln_layouts - before.ln_layouts).exp() / (1.0 - before.chances[card]);
                assert!((outcome.likelihood - likelihood).abs() < 1e-9, "{position:?} {card}");
                for (&cell, &chance) in reveal.affected.iter().zip(outcome.chances) {
                    let expected = after.chances[analysis.cells.card(cell)];
                    assert!((chance - expected).abs() < 1e-9 && (chance == 0.0) == (expected == 0.0));
                }
                let far = analysis.loose.iter().find(|far| **far != cell && !reveal.affected.contains(far));
                assert!(far.is_none_or(|&far| {
                    (after.chances[analysis.cells.card(far)] - outcome.loose_chance).abs() < 1e-9
                }));
                checked += 1;
            }
        }
    }
    assert!(checked > 1000, "{checked}");
}

#[test]
fn a_sample_of_a_region_has_nearly_its_odds() {
    let mut errors = Vec::new();
    for position in stuck_positions(setup(16, 30, 110), 12) {
        let analysis = analysis(&position, 64);
        for region in analysis.regions.iter().filter(|region| !region.is_whole) {
            errors.extend(region.cards.iter().enumerate().map(|(at, &cell)| {
                let listed =
                    region.blocks().map(|(block, bombs)| block.chance * f64::from(bombs[at].count_ones()));
                (listed.sum::<f64>() - analysis.chances[cell]).abs()
            }));
        }
    }
    assert!(errors.len() > 100 && errors.iter().sum::<f64>() / (errors.len() as f64) < 0.03, "{errors:?}");
}

#[test]
fn a_search_and_an_unavoidable_guess_win_as_often_as_any_play_can() {
    let mut reasons = Vec::new();
    for position in stuck_positions(setup(4, 6, 6), 200) {
        if position.odds().unwrap().ln_layouts > 30_f64.ln() || position.numbers.iter().flatten().count() < 8
        {
            continue;
        }
        let (layouts, known) = (layouts(&position), &mut BTreeMap::new());
        let most = most_wins(position.grid, layouts.clone(), known);
        let (card, searched) = guess(&position, &[]);
        assert_eq!(searched.wins, Some(most as f64 / layouts.len() as f64), "{position:?}");
        assert_eq!(wins_after(position.grid, &layouts, card, known), most, "{position:?}");

        let (card, unsearched) = guess(&position, &[Technique::FullSearch, Technique::NarrowSearch]);
        let analysis = analysis(&position, usize::MAX);
        let fifty_fifties =
            FiftyFifties::of(&analysis, &[]).unavoidable.into_iter().map(|cell| analysis.cells.card(cell));
        for card in fifty_fifties.chain((unsearched.guess_reason == GuessReason::Unavoidable).then_some(card))
        {
            assert_eq!(wins_after(position.grid, &layouts, card, known), most, "{position:?} {card}");
            reasons.push(GuessReason::Unavoidable);
        }
        reasons.push(searched.guess_reason);
    }
    assert!(reasons.contains(&GuessReason::WinsMost) && reasons.contains(&GuessReason::Unavoidable));
}

#[test]
fn the_chance_of_a_fifty_fifty_in_a_corner_is_that_of_its_two_pairs_and_its_square() {
    let mut numbers = vec![None; 25];
    numbers[5] = Some(1);
    let position = Position { grid: Grid::new(5, 5).unwrap(), bombs: 6, numbers };
    let analysis = analysis(&position, usize::MAX);
    let corner = analysis.cells.of(24);
    let is_fifty_fifty = |layout: &&u32| {
        let has =
            |cards: &[usize], bombs: u32| cards.iter().map(|card| **layout >> card & 1).sum::<u32>() == bombs;
        has(&[24], 1)
            && (has(&[23], 0) && has(&[17, 22], 2)
                || has(&[19], 0) && has(&[13, 14], 2)
                || has(&[19, 23], 0) && has(&[18, 12], 2))
    };
    let layouts = layouts(&position);
    let expected = layouts.iter().filter(is_fifty_fifty).count() as f64 / layouts.len() as f64;
    let found = FiftyFifties::of(&analysis, &[corner]).within[corner];
    assert!((found / expected - 1.0).abs() < 0.1, "{found}, not {expected}");
}

#[test]
fn a_guess_that_is_not_the_safest_says_why() {
    let mut reasons = Vec::new();
    for position in stuck_positions(setup(12, 16, 40), 60) {
        let (chances, (card, found)) = (position.odds().unwrap().chances, guess(&position, &[]));
        let least = chances.iter().copied().filter(|&chance| chance > 0.0).fold(1.0, f64::min);
        assert!(chances[card] > 0.0 && chances[card] < 1.0);
        assert_eq!(found.guess_reason == GuessReason::Safest, chances[card] < least + 1e-9);
        reasons.push(found.guess_reason);
    }
    for guess_reason in [
        GuessReason::Safest,
        GuessReason::Unavoidable,
        GuessReason::WinsMost,
        GuessReason::AvertsFiftyFifty,
        GuessReason::LeadsOn,
    ] {
        assert!(reasons.contains(&guess_reason), "{guess_reason:?}");
    }
}

#[test]
fn boards_of_any_shape_and_density_are_played_to_their_end() {
    for (rows, cols, bombs) in
        [(1, 2, 1), (1, 60, 12), (2, 40, 20), (3, 3, 7), (9, 9, 60), (12, 12, 1), (40, 40, 330)]
    {
        assert!(solver_wins(setup(rows, cols, bombs), 0..10).all(|won| won.is_some()));
    }
    for position in stuck_positions(setup(36, 36, 270), 1) {
        assert!(Odds::percent(position.odds().unwrap().chances[guess(&position, &[]).0]) <= 67);
    }
}

#[test]
fn the_weights_name_every_feature_of_their_look_and_nothing_else() {
    for (network, text, feature_count) in [
        (&FITTED.first, include_str!("weights/first-look.txt"), Feature::ThenGuess as usize),
        (&FITTED.second, include_str!("weights/second-look.txt"), FEATURES.len()),
    ] {
        let used =
            Network::row_names().zip(network.0).filter(|(_, row)| *row != [0.0; UNITS]).map(|(name, _)| name);
        assert!(used.eq(text.lines().map(|line| line.split(' ').next().unwrap())));
        assert_eq!(text.lines().count(), feature_count + 2);
        assert!(text.lines().all(|line| line.split(' ').flat_map(str::parse::<f32>).count() == UNITS));
    }
}

/// Every strategy plays the same boards, and neither a deal nor a guess varies from run to run.
#[test]
fn the_guesser_wins_clearly_more_than_one_that_takes_the_safest_card() {
    let wins = |without| {
        let games = wins_with(Strategy { without }, setup(16, 30, 99), 0..2000);
        games.filter(|&won| won == Some(true)).count()
    };
    let (best, safest_card) = (wins(&[]), wins(&[Technique::FirstLook, Technique::SecondLook]));
    let least_wins = 785;
    assert!(best >= least_wins && safest_card < least_wins, "{best} and {safest_card} of 2000");
}
