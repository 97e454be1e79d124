//! Coin tosses: cards that hold their bombs in one of two ways, which no other card can ever tell apart. Each costs
//! half of the games that reach it, so a guess is worth more if it makes one less likely.

use super::survey::Survey;
use crate::solver::clue::{Clue, Few};
use crate::solver::deducer::Knowledge;

/// A toss that needs more bombs than this on loose cards is too unlikely to matter.
const MOST_LOOSE_BOMBS: usize = 4;
const LEAST_CHANCE: f64 = 1e-4;
const LONGEST_CHAIN: usize = 16;

/// The tosses that may be forming, by site.
pub struct Tosses {
    /// The chance that a card is the bomb of a toss.
    pub within: Vec<f64>,
    /// How tosses go with a bomb on a card: the covariance of the two.
    pub with_bomb: Vec<f64>,
    /// Cards that are a bomb only as part of a toss. Turning one loses nothing that was not lost already.
    pub unavoidable: Vec<usize>,
}

/// A toss's two ways to hold its bombs, and the cards that could tell them apart unless they are bombs.
struct Shape<'a> {
    heads: &'a [usize],
    tails: &'a [usize],
    onlookers: &'a [usize],
}

impl Tosses {
    pub fn none(survey: &Survey) -> Self {
        let zeros = vec![0.0; survey.sites.count()];
        Self { within: zeros.clone(), with_bomb: zeros, unavoidable: Vec::new() }
    }

    /// A card's chance of being safe, plus the games that its bomb would have lost to a toss anyway.
    pub fn safety(&self, survey: &Survey, site: usize) -> f64 {
        1.0 - survey.chances[site] + (self.within[site] + self.with_bomb[site]) / 2.0
    }

    /// Only the frontier and these loose cards get their figures.
    pub fn of(survey: &Survey, loose: &[usize]) -> Self {
        let mut tosses = Self { unavoidable: chain(survey), ..Self::none(survey) };
        let down = survey.sites.stride;
        // A shape is found from its top left card, which is at most two before any card that it involves.
        let mut may_begin = vec![false; survey.sites.count()];
        for site in survey.frontier().chain(loose.iter().copied()) {
            (0..4).for_each(|row| may_begin[site + row * down - 2 * down - 2..][..4].fill(true));
        }
        for site in survey.frontier().chain(survey.loose.iter().copied()).filter(|&site| may_begin[site]) {
            for (along, across) in [(1, down), (down, 1)] {
                if survey.is_unknown(site + along) {
                    let (before, after) = (site - along, site + 2 * along);
                    let onlookers =
                        [before - across, before, before + across, after - across, after, after + across];
                    tosses.weigh(
                        survey,
                        &Shape { heads: &[site], tails: &[site + along], onlookers: &onlookers },
                    );
                }
            }
            let (heads, tails) = ([site, site + down + 1], [site + 1, site + down]);
            if heads.iter().chain(&tails).all(|&card| survey.is_unknown(card)) {
                let onlookers = [site - down - 1, site - down + 2, site + 2 * down - 1, site + 2 * down + 2];
                tosses.weigh(survey, &Shape { heads: &heads, tails: &tails, onlookers: &onlookers });
            }
        }
        tosses
    }

    #[inline]
    fn weigh(&mut self, survey: &Survey, shape: &Shape) {
        let can_tell =
            |&site: &usize| matches!(survey.deducer.knowledge(site), Knowledge::Open | Knowledge::Safe);
        let loose = |sites: &[usize]| sites.iter().filter(|&&site| survey.is_loose(site)).count();
        if !shape.onlookers.iter().any(can_tell)
            && loose(shape.heads) + loose(shape.onlookers) <= MOST_LOOSE_BOMBS
        {
            self.weigh_possible(survey, shape);
        }
    }

    /// Tails mirrors heads, so only heads is counted. Regions are taken to be independent.
    fn weigh_possible(&mut self, survey: &Survey, shape: &Shape) {
        let unknown_onlookers = shape.onlookers.iter().filter(|&&site| survey.is_unknown(site));
        let bombs = shape.heads.iter().chain(unknown_onlookers.clone()).map(|&site| (site, true));
        let wanted = bombs.chain(shape.tails.iter().map(|&site| (site, false)));
        let (mut heads, mut regions) = (1.0, Few::default());
        let mut loose_cards = survey.loose.len() as f64;
        let mut loose_left =
            [1.0 - survey.loose_chance, survey.loose_chance].map(|share| share * loose_cards);
        for (site, is_bomb) in wanted.clone() {
            match survey.region_of(site) {
                Some(region) if regions.contains(region) => {}
                Some(region) => regions.push(region),
                None => {
                    heads *= loose_left[usize::from(is_bomb)].max(0.0) / loose_cards;
                    loose_left[usize::from(is_bomb)] -= 1.0;
                    loose_cards -= 1.0;
                }
            }
        }
        let fitting = |region: usize| {
            let places = wanted.clone().filter_map(move |(site, is_bomb)| {
                survey
                    .place(site)
                    .filter(|place| usize::from(place.region) == region)
                    .map(|place| (place, is_bomb))
            });
            survey.regions[region].blocks().map(move |(block, bombs)| {
                let fits = places.clone().fold(block.layouts, |fits, (place, is_bomb)| {
                    fits & if is_bomb {
                        bombs[usize::from(place.index)]
                    } else {
                        !bombs[usize::from(place.index)]
                    }
                });
                (block.chance, fits, bombs)
            })
        };
        let mut shares = [0.0; 8];
        for (share, region) in shares.iter_mut().zip(regions.iter()) {
            *share = fitting(region).map(|(chance, fits, _)| chance * f64::from(fits.count_ones())).sum();
            heads *= *share;
        }
        if heads < LEAST_CHANCE {
            return;
        }

        let members = shape.heads.iter().chain(shape.tails).copied();
        let mut before = [0.0; 4];
        before.iter_mut().zip(members.clone()).for_each(|(before, site)| *before = self.with_bomb[site]);
        for (share, region) in shares.iter().zip(regions.iter()) {
            let cards = &survey.regions[region].cards;
            cards.iter().for_each(|&site| self.with_bomb[site] -= 2.0 * heads * survey.chances[site]);
            for (chance, fits, bombs) in fitting(region).filter(|&(_, fits, _)| fits != 0) {
                let each = 2.0 * heads / share * chance;
                for (&site, bombs) in cards.iter().zip(bombs) {
                    self.with_bomb[site] += each * f64::from((bombs & fits).count_ones());
                }
            }
        }
        for &site in unknown_onlookers.filter(|&&site| survey.is_loose(site)) {
            self.with_bomb[site] += 2.0 * heads * (1.0 - survey.chances[site]);
        }
        let is_exact = regions.len() == 1
            && regions.iter().all(|region| survey.regions[region].is_whole)
            && loose_cards == survey.loose.len() as f64;
        for (before, site) in before.into_iter().zip(members) {
            self.with_bomb[site] = before + heads * (1.0 - 2.0 * survey.chances[site]);
            self.within[site] += heads;
            if is_exact && heads > survey.chances[site] - 1e-9 && !self.unavoidable.contains(&site) {
                self.unavoidable.push(site);
            }
        }
    }
}

/// A toss that is certain already: a chain of numbers that each have one bomb on two cards.
fn chain(survey: &Survey) -> Vec<usize> {
    let (grid, sites, clues) = (survey.sites.grid, survey.sites, survey.deducer.clues());
    let chance = |card: usize| survey.chances[sites.of(card)];
    let either_or: Vec<&Clue> =
        clues.iter().filter(|clue| clue.cards.len() == 2 && clue.bombs == 1).collect();
    let firsts = either_or.iter().filter_map(|clue| clue.cards.iter().next());
    let found = firsts.filter(|&card| (chance(card) - 0.5).abs() < 1e-9).find_map(|first| {
        // Each card with +1 if it is a bomb along with the first, and -1 if it is one otherwise.
        let mut chain = vec![(first, 1)];
        let mut visited = 0;
        while let Some(&(card, side)) = chain.get(visited).filter(|_| visited < LONGEST_CHAIN) {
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
            onlookers.all(|next| cards.contains(&next) || chance(next) == 1.0 || difference(next) == 0);
        (hidden && chain.iter().map(|&(_, side)| side).sum::<i32>() == 0).then_some(cards)
    });
    found.into_iter().flatten().map(|card| sites.of(card)).collect()
}
