//! Chooses a card when none is provably safe.

use super::budget::WORK_LIMIT;
use super::clue::Clue;
use super::deducer::Deducer;
use super::{Odds, endgame};
use crate::mines::{Deal, Grid, Setup};

/// Cards at least this safe, as a share of the safest, are compared by looking one move ahead.
const NEARLY_SAFEST: f64 = 0.88;
const MOST_FRONTIER_CANDIDATES: usize = 24;
const MOST_LOOSE_CANDIDATES: usize = 8;
/// What the chance of a guess leading to a safe card is worth, beyond surviving the next move.
const PROGRESS_BONUS: f64 = 0.1;
/// How much the second-safest follow-up counts, since one good guess is seldom the last.
const RUNNER_UP_SHARE: f64 = 0.2;

/// Where to begin: a corner is likeliest to be blank, and a promised blank opens more away from the edge.
pub fn first_card(setup: Setup) -> usize {
    let grid = setup.grid();
    match setup.deal() {
        Deal::Classic => 0,
        Deal::Opening => (grid.rows() / 2).min(3) * grid.cols() + (grid.cols() / 2).min(3),
        Deal::NoGuess | Deal::NoGuessEasy | Deal::NoGuessHard => grid.centre(),
    }
}

/// The card likeliest to lead to a win, among those that may or may not be bombs.
pub fn best_guess(deducer: &Deducer, odds: &Odds, total: usize) -> Option<usize> {
    let (grid, clues) = (deducer.sites().grid, deducer.clues());
    let candidates = candidates(grid, &clues, odds);
    if !odds.exact {
        return candidates.first().copied();
    }
    endgame::best_guess(deducer, odds, total)
        .or_else(|| best_outlook(deducer, odds, total, &coin_toss(grid, &clues, odds)?))
        .or_else(|| best_outlook(deducer, odds, total, &candidates))
}

/// Uncertain cards, safest first: those next to a number, and the few others likeliest to show something useful.
fn candidates(grid: Grid, clues: &[Clue], odds: &Odds) -> Vec<usize> {
    let mut on_frontier = vec![false; grid.cards()];
    clues.iter().flat_map(|clue| clue.cards.iter()).for_each(|card| on_frontier[card] = true);
    let uncertain = |card: &usize| odds.chances[*card].fract() != 0.0;
    let safest_first = |a: &usize, b: &usize| odds.chances[*a].total_cmp(&odds.chances[*b]);
    let (mut frontier, mut loose): (Vec<usize>, Vec<usize>) =
        (0..grid.cards()).filter(uncertain).partition(|&card| on_frontier[card]);
    frontier.sort_by(safest_first);
    frontier.truncate(MOST_FRONTIER_CANDIDATES);
    loose.sort_by_cached_key(|&card| {
        grid.neighbours(card).filter(uncertain).map(|next| 3 - usize::from(on_frontier[next])).sum::<usize>()
    });
    frontier.extend(loose.into_iter().take(MOST_LOOSE_CANDIDATES));
    frontier.sort_by(safest_first);
    frontier
}

/// Cards that hold bombs in one of two patterns which no other card can ever tell apart. The toss has to be taken
/// some time, and taking it now may show something.
fn coin_toss(grid: Grid, clues: &[Clue], odds: &Odds) -> Option<Vec<usize>> {
    let either_or: Vec<&Clue> =
        clues.iter().filter(|clue| clue.cards.len() == 2 && clue.bombs == 1).collect();
    let evens = either_or.iter().filter_map(|clue| clue.cards.iter().next());
    evens.filter(|&card| (odds.chances[card] - 0.5).abs() < 1e-9).find_map(|first| {
        // Each card with +1 if it is a bomb along with the first, and -1 if it is one otherwise.
        let mut chain = vec![(first, 1)];
        let mut visited = 0;
        while let Some(&(card, side)) = chain.get(visited).filter(|_| visited < 16) {
            visited += 1;
            for other in
                either_or.iter().filter(|clue| clue.cards.contains(card)).flat_map(|clue| clue.cards.iter())
            {
                if chain.iter().all(|&(known, _)| known != other) {
                    chain.push((other, -side));
                }
            }
        }
        let cards: Vec<usize> = chain.iter().map(|&(card, _)| card).collect();
        let difference = |seen_from: usize| -> i32 {
            chain
                .iter()
                .filter(|&&(card, _)| grid.distance(card, seen_from) == 1)
                .map(|&(_, side)| side)
                .sum()
        };
        let mut onlookers = cards.iter().flat_map(|&card| grid.neighbours(card));
        let hidden =
            onlookers.all(|next| cards.contains(&next) || odds.chances[next] == 1.0 || difference(next) == 0);
        (hidden && chain.iter().map(|&(_, side)| side).sum::<i32>() == 0).then_some(cards)
    })
}

/// The candidate with the best chance of surviving this move and the next. They come safest first.
fn best_outlook(deducer: &Deducer, odds: &Odds, total: usize, candidates: &[usize]) -> Option<usize> {
    let mut lookahead = Lookahead { deducer, odds, total, supposed: deducer.clone(), work: 0 };
    let mut best: Option<(f64, f64, usize)> = None;
    for &card in candidates {
        let safety = 1.0 - odds.chances[card];
        let (to_beat, safest) = best.map_or((0.0, safety), |(score, safest, _)| (score, safest));
        if safety < safest * NEARLY_SAFEST
            || safety * (1.0 + safety * PROGRESS_BONUS) <= to_beat
            || lookahead.work > WORK_LIMIT
        {
            break;
        }
        if let Some(score) = lookahead.score(card).filter(|&score| score > to_beat + 1e-12) {
            best = Some((score, safest, card));
        }
    }
    best.map(|(_, _, card)| card).or(candidates.first().copied())
}

struct Lookahead<'a> {
    deducer: &'a Deducer,
    odds: &'a Odds,
    total: usize,
    supposed: Deducer,
    work: usize,
}

impl Lookahead<'_> {
    /// `None` for a card that can show only one number, which teaches nothing.
    fn score(&mut self, card: usize) -> Option<f64> {
        let sites = self.deducer.sites();
        let around = sites.grid.neighbours(card).map(|next| self.odds.chances[next]);
        let numbers = around.clone().filter(|&chance| chance == 1.0).count()
            ..=around.filter(|&chance| chance > 0.0).count();
        let (mut outcomes, mut survival, mut progress) = (0, 0.0, 0.0);
        for number in numbers {
            self.supposed.copy_from(self.deducer);
            self.supposed.open(sites.of(card), number as u8);
            self.supposed.deduce(&|_| None);
            let Ok(after) = Odds::of(&self.supposed, self.total) else { continue };
            self.work += after.work + 4 * sites.count();
            let likelihood =
                (after.ln_layouts - self.odds.ln_layouts).exp().min(1.0 - self.odds.chances[card]);
            let [least_risk, runner_up] = self.next_risks(card, &after);
            outcomes += 1;
            if least_risk == 0.0 || least_risk == 1.0 {
                survival += likelihood;
                progress += likelihood;
            } else {
                survival += likelihood * (1.0 - least_risk - RUNNER_UP_SHARE * (runner_up - least_risk));
            }
        }
        (outcomes > 1).then_some(survival * (1.0 + progress * PROGRESS_BONUS))
    }

    /// The two lowest risks among the other face-down cards.
    fn next_risks(&self, turned: usize, after: &Odds) -> [f64; 2] {
        let mut lowest = [1.0, 1.0];
        for (card, (&before, &risk)) in self.odds.chances.iter().zip(&after.chances).enumerate() {
            if risk < lowest[1] && before > 0.0 && card != turned {
                lowest = [risk.min(lowest[0]), risk.max(lowest[0])];
            }
        }
        lowest
    }
}
