//! Looks one move further for the best few guesses: sets up the position after each number, and judges its moves.

use super::Strategy;
use super::candidates::{Breadth, Candidate};
use super::reveal::Outcome;
use super::sign::{Outlook, Sign};
use super::survey::Survey;
use super::toss::Tosses;
use crate::solver::Odds;
use crate::solver::deducer::Knowledge;

/// Numbers that are rarer are taken to be like the rest.
const LEAST_LIKELIHOOD: f64 = 0.02;
/// With more safe cards than this, play all but surely goes on.
const MOST_SAFE_CARDS: usize = 4;

impl Strategy<'_> {
    pub(in crate::solver) fn look_again(&self, survey: &Survey, candidate: &Candidate) -> Outlook {
        let (reveal, mut outlook) = (&candidate.reveal, candidate.outlook);
        let common = || reveal.outcomes().filter(|outcome| outcome.likelihood >= LEAST_LIKELIHOOD);
        let all: f64 = common().map(|outcome| outcome.likelihood).sum();
        for outcome in common() {
            let chances = reveal.affected.iter().zip(outcome.chances);
            let safe = chances.filter(|&(&card, &chance)| card != reveal.site && chance == 0.0);
            let mut safe: Vec<usize> = safe.map(|(&card, _)| card).collect();
            if safe.len() <= MOST_SAFE_CARDS
                && let Some(after) = suppose(survey, reveal.site, &outcome, &mut safe)
            {
                self.describe_next(&after, &safe, |sign, value| {
                    outlook.add(sign, value * outcome.likelihood / all)
                });
            }
        }
        outlook
    }

    fn describe_next(&self, after: &Survey, safe: &[usize], mut add: impl FnMut(Sign, f64)) {
        let leads = if safe.is_empty() {
            Vec::new()
        } else {
            self.judge(after, &Tosses::none(after), safe, &[], Breadth::NARROW)
        };
        if leads.is_empty() {
            let Some(best) = self.candidates(after, Breadth::NARROW).into_iter().next() else { return };
            add(Sign::ThenGuess, 1.0);
            add(Sign::ThenGuessRisk, best.outlook.get(Sign::Risk));
            add(Sign::ThenGuessToss, best.outlook.toss_relief());
            add(Sign::ThenGuessNoLead, 1.0 - best.outlook.get(Sign::AnyLead));
            add(Sign::ThenGuessNoCascade, 1.0 - best.outlook.get(Sign::Cascade));
            add(Sign::ThenGuessStuckRisk, best.outlook.get(Sign::StuckRisk));
        } else {
            let each = |sign| leads.iter().map(move |lead| lead.outlook.get(sign));
            add(Sign::ThenLeadsNoLead, each(Sign::AnyLead).map(|chance| 1.0 - chance).product());
            add(Sign::ThenLeadsNoCascade, each(Sign::Cascade).map(|chance| 1.0 - chance).product());
            add(Sign::ThenLeadsSafeFound, each(Sign::SafeFound).sum::<f64>().min(3.0));
            add(Sign::ThenLeadsLoose, each(Sign::LooseNeighbours).sum::<f64>().min(8.0));
            add(Sign::ThenLeadsStuckRisk, each(Sign::StuckRisk).fold(1.0, f64::min));
        }
    }
}

/// The position once `site` shows this number. A card may only have seemed safe in a sample, and is then dropped.
fn suppose(survey: &Survey, site: usize, outcome: &Outcome, safe: &mut Vec<usize>) -> Option<Survey> {
    let mut deducer = survey.deducer.clone();
    let bombs_around = survey.sites.around(site).map(|next| deducer.knowledge(next) == Knowledge::Bomb);
    deducer
        .open(site, (outcome.bombs_near + bombs_around.into_iter().filter(|&is_bomb| is_bomb).count()) as u8);
    deducer.deduce(&|_| None);
    let odds = Odds::of(&deducer, survey.bombs).ok()?;
    safe.retain(|&card| odds.chances[survey.sites.card(card)] == 0.0);
    Survey::of(deducer, &odds, survey.bombs, Breadth::NARROW.layouts)
}
