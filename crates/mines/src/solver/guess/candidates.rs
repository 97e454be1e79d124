//! Picks the cards that are worth considering as a guess, and ranks them by their first-look score.

use super::analysis::PositionAnalysis;
use super::feature::{Feature, FeatureVector};
use super::fifty_fifty::FiftyFifties;
use super::first_look::FirstLook;
use super::network::FITTED;
use super::reveal::{Reveal, Revealer};
use super::{Strategy, Technique};

/// Limits on how many cards and layouts are examined.
#[derive(Clone, Copy, Debug)]
pub struct CandidateLimits {
    frontier_cards: usize,
    loose_cards: usize,
    /// A card is skipped if its chance of being safe is below this fraction of the best card's.
    least_safety: f64,
    /// The most layouts of one region that are listed.
    pub layouts: usize,
}

impl CandidateLimits {
    pub const WIDE: Self = Self { frontier_cards: 16, loose_cards: 18, least_safety: 0.8, layouts: 512 };
    /// For the second look, which has many positions to examine.
    pub const NARROW: Self = Self { frontier_cards: 4, loose_cards: 2, least_safety: 0.9, layouts: 192 };
}

pub struct Candidate {
    pub reveal: Reveal,
    pub features: FeatureVector,
    /// The logarithm of the chance to win with this guess, plus a constant that depends only on the position.
    pub score: f64,
}

impl Strategy<'_> {
    /// The candidate guesses, best first. Cards that can show only one number are left out.
    pub fn candidates(&self, analysis: &PositionAnalysis, limits: CandidateLimits) -> Vec<Candidate> {
        let (fifty_fifties, frontier, loose) = self.shortlist(analysis, limits);
        self.rank(analysis, &fifty_fifties, &frontier, &loose, limits)
    }

    /// The position's 50/50s, its safest frontier cards (safest first), and its most promising loose cards.
    pub(super) fn shortlist(
        &self,
        analysis: &PositionAnalysis,
        limits: CandidateLimits,
    ) -> (FiftyFifties, Vec<usize>, Vec<usize>) {
        let loose =
            loose_cards(analysis, if self.uses(Technique::LooseCards) { limits.loose_cards } else { 1 });
        let mut fifty_fifties = FiftyFifties::of(analysis, &loose);
        if !self.uses(Technique::FormingFiftyFifties) {
            fifty_fifties =
                FiftyFifties { unavoidable: fifty_fifties.unavoidable, ..FiftyFifties::none(analysis) };
        }
        let mut frontier: Vec<usize> = analysis.frontier().collect();
        frontier.sort_unstable_by(|&a, &b| {
            fifty_fifties.safety(analysis, b).total_cmp(&fifty_fifties.safety(analysis, a)).then(a.cmp(&b))
        });
        // Keeps twice the limit, because `rank` drops the cards that can show only one number.
        frontier.truncate(2 * limits.frontier_cards);
        (fifty_fifties, frontier, loose)
    }

    pub(super) fn rank(
        &self,
        analysis: &PositionAnalysis,
        fifty_fifties: &FiftyFifties,
        frontier: &[usize],
        loose: &[usize],
        limits: CandidateLimits,
    ) -> Vec<Candidate> {
        let mut revealer = Revealer::new(analysis, frontier.iter().chain(loose).copied());
        let mut reveals = Vec::new();
        let mut best_safety = if loose.is_empty() { 0.0 } else { 1.0 - analysis.loose_chance };
        for (cells, most) in [(frontier, limits.frontier_cards), (loose, usize::MAX)] {
            for &cell in cells {
                if reveals.len() < most
                    && fifty_fifties.safety(analysis, cell) >= best_safety * limits.least_safety
                {
                    let reveal = revealer.reveal(cell);
                    if reveal.is_informative() {
                        best_safety = best_safety.max(1.0 - analysis.chances[cell]);
                        reveals.push(reveal);
                    }
                }
            }
        }
        let mut look = FirstLook::new(analysis, fifty_fifties);
        let candidate = |reveal: Reveal| {
            let features = look.features(&reveal);
            let worth =
                if self.uses(Technique::FirstLook) { FITTED.first.log_win_chance(&features) } else { 0.0 };
            Candidate { score: (1.0 - features.get(Feature::Risk)).ln() + worth, reveal, features }
        };
        let mut candidates: Vec<Candidate> = reveals.into_iter().map(candidate).collect();
        candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
        candidates
    }
}

/// The loose cards likeliest to show a useful number: those with few unknown neighbours, ideally ones on the frontier.
fn loose_cards(analysis: &PositionAnalysis, most: usize) -> Vec<usize> {
    let mut on_frontier = vec![0; analysis.cells.count()];
    analysis
        .frontier()
        .flat_map(|cell| analysis.cells.around(cell))
        .for_each(|next| on_frontier[next] += 1_u8);
    let rank = |&cell: &usize| {
        let unknown = analysis.deducer.remainder(cell).unknown.count_ones() as u8;
        // Away from the frontier, skips cards with five or more unknown neighbours: none is as good as a corner.
        (on_frontier[cell] > 0 || unknown < 5).then(|| (2 * unknown - on_frontier[cell], cell))
    };
    let mut ranked: Vec<(u8, usize)> = analysis.loose.iter().filter_map(rank).collect();
    ranked.sort_unstable();
    ranked.into_iter().take(most).map(|(_, cell)| cell).collect()
}

/// Drops a candidate if a safer one is safe whenever it is, since turning the safer one first adds no risk.
pub fn drop_dominated(analysis: &PositionAnalysis, candidates: &mut Vec<Candidate>) {
    let cells: Vec<usize> = candidates.iter().map(|candidate| candidate.reveal.cell).collect();
    candidates.retain(|Candidate { reveal, .. }| {
        !reveal.affected.iter().enumerate().any(|(at, other)| {
            analysis.chances[*other] < analysis.chances[reveal.cell] - 1e-9
                && reveal.outcomes().all(|outcome| outcome.chances[at] == 0.0)
                && cells.contains(other)
        })
    });
}
