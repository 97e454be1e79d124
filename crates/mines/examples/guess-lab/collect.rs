//! Collects the networks' training data: positions, each with the estimated chance to win after several guesses.

use std::io::{BufWriter, Write};

use flipmine_mines::solver::guess::analysis::PositionAnalysis;
use flipmine_mines::solver::guess::candidates::CandidateLimits;
use flipmine_mines::solver::guess::{Guess, GuessReason, Strategy};
use flipmine_mines::solver::{Odds, Position};
use flipmine_mines::{Deal, Generator, Grid, Level};
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use super::compare::SLOW;
use super::game::SimulatedGame;
use super::rollout::{Player, Values, value};

const MOST_TRIED: usize = 5;
/// The scale of the Gumbel noise on the rivals' scores, which makes a better rival likelier to be tried, but not sure.
const RIVAL_NOISE: f64 = 0.012;
/// What `quick_guess` adds to a card's risk for each unknown neighbour, and for having none, which teaches nothing.
const NEIGHBOUR_COST: f64 = 0.006;
const NO_NEIGHBOUR_COST: f64 = 0.5;
/// A rollout uses the full strategy until this many more cards are known, and then `quick_guess` until the endgame.
const CAREFUL_CARDS: usize = 20;
/// Positions whose `ln_layouts` is below this are not collected: the full search plays them, not the networks.
const LEAST_LN_LAYOUTS: f64 = 6.0;

#[derive(Serialize, Deserialize)]
pub struct Decision {
    rows: usize,
    cols: usize,
    bombs: usize,
    /// A digit or a dot for each card.
    numbers: String,
    /// Each card that was tried, with the estimated chance to win if it is safe.
    pub tried: Vec<(usize, f32)>,
}

impl Decision {
    pub fn position(&self) -> Option<Position> {
        let numbers = self.numbers.chars().map(|card| card.to_digit(9).map(|number| number as u8)).collect();
        Some(Position { grid: Grid::new(self.rows, self.cols).ok()?, bombs: self.bombs, numbers })
    }
}

pub fn run(seeds: impl Iterator<Item = u64>, out: impl Write) -> anyhow::Result<()> {
    let strategy = Strategy { without: SLOW };
    let (mut player, mut out) = (Player::new(strategy), BufWriter::new(out));
    for (number, seed) in seeds.enumerate() {
        let setup = match number % 16 {
            0 | 1 => Level::Expert.setup(Deal::Opening),
            2 => Level::Intermediate.setup(Deal::Classic),
            _ => Level::Expert.setup(Deal::Classic),
        };
        let (mut game, mut generator) = (SimulatedGame::deal(setup, seed), Generator::seed_from_u64(!seed));
        while let Some(odds) = game.advance().filter(|odds| odds.ln_layouts >= LEAST_LN_LAYOUTS)
            && let Some(guess) = player.guess(&game, &odds)
        {
            // The first few positions are the same in many games, so only some of them are kept.
            let known = odds.chances.len() - game.deducer.unknown();
            if guess.guess_reason != GuessReason::Unavoidable
                && generator.random_range(0..16) < known * known + 1
                && let Some(decision) = try_rivals(&game, &odds, &mut player, &mut generator)
            {
                writeln!(out, "{}", serde_json::to_string(&decision)?)?;
            }
            if game.draft.is_bomb(guess.cell) {
                break;
            }
            game.deducer.learn(guess.cell, false, &game.draft.look());
        }
    }
    Ok(out.flush()?)
}

/// Rolls the game out after the best card, its closest rivals, and one random candidate to keep the data varied.
fn try_rivals(
    game: &SimulatedGame,
    odds: &Odds,
    player: &mut Player,
    generator: &mut Generator,
) -> Option<Decision> {
    let analysis =
        PositionAnalysis::of(game.deducer.clone(), odds, game.draft.bombs(), CandidateLimits::WIDE.layouts)?;
    let mut candidates = player.strategy.candidates(&analysis, CandidateLimits::WIDE);
    candidates
        .iter_mut()
        .skip(1)
        .for_each(|rival| rival.score -= RIVAL_NOISE * (-generator.random::<f64>().ln()).ln());
    candidates.get_mut(1..)?.sort_by(|a, b| b.score.total_cmp(&a.score));
    if candidates.len() > MOST_TRIED {
        let any = generator.random_range(MOST_TRIED - 1..candidates.len());
        candidates.swap(MOST_TRIED - 1, any);
    }
    let (careful_until, mut values) = (game.deducer.unknown().saturating_sub(CAREFUL_CARDS), Values::new());
    let mut guess = |game: &SimulatedGame, odds: &Odds| {
        let is_careful = game.deducer.unknown() >= careful_until || odds.ln_layouts < LEAST_LN_LAYOUTS;
        if is_careful { player.guess(game, odds) } else { quick_guess(game, odds) }
    };
    let tried = candidates.iter().take(MOST_TRIED).filter_map(|candidate| {
        let after = game.surviving(odds, candidate.reveal.cell)?;
        Some((analysis.cells.card(candidate.reveal.cell), value(after, &mut values, &mut guess) as f32))
    });
    let Position { grid, bombs, numbers } = game.position();
    let numbers =
        numbers.iter().map(|number| number.map_or('.', |number| char::from(b'0' + number))).collect();
    Some(Decision { rows: grid.rows(), cols: grid.cols(), bombs, numbers, tried: tried.collect() })
}

/// A cheap guess: the safest card, with a bias towards those that have few unknown neighbours but at least one.
fn quick_guess(game: &SimulatedGame, odds: &Odds) -> Option<Guess> {
    let cost = |(cell, &chance): (usize, &f64)| {
        let around = game.deducer.remainder(cell).unknown.count_ones();
        let lean = if around == 0 { NO_NEIGHBOUR_COST } else { NEIGHBOUR_COST * f64::from(around) };
        (chance > 0.0 && chance < 1.0).then_some((chance + lean, cell))
    };
    let costs = game.deducer.cells().all().zip(&odds.chances).filter_map(cost);
    costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cell)| Guess {
        cell,
        guess_reason: GuessReason::Safest,
        wins: None,
    })
}
