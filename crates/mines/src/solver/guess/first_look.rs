//! Reads a guess's features from the position and from the odds that each of its numbers would leave.

use super::analysis::PositionAnalysis;
use super::feature::{Feature, FeatureVector};
use super::fifty_fifty::FiftyFifties;
use super::reveal::{Outcome, Reveal};

/// A chance above this counts as a certain bomb, to allow for rounding errors.
const CERTAIN: f64 = 1.0 - 1e-9;
/// Card counts are capped at Expert's size, the largest board that the networks were fitted to.
const MOST_CARDS: usize = 480;

fn size(cards: usize) -> f64 {
    ((1 + cards.min(MOST_CARDS)) as f32).ln().into()
}

pub struct FirstLook<'a> {
    analysis: &'a PositionAnalysis,
    fifty_fifties: &'a FiftyFifties,
    /// The frontier's cells.
    safest_first: Vec<usize>,
    position: FeatureVector,
    exposures: Vec<f64>,
    /// Each cell's chance of a bomb. `features` overwrites it with each outcome's chances, and then restores it.
    chances: Vec<f64>,
}

/// What one number would prove.
struct Findings {
    safe: usize,
    bombs: usize,
    leads: usize,
    open: usize,
    no_cascade: f64,
    lowest_risks: [f64; 2],
}

impl Findings {
    fn note_risk(&mut self, risk: f64) {
        let [least, second] = self.lowest_risks;
        self.lowest_risks = [risk.min(least), risk.max(least).min(second)];
    }
}

impl<'a> FirstLook<'a> {
    pub fn new(analysis: &'a PositionAnalysis, fifty_fifties: &'a FiftyFifties) -> Self {
        let mut safest_first: Vec<usize> = analysis.frontier().collect();
        safest_first.sort_unstable_by(|&a, &b| analysis.chances[a].total_cmp(&analysis.chances[b]));

        let (mut position, unknown) = (FeatureVector::BLANK, analysis.deducer.unknown());
        let loose_risk = analysis.loose_chance.min(0.6);
        position.add(Feature::UnknownCards, size(unknown));
        position.add(Feature::KnownCards, size(analysis.cells.grid.cards() - unknown));
        position.add(Feature::LooseCards, size(analysis.loose.len()));
        position.add(Feature::Layouts, analysis.ln_layouts.clamp(1.0, 250.0).ln());
        position.add(Feature::LooseRisk, loose_risk);
        position.add(
            Feature::LeastRisk,
            safest_first.first().map_or(1.0, |&cell| analysis.chances[cell]).min(loose_risk),
        );

        let is_exposed =
            |&&cell: &&usize| analysis.deducer.unknown_around(cell).any(|next| analysis.is_loose(next));
        let exposure = |cards: &[usize]| cards.iter().filter(is_exposed).count() as f64 / cards.len() as f64;
        let exposures = analysis.regions.iter().map(|region| exposure(&region.cards)).collect();
        Self { analysis, fifty_fifties, safest_first, position, exposures, chances: analysis.chances.clone() }
    }

    pub fn features(&mut self, reveal: &Reveal) -> FeatureVector {
        let (analysis, cell) = (self.analysis, reveal.cell);
        let mut features = self.position;
        self.describe_card(cell, &mut features);

        let is_untouched = |&&other: &&usize| {
            analysis.region_of(other).is_some_and(|region| !reveal.regions.contains(region))
        };
        let mut elsewhere = [0.5; 2];
        for (risk, &other) in elsewhere.iter_mut().zip(self.safest_first.iter().filter(is_untouched)) {
            *risk = analysis.chances[other].min(0.5);
        }
        let covers_area =
            reveal.affected.len() + usize::from(analysis.is_loose(cell)) == analysis.area(cell).cards;
        let before = self.doubt_and_evens(reveal);
        self.chances[cell] = 0.0;
        for outcome in reveal.outcomes() {
            reveal
                .affected
                .iter()
                .zip(outcome.chances)
                .for_each(|(&card, &chance)| self.chances[card] = chance);
            let (found, after) = (self.findings(reveal, &outcome, elsewhere), self.doubt_and_evens(reveal));
            let is_cleared = covers_area && found.open == 0;
            let mut add = |feature, value: f64| features.add(feature, outcome.likelihood * value);
            add(
                Feature::Decisive,
                analysis.deducer.unknown_around(cell).all(|next| !self.is_undecided(next)).into(),
            );
            add(Feature::Entropy, -f64::from((outcome.likelihood as f32).max(f32::MIN_POSITIVE).ln()));
            add(Feature::SafeFound, size(found.safe.min(40)));
            add(Feature::BombsFound, found.bombs.min(4) as f64);
            add(Feature::DeadEnds, (found.safe - found.leads).min(3) as f64);
            add(Feature::AnyLead, (found.leads >= 1).into());
            add(Feature::ThreeLeads, (found.leads >= 3).into());
            add(Feature::Cascade, 1.0 - found.no_cascade);
            add(Feature::AreaCleared, is_cleared.into());
            add(Feature::VarianceChange, (after.0 - before.0).max(-6.0));
            add(Feature::EvenOddsChange, (after.1 - before.1).clamp(-6.0, 6.0));
            let [least, second] = found.lowest_risks;
            if found.leads == 1 {
                add(Feature::OneLeadRisk, least);
            } else if found.leads == 0 && !is_cleared {
                add(Feature::StuckRisk, least);
                add(Feature::StuckRiskRoot, least.sqrt());
                add(Feature::StuckSecondRisk, second);
            }
        }
        reveal.affected.iter().for_each(|&card| self.chances[card] = analysis.chances[card]);
        self.chances[cell] = analysis.chances[cell];
        features
    }

    fn describe_card(&self, cell: usize, features: &mut FeatureVector) {
        let (analysis, grid, stride) = (self.analysis, self.analysis.cells.grid, self.analysis.cells.stride);
        let (risk, area) = (analysis.chances[cell], analysis.area(cell));
        let safest_here = self.safest_first.iter().find(|&&other| analysis.share_area(cell, other));
        let loose_here = if area.loose > 0 { analysis.loose_chance } else { 1.0 };
        features.add(Feature::Risk, risk);
        features.add(
            Feature::ExtraRisk,
            risk - safest_here.map_or(risk, |&other| analysis.chances[other]).min(loose_here),
        );
        let around = || analysis.deducer.unknown_around(cell);
        features.add(Feature::Neighbours, around().count() as f64);
        features
            .add(Feature::LooseNeighbours, around().filter(|&next| analysis.is_loose(next)).count() as f64);
        let nearby = (0..5).flat_map(|row| (cell + row * stride - 2 * stride - 2..).take(5));
        features.add(Feature::UnknownNearby, nearby.filter(|&next| analysis.is_unknown(next)).count() as f64);
        let (row, col) = grid.row_col(analysis.cells.card(cell));
        let (down, across) = (row.min(grid.rows() - 1 - row), col.min(grid.cols() - 1 - col));
        features.add(Feature::FromEdge, down.min(across).min(4) as f64);
        features.add(Feature::FromCorner, down.max(across).min(5) as f64);
        features.add(Feature::AreaCards, size(area.cards));
        features.add(Feature::AreaLooseCards, size(area.loose));
        features
            .add(Feature::Exposure, analysis.region_of(cell).map_or(0.0, |region| self.exposures[region]));
        features.add(Feature::InFiftyFifty, self.fifty_fifties.within[cell] / (1.0 - risk));
        features.add(Feature::WithFiftyFifty, self.fifty_fifties.with_bomb[cell] / (1.0 - risk));
    }

    /// Whether a card is still undecided in the current outcome. This does not mean face up.
    fn is_undecided(&self, cell: usize) -> bool {
        self.chances[cell] > 0.0 && self.chances[cell] < CERTAIN
    }

    fn doubt_and_evens(&self, reveal: &Reveal) -> (f64, f64) {
        reveal.affected.iter().map(|&card| self.chances[card]).fold((0.0, 0.0), |(doubt, evens), chance| {
            (doubt + chance * (1.0 - chance), evens + f64::from((chance - 0.5).abs() < 1e-6))
        })
    }

    /// `elsewhere` are the two lowest risks in the regions that the card does not touch.
    fn findings(&self, reveal: &Reveal, outcome: &Outcome, elsewhere: [f64; 2]) -> Findings {
        let mut found =
            Findings { safe: 0, bombs: 0, leads: 0, open: 0, no_cascade: 1.0, lowest_risks: elsewhere };
        for &card in reveal.affected.iter().filter(|&&card| card != reveal.cell) {
            if self.is_undecided(card) {
                found.open += 1;
                found.note_risk(self.chances[card]);
            } else if self.chances[card] > 0.0 {
                found.bombs += 1;
            } else {
                let around =
                    self.analysis.deducer.unknown_around(card).filter(|&next| self.is_undecided(next));
                let blank: f64 = around.map(|next| 1.0 - self.chances[next]).product();
                found.safe += 1;
                if blank < 1.0 {
                    found.leads += 1;
                    found.no_cascade *= 1.0 - blank;
                }
            }
        }
        // Loose cards are usually many, so their risk counts twice, and if they are safe they count as three leads.
        (0..2).for_each(|_| found.note_risk(outcome.loose_chance));
        if outcome.loose_chance == 0.0 {
            (found.safe, found.leads, found.no_cascade) = (found.safe + 3, found.leads + 3, 0.0);
        }
        found
    }
}
