//! Reads a guess's signs from the position and from the odds that each of its numbers would leave.

use super::reveal::{Outcome, Reveal};
use super::sign::{Outlook, Sign};
use super::survey::Survey;
use super::toss::Tosses;

/// A chance over this is a bomb, but for rounding.
const CERTAIN: f64 = 1.0 - 1e-9;
/// Signs stop growing at about Expert's size, which is the largest that the judge has seen.
const MOST_CARDS: usize = 480;

fn size(cards: usize) -> f64 {
    ((1 + cards.min(MOST_CARDS)) as f32).ln().into()
}

pub struct FirstLook<'a> {
    survey: &'a Survey,
    tosses: &'a Tosses,
    /// The frontier.
    safest_first: Vec<usize>,
    position: Outlook,
    exposures: Vec<f64>,
    /// The chances by site, with one outcome's written over them.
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
    pub fn new(survey: &'a Survey, tosses: &'a Tosses) -> Self {
        let mut safest_first: Vec<usize> = survey.frontier().collect();
        safest_first.sort_unstable_by(|&a, &b| survey.chances[a].total_cmp(&survey.chances[b]));

        let (mut position, unknown) = (Outlook::BLANK, survey.deducer.unknown());
        let loose_risk = survey.loose_chance.min(0.6);
        position.add(Sign::UnknownCards, size(unknown));
        position.add(Sign::KnownCards, size(survey.sites.grid.cards() - unknown));
        position.add(Sign::LooseCards, size(survey.loose.len()));
        position.add(Sign::Layouts, survey.ln_layouts.clamp(1.0, 250.0).ln());
        position.add(Sign::LooseRisk, loose_risk);
        position.add(
            Sign::LeastRisk,
            safest_first.first().map_or(1.0, |&site| survey.chances[site]).min(loose_risk),
        );

        let is_exposed =
            |&&site: &&usize| survey.deducer.unknown_around(site).any(|next| survey.is_loose(next));
        let exposure = |cards: &[usize]| cards.iter().filter(is_exposed).count() as f64 / cards.len() as f64;
        let exposures = survey.regions.iter().map(|region| exposure(&region.cards)).collect();
        Self { survey, tosses, safest_first, position, exposures, chances: survey.chances.clone() }
    }

    pub fn outlook(&mut self, reveal: &Reveal) -> Outlook {
        let (survey, site) = (self.survey, reveal.site);
        let mut outlook = self.position;
        self.describe_card(site, &mut outlook);

        let is_untouched =
            |&&other: &&usize| survey.region_of(other).is_some_and(|region| !reveal.regions.contains(region));
        let mut elsewhere = [0.5; 2];
        for (risk, &other) in elsewhere.iter_mut().zip(self.safest_first.iter().filter(is_untouched)) {
            *risk = survey.chances[other].min(0.5);
        }
        let covers_area =
            reveal.affected.len() + usize::from(survey.is_loose(site)) == survey.area(site).cards;
        let before = self.doubt_and_evens(reveal);
        self.chances[site] = 0.0;
        for outcome in reveal.outcomes() {
            reveal
                .affected
                .iter()
                .zip(outcome.chances)
                .for_each(|(&card, &chance)| self.chances[card] = chance);
            let (found, after) = (self.findings(reveal, &outcome, elsewhere), self.doubt_and_evens(reveal));
            let is_cleared = covers_area && found.open == 0;
            let mut add = |sign, value: f64| outlook.add(sign, outcome.likelihood * value);
            add(Sign::Decisive, survey.deducer.unknown_around(site).all(|next| !self.is_open(next)).into());
            add(Sign::Surprise, -f64::from((outcome.likelihood as f32).max(f32::MIN_POSITIVE).ln()));
            add(Sign::SafeFound, size(found.safe.min(40)));
            add(Sign::BombsFound, found.bombs.min(4) as f64);
            add(Sign::DeadEnds, (found.safe - found.leads).min(3) as f64);
            add(Sign::AnyLead, (found.leads >= 1).into());
            add(Sign::ThreeLeads, (found.leads >= 3).into());
            add(Sign::Cascade, 1.0 - found.no_cascade);
            add(Sign::AreaCleared, is_cleared.into());
            add(Sign::Doubt, (after.0 - before.0).max(-6.0));
            add(Sign::Evens, (after.1 - before.1).clamp(-6.0, 6.0));
            let [least, second] = found.lowest_risks;
            if found.leads == 1 {
                add(Sign::OneLeadRisk, least);
            } else if found.leads == 0 && !is_cleared {
                add(Sign::StuckRisk, least);
                add(Sign::StuckRiskRoot, least.sqrt());
                add(Sign::StuckSecondRisk, second);
            }
        }
        reveal.affected.iter().for_each(|&card| self.chances[card] = survey.chances[card]);
        self.chances[site] = survey.chances[site];
        outlook
    }

    fn describe_card(&self, site: usize, outlook: &mut Outlook) {
        let (survey, grid, stride) = (self.survey, self.survey.sites.grid, self.survey.sites.stride);
        let (risk, area) = (survey.chances[site], survey.area(site));
        let safest_here = self.safest_first.iter().find(|&&other| survey.share_area(site, other));
        let loose_here = if area.loose > 0 { survey.loose_chance } else { 1.0 };
        outlook.add(Sign::Risk, risk);
        outlook.add(
            Sign::ExtraRisk,
            risk - safest_here.map_or(risk, |&other| survey.chances[other]).min(loose_here),
        );
        let around = || survey.deducer.unknown_around(site);
        outlook.add(Sign::Neighbours, around().count() as f64);
        outlook.add(Sign::LooseNeighbours, around().filter(|&next| survey.is_loose(next)).count() as f64);
        let nearby = (0..5).flat_map(|row| (site + row * stride - 2 * stride - 2..).take(5));
        outlook.add(Sign::UnknownNearby, nearby.filter(|&next| survey.is_unknown(next)).count() as f64);
        let (row, col) = grid.row_col(survey.sites.card(site));
        let (down, across) = (row.min(grid.rows() - 1 - row), col.min(grid.cols() - 1 - col));
        outlook.add(Sign::FromEdge, down.min(across).min(4) as f64);
        outlook.add(Sign::FromCorner, down.max(across).min(5) as f64);
        outlook.add(Sign::AreaCards, size(area.cards));
        outlook.add(Sign::AreaLooseCards, size(area.loose));
        outlook.add(Sign::Exposure, survey.region_of(site).map_or(0.0, |region| self.exposures[region]));
        outlook.add(Sign::InToss, self.tosses.within[site] / (1.0 - risk));
        outlook.add(Sign::WithToss, self.tosses.with_bomb[site] / (1.0 - risk));
    }

    /// Whether a card may still be either.
    fn is_open(&self, site: usize) -> bool {
        self.chances[site] > 0.0 && self.chances[site] < CERTAIN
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
        for &card in reveal.affected.iter().filter(|&&card| card != reveal.site) {
            if self.is_open(card) {
                found.open += 1;
                found.note_risk(self.chances[card]);
            } else if self.chances[card] > 0.0 {
                found.bombs += 1;
            } else {
                let around = self.survey.deducer.unknown_around(card).filter(|&next| self.is_open(next));
                let blank: f64 = around.map(|next| 1.0 - self.chances[next]).product();
                found.safe += 1;
                if blank < 1.0 {
                    found.leads += 1;
                    found.no_cascade *= 1.0 - blank;
                }
            }
        }
        // The loose cards are many, so they stand for both risks, or for plenty of leads.
        (0..2).for_each(|_| found.note_risk(outcome.loose_chance));
        if outcome.loose_chance == 0.0 {
            (found.safe, found.leads, found.no_cascade) = (found.safe + 3, found.leads + 3, 0.0);
        }
        found
    }
}
