//! Picks the cards that are worth a look, and ranks them by a first one.

use super::analysis::PositionAnalysis;
use super::feature::{Feature, FeatureVector};
use super::fifty_fifty::FiftyFifties;
use super::first_look::FirstLook;
use super::reveal::{Reveal, Revealer};
use super::{Strategy, Technique};

/// How much of a position is looked at.
#[derive(Clone, Copy, Debug)]
pub struct Breadth {
    frontier_cards: usize,
    loose_cards: usize,
    /// The least safety that is looked at, as a share of the best.
    least_safety: f64,
    /// The most layouts of one region that are listed.
    pub layouts: usize,
}

impl Breadth {
    pub const WIDE: Self = Self { frontier_cards: 16, loose_cards: 18, least_safety: 0.8, layouts: 512 };
    /// For the positions one move on, which are many.
    pub const NARROW: Self = Self { frontier_cards: 4, loose_cards: 2, least_safety: 0.9, layouts: 192 };
}

pub struct Candidate {
    pub reveal: Reveal,
    pub features: FeatureVector,
    /// The logarithm of the chance to win with it, plus a constant of the position's.
    pub score: f64,
}

impl Strategy<'_> {
    /// The best first. Cards that teach nothing are left out.
    pub fn candidates(&self, analysis: &PositionAnalysis, breadth: Breadth) -> Vec<Candidate> {
        let (fifty_fifties, frontier, loose) = self.shortlist(analysis, breadth);
        self.rank(analysis, &fifty_fifties, &frontier, &loose, breadth)
    }

    /// The frontier, safest first, and a few loose cards.
    pub(super) fn shortlist(
        &self,
        analysis: &PositionAnalysis,
        breadth: Breadth,
    ) -> (FiftyFifties, Vec<usize>, Vec<usize>) {
        let loose =
            loose_cards(analysis, if self.uses(Technique::LooseCards) { breadth.loose_cards } else { 1 });
        let mut fifty_fifties = FiftyFifties::of(analysis, &loose);
        if !self.uses(Technique::FormingFiftyFifties) {
            fifty_fifties =
                FiftyFifties { unavoidable: fifty_fifties.unavoidable, ..FiftyFifties::none(analysis) };
        }
        let mut frontier: Vec<usize> = analysis.frontier().collect();
        frontier.sort_unstable_by(|&a, &b| {
            fifty_fifties.safety(analysis, b).total_cmp(&fifty_fifties.safety(analysis, a)).then(a.cmp(&b))
        });
        // Some will turn out to teach nothing, and do not count.
        frontier.truncate(2 * breadth.frontier_cards);
        (fifty_fifties, frontier, loose)
    }

    pub(super) fn rank(
        &self,
        analysis: &PositionAnalysis,
        fifty_fifties: &FiftyFifties,
        frontier: &[usize],
        loose: &[usize],
        breadth: Breadth,
    ) -> Vec<Candidate> {
        let mut revealer = Revealer::new(analysis, frontier.iter().chain(loose).copied());
        let mut reveals = Vec::new();
        let mut best_safety = if loose.is_empty() { 0.0 } else { 1.0 - analysis.loose_chance };
        for (cells, most) in [(frontier, breadth.frontier_cards), (loose, usize::MAX)] {
            for &cell in cells {
                if reveals.len() < most
                    && fifty_fifties.safety(analysis, cell) >= best_safety * breadth.least_safety
                {
                    let reveal = revealer.reveal(cell);
                    if reveal.teaches() {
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
                if self.uses(Technique::FirstLook) { self.networks.first.worth(&features) } else { 0.0 };
            Candidate { score: (1.0 - features.get(Feature::Risk)).ln() + worth, reveal, features }
        };
        let mut candidates: Vec<Candidate> = reveals.into_iter().map(candidate).collect();
        candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
        candidates
    }
}

/// Those likeliest to show something useful: the fewer unknown neighbours the better, and best if numbers touch them.
fn loose_cards(analysis: &PositionAnalysis, most: usize) -> Vec<usize> {
    let mut on_frontier = vec![0; analysis.cells.count()];
    analysis
        .frontier()
        .flat_map(|cell| analysis.cells.around(cell))
        .for_each(|next| on_frontier[next] += 1_u8);
    let rank = |&cell: &usize| {
        let unknown = analysis.deducer.remainder(cell).unknown.count_ones() as u8;
        // The cards along an open edge are all alike, and none of them is as good as a corner.
        (on_frontier[cell] > 0 || unknown < 5).then(|| (2 * unknown - on_frontier[cell], cell))
    };
    let mut ranked: Vec<(u8, usize)> = analysis.loose.iter().filter_map(rank).collect();
    ranked.sort_unstable();
    ranked.into_iter().take(most).map(|(_, cell)| cell).collect()
}

/// Drops each card that is safe only when a safer candidate is too. Turning that one first costs nothing.
pub fn drop_outdone(analysis: &PositionAnalysis, candidates: &mut Vec<Candidate>) {
    let cells: Vec<usize> = candidates.iter().map(|candidate| candidate.reveal.cell).collect();
    candidates.retain(|Candidate { reveal, .. }| {
        !reveal.affected.iter().enumerate().any(|(at, other)| {
            analysis.chances[*other] < analysis.chances[reveal.cell] - 1e-9
                && reveal.outcomes().all(|outcome| outcome.chances[at] == 0.0)
                && cells.contains(other)
        })
    });
}
