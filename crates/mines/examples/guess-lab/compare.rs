//! Measures each technique's effect on the win rate. All variants play the same games, which keeps the error small.

use std::collections::HashMap;

use flipmine_mines::Setup;
use flipmine_mines::solver::Odds;
use flipmine_mines::solver::guess::Strategy;
use flipmine_mines::solver::guess::Technique::{self, *};

use super::game::SimulatedGame;
use super::rollout::{Player, Values, value};

/// The two slowest techniques. The other rows leave them out of both sides, which makes those rows five times as quick.
pub const SLOW: &[Technique] = &[SecondLook, NarrowSearch];
/// Each technique to measure, with the techniques that are left out of both sides of its comparison.
const ROWS: [(Technique, &[Technique]); 9] = [
    (SecondLook, &[]),
    (NarrowSearch, &[SecondLook]),
    (FirstLook, SLOW),
    (LooseCards, SLOW),
    (DominatedCards, SLOW),
    (FormingFiftyFifties, SLOW),
    (UnavoidableFiftyFifties, SLOW),
    (SealedPockets, SLOW),
    (FullSearch, SLOW),
];

pub fn run(setup: Setup, seeds: impl Iterator<Item = u64>) {
    let variants = ROWS.map(|(technique, baseline)| [baseline, &[technique]].concat());
    let mut players = HashMap::new();
    let (mut sums, mut games) = ([(0.0, 0.0); ROWS.len()], 0.0);
    for seed in seeds {
        let (game, mut played) = (SimulatedGame::deal(setup, seed), HashMap::new());
        let mut value_without = |without| {
            let player = players.entry(without).or_insert_with(|| Player::new(Strategy { without }));
            let mut guess = |game: &SimulatedGame, odds: &Odds| player.guess(game, odds);
            *played.entry(without).or_insert_with(|| value(game.clone(), &mut Values::new(), &mut guess))
        };
        for (((_, baseline), variant), sums) in ROWS.iter().zip(&variants).zip(&mut sums) {
            let gain = 100.0 * (value_without(*baseline) - value_without(&variant[..]));
            *sums = (sums.0 + gain, sums.1 + gain * gain);
        }
        games += 1.0;
    }
    for ((technique, _), (sum, squares)) in ROWS.into_iter().zip(sums) {
        let error = ((squares - sum * sum / games) / games / games).sqrt();
        println!("{technique:?}: {:+.3} points, with a standard error of {error:.3}", sum / games);
    }
}
