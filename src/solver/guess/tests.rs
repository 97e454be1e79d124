//! The parts of guessing, against counting again and against a search with no short cuts.

use std::collections::BTreeMap;

use super::judge::{FITTED, Judge, UNITS};
use super::reveal::Revealer;
use super::sign::{SIGNS, Sign};
use super::survey::Survey;
use super::toss::Tosses;
use super::{Guess, Merit, Strategy, Technique};
use crate::mines::{Deal, Grid, Setup};
use crate::solver::{Dealer, Odds, Position, solver_wins};

fn setup(rows: usize, cols: usize, bombs: usize) -> Setup {
    Setup::new(Grid::new(rows, cols).unwrap(), bombs, Deal::Classic).unwrap()
}

fn survey(position: &Position, most_layouts: usize) -> Survey {
    Survey::of(position.deducer().unwrap(), &position.odds().unwrap(), position.bombs, most_layouts).unwrap()
}

fn guess(position: &Position, without: &[Technique]) -> (usize, Guess) {
    let deducer = position.deducer().unwrap();
    let found =
        Strategy { without, ..Strategy::best() }.guess(&deducer, &position.odds().unwrap(), position.bombs);
    (deducer.sites().card(found.unwrap().site), found.unwrap())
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
        let (survey, before) = (survey(&position, usize::MAX), position.odds().unwrap());
        let unknown = || survey.frontier().chain(survey.loose.iter().copied());
        let mut revealer = Revealer::new(&survey, unknown());
        for site in unknown().step_by(2) {
            let (reveal, card) = (revealer.reveal(site), survey.sites.card(site));
            let known = position.grid.neighbours(card).filter(|&next| before.chances[next] == 1.0).count();
            for outcome in reveal.outcomes() {
                let mut after = position.clone();
                after.numbers[card] = Some((known + outcome.bombs_near) as u8);
                let after = after.odds().unwrap();
                let likelihood = (after.ln_layouts - before.ln_layouts).exp() / (1.0 - before.chances[card]);
                assert!((outcome.likelihood - likelihood).abs() < 1e-9, "{position:?} {card}");
                for (&site, &chance) in reveal.affected.iter().zip(outcome.chances) {
                    let expected = after.chances[survey.sites.card(site)];
                    assert!((chance - expected).abs() < 1e-9 && (chance == 0.0) == (expected == 0.0));
                }
                let far = survey.loose.iter().find(|far| **far != site && !reveal.affected.contains(far));
                assert!(far.is_none_or(|&far| {
                    (after.chances[survey.sites.card(far)] - outcome.loose_chance).abs() < 1e-9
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
        let survey = survey(&position, 64);
        for region in survey.regions.iter().filter(|region| !region.is_whole) {
            errors.extend(region.cards.iter().enumerate().map(|(at, &site)| {
                let listed =
                    region.blocks().map(|(block, bombs)| block.chance * f64::from(bombs[at].count_ones()));
                (listed.sum::<f64>() - survey.chances[site]).abs()
            }));
        }
    }
    assert!(errors.len() > 100 && errors.iter().sum::<f64>() / (errors.len() as f64) < 0.03, "{errors:?}");
}

#[test]
fn a_search_and_an_unavoidable_guess_win_as_often_as_any_play_can() {
    let mut merits = Vec::new();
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
        let survey = survey(&position, usize::MAX);
        let tosses = Tosses::of(&survey, &[]).unavoidable.into_iter().map(|site| survey.sites.card(site));
        for card in tosses.chain((unsearched.merit == Merit::Unavoidable).then_some(card)) {
            assert_eq!(wins_after(position.grid, &layouts, card, known), most, "{position:?} {card}");
            merits.push(Merit::Unavoidable);
        }
        merits.push(searched.merit);
    }
    assert!(merits.contains(&Merit::WinsMost) && merits.contains(&Merit::Unavoidable));
}

#[test]
fn the_chance_of_a_toss_in_a_corner_is_that_of_its_two_pairs_and_its_square() {
    let mut numbers = vec![None; 25];
    numbers[5] = Some(1);
    let position = Position { grid: Grid::new(5, 5).unwrap(), bombs: 6, numbers };
    let survey = survey(&position, usize::MAX);
    let corner = survey.sites.of(24);
    let is_toss = |layout: &&u32| {
        let has =
            |cards: &[usize], bombs: u32| cards.iter().map(|card| **layout >> card & 1).sum::<u32>() == bombs;
        has(&[24], 1)
            && (has(&[23], 0) && has(&[17, 22], 2)
                || has(&[19], 0) && has(&[13, 14], 2)
                || has(&[19, 23], 0) && has(&[18, 12], 2))
    };
    let layouts = layouts(&position);
    let expected = layouts.iter().filter(is_toss).count() as f64 / layouts.len() as f64;
    let found = Tosses::of(&survey, &[corner]).within[corner];
    assert!((found / expected - 1.0).abs() < 0.1, "{found}, not {expected}");
}

#[test]
fn a_guess_that_is_not_the_safest_says_why() {
    let mut merits = Vec::new();
    for position in stuck_positions(setup(12, 16, 40), 60) {
        let (chances, (card, found)) = (position.odds().unwrap().chances, guess(&position, &[]));
        let least = chances.iter().copied().filter(|&chance| chance > 0.0).fold(1.0, f64::min);
        assert!(chances[card] > 0.0 && chances[card] < 1.0);
        assert_eq!(found.merit == Merit::Safest, chances[card] < least + 1e-9);
        merits.push(found.merit);
    }
    for merit in [Merit::Safest, Merit::Unavoidable, Merit::WinsMost, Merit::AvertsToss, Merit::LeadsOn] {
        assert!(merits.contains(&merit), "{merit:?}");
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
fn the_weights_name_every_sign_of_their_look_and_nothing_else() {
    for (judge, text, signs) in [
        (&FITTED.first, include_str!("weights/first-look.txt"), Sign::ThenGuess as usize),
        (&FITTED.second, include_str!("weights/second-look.txt"), SIGNS.len()),
    ] {
        let used =
            Judge::row_names().zip(judge.0).filter(|(_, row)| *row != [0.0; UNITS]).map(|(name, _)| name);
        assert!(used.eq(text.lines().map(|line| line.split(' ').next().unwrap())));
        assert_eq!(text.lines().count(), signs + 2);
        assert!(text.lines().all(|line| line.split(' ').flat_map(str::parse::<f32>).count() == UNITS));
    }
}
