//! Looks one move further for the best few guesses: builds the position after each number, and scores its moves.

use super::Strategy;
use super::analysis::PositionAnalysis;
use super::candidates::{Candidate, CandidateLimits};
use super::feature::{Feature, FeatureVector};
use super::fifty_fifty::FiftyFifties;
use super::reveal::Outcome;
use crate::solver::Odds;
use crate::solver::deduce::deducer::Knowledge;

/// Outcomes less likely than this are skipped, and assumed to be like the average of the others.
const LEAST_LIKELIHOOD: f64 = 0.02;
/// An outcome that proves more cards safe than this is skipped, since it almost surely avoids another guess.
const MOST_SAFE_CARDS: usize = 4;

impl Strategy<'_> {
    pub fn look_again(&self, analysis: &PositionAnalysis, candidate: &Candidate) -> FeatureVector {
        let (reveal, mut features) = (&candidate.reveal, candidate.features);
        let common = || reveal.outcomes().filter(|outcome| outcome.likelihood >= LEAST_LIKELIHOOD);
        let all: f64 = common().map(|outcome| outcome.likelihood).sum();
        for outcome in common() {
            let chances = reveal.affected.iter().zip(outcome.chances);
            let safe = chances.filter(|&(&card, &chance)| card != reveal.cell && chance == 0.0);
            let mut safe: Vec<usize> = safe.map(|(&card, _)| card).collect();
            if safe.len() <= MOST_SAFE_CARDS
                && let Some(after) = suppose(analysis, reveal.cell, &outcome, &mut safe)
            {
                self.describe_next(&after, &safe, |feature, value| {
                    features.add(feature, value * outcome.likelihood / all)
                });
            }
        }
        features
    }

    fn describe_next(&self, after: &PositionAnalysis, safe: &[usize], mut add: impl FnMut(Feature, f64)) {
        let leads = if safe.is_empty() {
            Vec::new()
        } else {
            self.rank(after, &FiftyFifties::none(after), safe, &[], CandidateLimits::NARROW)
        };
        if leads.is_empty() {
            let Some(best) = self.candidates(after, CandidateLimits::NARROW).into_iter().next() else {
                return;
            };
            add(Feature::ThenGuess, 1.0);
            add(Feature::ThenGuessRisk, best.features.get(Feature::Risk));
            add(Feature::ThenGuessFiftyFifty, best.features.fifty_fifty_relief());
            add(Feature::ThenGuessNoLead, 1.0 - best.features.get(Feature::AnyLead));
            add(Feature::ThenGuessNoCascade, 1.0 - best.features.get(Feature::Cascade));
            add(Feature::ThenGuessStuckRisk, best.features.get(Feature::StuckRisk));
        } else {
            let each = |feature| leads.iter().map(move |lead| lead.features.get(feature));
            add(Feature::ThenLeadsNoLead, each(Feature::AnyLead).map(|chance| 1.0 - chance).product());
            add(Feature::ThenLeadsNoCascade, each(Feature::Cascade).map(|chance| 1.0 - chance).product());
            add(Feature::ThenLeadsSafeFound, each(Feature::SafeFound).sum::<f64>().min(3.0));
            add(Feature::ThenLeadsLoose, each(Feature::LooseNeighbours).sum::<f64>().min(8.0));
            add(Feature::ThenLeadsStuckRisk, each(Feature::StuckRisk).fold(1.0, f64::min));
        }
    }
}

/// The position after `cell` shows this outcome. Removes from `safe` the cards that only seemed safe in a sample.
fn suppose(
    analysis: &PositionAnalysis,
    cell: usize,
    outcome: &Outcome,
    safe: &mut Vec<usize>,
) -> Option<PositionAnalysis> {
    let mut deducer = analysis.deducer.clone();
    let bombs_around = analysis.cells.around(cell).map(|next| deducer.knowledge(next) == Knowledge::Bomb);
    deducer
        .open(cell, (outcome.bombs_near + bombs_around.into_iter().filter(|&is_bomb| is_bomb).count()) as u8);
    deducer.deduce(&|_| None);
    let odds = Odds::of(&deducer, analysis.bombs).ok()?;
    safe.retain(|&card| odds.chances[analysis.cells.card(card)] == 0.0);
    PositionAnalysis::of(deducer, &odds, analysis.bombs, CandidateLimits::NARROW.layouts)
}
