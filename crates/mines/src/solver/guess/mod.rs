//! Chooses a card when none is provably safe: by search if few layouts remain, and otherwise by scoring candidates.

pub mod analysis;
pub mod candidates;
mod endgame;
pub mod feature;
mod fifty_fifty;
mod first_look;
mod guess_reason;
pub mod network;
mod reveal;
mod search;
mod second_look;
#[cfg(test)]
mod tests;

use self::analysis::PositionAnalysis;
use self::candidates::{Candidate, CandidateLimits};
use self::endgame::Endgame;
use self::feature::Feature;
pub use self::guess_reason::GuessReason;
use self::network::FITTED;
use super::Odds;
use super::deduce::deducer::Deducer;
use crate::{Deal, Setup};

/// The most layouts for a search of every order of moves, and for a search of only the most promising moves.
const FULL_SEARCH: usize = 600;
const NARROW_SEARCH: usize = 10_000;
const FIRST_MOVES_SEARCHED: usize = 8;
/// The most candidates that get a second look, and how close to the best first-look score they must be.
const SECOND_LOOKS: usize = 4;
const SECOND_LOOK_MARGIN: f64 = 0.008;
/// A second look recounts the whole board, so it is skipped as too slow if one count takes more steps than this.
const SECOND_LOOK_WORK: usize = 200_000;

/// The best first card. A corner is likeliest to be blank, but a guaranteed blank opens more cards away from the edge.
pub fn first_card(setup: Setup) -> usize {
    let grid = setup.grid();
    match setup.deal() {
        Deal::Classic => 0,
        Deal::Opening => (grid.rows() / 2).min(3) * grid.cols() + (grid.cols() / 2).min(3),
        Deal::NoGuess | Deal::NoGuessEasy | Deal::NoGuessHard => grid.centre(),
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guess {
    pub cell: usize,
    pub guess_reason: GuessReason,
    /// The chance to win the game, where every order of moves has been searched.
    pub wins: Option<f64>,
}

/// The parts of the strategy, so that the lab can measure each by leaving it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Technique {
    FirstLook,
    SecondLook,
    LooseCards,
    DominatedCards,
    FormingFiftyFifties,
    UnavoidableFiftyFifties,
    SealedPockets,
    FullSearch,
    NarrowSearch,
}

#[derive(Clone, Copy)]
pub struct Strategy<'a> {
    pub without: &'a [Technique],
}

impl Strategy<'_> {
    pub fn best() -> Self {
        Self { without: &[] }
    }

    fn uses(&self, technique: Technique) -> bool {
        !self.without.contains(&technique)
    }

    /// The card likeliest to lead to a win. Call it only when no face-down card is provably safe.
    pub fn guess(&self, deducer: &Deducer, odds: &Odds, bombs: usize) -> Option<Guess> {
        let uncertain = deducer.cells().all().zip(&odds.chances).filter(|(_, chance)| chance.fract() != 0.0);
        let (safest, least_risk) = uncertain.min_by(|a, b| a.1.total_cmp(b.1))?;
        let layouts = odds.ln_layouts.exp().round() as usize;
        let listed = if layouts <= NARROW_SEARCH { layouts } else { CandidateLimits::WIDE.layouts };
        let chosen = PositionAnalysis::of(deducer.clone(), odds, bombs, listed).and_then(|analysis| {
            let guess =
                self.choose(&analysis, layouts, odds.work + 40 * analysis.cells.count() < SECOND_LOOK_WORK)?;
            let is_safest = analysis.chances[guess.cell] < least_risk + 1e-9;
            Some(if is_safest { Guess { guess_reason: GuessReason::Safest, ..guess } } else { guess })
        });
        chosen.or(Some(Guess { cell: safest, guess_reason: GuessReason::Safest, wins: None }))
    }

    fn choose(&self, analysis: &PositionAnalysis, layouts: usize, is_quick_to_count: bool) -> Option<Guess> {
        let searched = |cell, wins| Guess { cell, guess_reason: GuessReason::WinsMost, wins };
        let unavoidable = |cell| Guess { cell, guess_reason: GuessReason::Unavoidable, wins: None };
        if layouts <= FULL_SEARCH
            && self.uses(Technique::FullSearch)
            && let Some((cell, wins)) = Endgame::whole(analysis).and_then(|endgame| endgame.search_fully())
        {
            return Some(searched(cell, Some(wins)));
        }
        if self.uses(Technique::SealedPockets)
            && let Some(pocket) = Endgame::sealed_pocket(analysis, FULL_SEARCH)
        {
            return pocket.search_fully().map(|(cell, _)| unavoidable(cell));
        }
        let (fifty_fifties, frontier, loose) = self.shortlist(analysis, CandidateLimits::WIDE);
        if let Some(&cell) =
            fifty_fifties.unavoidable.first().filter(|_| self.uses(Technique::UnavoidableFiftyFifties))
        {
            return Some(unavoidable(cell));
        }
        let mut candidates = self.rank(analysis, &fifty_fifties, &frontier, &loose, CandidateLimits::WIDE);
        if self.uses(Technique::DominatedCards) {
            candidates::drop_dominated(analysis, &mut candidates);
        }
        if layouts <= NARROW_SEARCH && self.uses(Technique::NarrowSearch) {
            let likeliest =
                candidates.iter().take(FIRST_MOVES_SEARCHED).map(|candidate| candidate.reveal.cell);
            if let Some(cell) =
                Endgame::whole(analysis).and_then(|endgame| endgame.search_narrowly(likeliest))
            {
                return Some(searched(cell, None));
            }
        }
        let best = if is_quick_to_count && self.uses(Technique::SecondLook) {
            self.best_at_second_look(analysis, &candidates)?
        } else {
            candidates.first()?
        };
        Some(Guess {
            cell: best.reveal.cell,
            guess_reason: GuessReason::of(best, &candidates, analysis),
            wins: None,
        })
    }

    fn best_at_second_look<'c>(
        &self,
        analysis: &PositionAnalysis,
        candidates: &'c [Candidate],
    ) -> Option<&'c Candidate> {
        let least_score = candidates.first()?.score - SECOND_LOOK_MARGIN;
        let mut rivals: Vec<&Candidate> =
            candidates.iter().filter(|rival| rival.score >= least_score).collect();
        // Cards with equal scores are nearly always mirror images, so one of them is enough.
        rivals.dedup_by(|a, b| (a.score - b.score).abs() < 1e-6);
        if let [only] = rivals[..] {
            return Some(only);
        }
        let scored = rivals.into_iter().take(SECOND_LOOKS).map(|rival| {
            let features = self.look_again(analysis, rival);
            ((1.0 - features.get(Feature::Risk)).ln() + FITTED.second.log_win_chance(&features), rival)
        });
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, rival)| rival)
    }
}
