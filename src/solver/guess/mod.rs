//! Chooses a card when none is provably safe. Few layouts are searched; with more, the likeliest cards are judged.

pub(super) mod candidates;
mod endgame;
mod first_look;
pub(super) mod judge;
mod merit;
mod reveal;
mod search;
mod second_look;
pub(super) mod sign;
pub(super) mod survey;
#[cfg(test)]
mod tests;
mod toss;

use self::candidates::{Breadth, Candidate};
use self::endgame::Endgame;
use self::judge::Judges;
pub use self::merit::Merit;
use self::sign::Sign;
use self::survey::Survey;
use super::Odds;
use super::deducer::Deducer;
use crate::mines::{Deal, Setup};

/// Up to so many layouts every order of moves is searched, and up to the larger figure the likeliest ones.
const FULL_SEARCH: usize = 600;
const NARROW_SEARCH: usize = 10_000;
const FIRST_MOVES_SEARCHED: usize = 8;
/// A second look is for the best few cards, and only for those that the first puts this close to the best.
const SECOND_LOOKS: usize = 4;
const SECOND_LOOK_MARGIN: f64 = 0.008;
/// A second look counts the whole board again, which would be felt where one count takes more steps than this.
const SECOND_LOOK_WORK: usize = 200_000;

/// Where to begin: a corner is likeliest to be blank, and a promised blank opens more away from the edge.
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
    pub site: usize,
    pub merit: Merit,
    /// The chance to win the game, where every order of moves has been searched.
    pub wins: Option<f64>,
}

/// The parts of the strategy, so that the lab can measure each by leaving it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Technique {
    FirstLook,
    SecondLook,
    LooseCards,
    OutdoneCards,
    FormingTosses,
    UnavoidableTosses,
    SealedPockets,
    FullSearch,
    NarrowSearch,
}

#[derive(Clone, Copy)]
pub struct Strategy<'a> {
    pub judges: &'a Judges,
    pub without: &'a [Technique],
}

impl Strategy<'_> {
    pub fn best() -> Self {
        Self { judges: &judge::FITTED, without: &[] }
    }

    fn uses(&self, technique: Technique) -> bool {
        !self.without.contains(&technique)
    }

    /// The card likeliest to lead to a win. No card may be safe already.
    pub fn guess(&self, deducer: &Deducer, odds: &Odds, bombs: usize) -> Option<Guess> {
        let uncertain = deducer.sites().all().zip(&odds.chances).filter(|(_, chance)| chance.fract() != 0.0);
        let (safest, least_risk) = uncertain.min_by(|a, b| a.1.total_cmp(b.1))?;
        let layouts = odds.ln_layouts.exp().round() as usize;
        let listed = if layouts <= NARROW_SEARCH { layouts } else { Breadth::WIDE.layouts };
        let chosen = Survey::of(deducer.clone(), odds, bombs, listed).and_then(|survey| {
            let guess =
                self.choose(&survey, layouts, odds.work + 40 * survey.sites.count() < SECOND_LOOK_WORK)?;
            let is_safest = survey.chances[guess.site] < least_risk + 1e-9;
            Some(if is_safest { Guess { merit: Merit::Safest, ..guess } } else { guess })
        });
        chosen.or(Some(Guess { site: safest, merit: Merit::Safest, wins: None }))
    }

    fn choose(&self, survey: &Survey, layouts: usize, is_quick_to_count: bool) -> Option<Guess> {
        let searched = |site, wins| Guess { site, merit: Merit::WinsMost, wins };
        let unavoidable = |site| Guess { site, merit: Merit::Unavoidable, wins: None };
        if layouts <= FULL_SEARCH
            && self.uses(Technique::FullSearch)
            && let Some((site, wins)) = Endgame::whole(survey).and_then(|endgame| endgame.search_fully())
        {
            return Some(searched(site, Some(wins)));
        }
        if self.uses(Technique::SealedPockets)
            && let Some(pocket) = Endgame::sealed_pocket(survey, FULL_SEARCH)
        {
            return pocket.search_fully().map(|(site, _)| unavoidable(site));
        }
        let (tosses, frontier, loose) = self.shortlist(survey, Breadth::WIDE);
        if let Some(&site) = tosses.unavoidable.first().filter(|_| self.uses(Technique::UnavoidableTosses)) {
            return Some(unavoidable(site));
        }
        let mut candidates = self.judge(survey, &tosses, &frontier, &loose, Breadth::WIDE);
        if self.uses(Technique::OutdoneCards) {
            candidates::drop_outdone(survey, &mut candidates);
        }
        if layouts <= NARROW_SEARCH && self.uses(Technique::NarrowSearch) {
            let likeliest =
                candidates.iter().take(FIRST_MOVES_SEARCHED).map(|candidate| candidate.reveal.site);
            if let Some(site) = Endgame::whole(survey).and_then(|endgame| endgame.search_narrowly(likeliest))
            {
                return Some(searched(site, None));
            }
        }
        let best = if is_quick_to_count && self.uses(Technique::SecondLook) {
            self.best_at_second_look(survey, &candidates)?
        } else {
            candidates.first()?
        };
        Some(Guess { site: best.reveal.site, merit: Merit::of(best, &candidates, survey), wins: None })
    }

    fn best_at_second_look<'c>(&self, survey: &Survey, candidates: &'c [Candidate]) -> Option<&'c Candidate> {
        let least_score = candidates.first()?.score - SECOND_LOOK_MARGIN;
        let mut rivals: Vec<&Candidate> =
            candidates.iter().filter(|rival| rival.score >= least_score).collect();
        // Cards that score alike are nearly always mirror images.
        rivals.dedup_by(|a, b| (a.score - b.score).abs() < 1e-6);
        if let [only] = rivals[..] {
            return Some(only);
        }
        let scored = rivals.into_iter().take(SECOND_LOOKS).map(|rival| {
            let outlook = self.look_again(survey, rival);
            ((1.0 - outlook.get(Sign::Risk)).ln() + self.judges.second.worth(&outlook), rival)
        });
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, rival)| rival)
    }
}
