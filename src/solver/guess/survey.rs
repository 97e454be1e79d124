//! A position in which no card is safe, counted once for all the questions that choosing a guess asks.

use crate::solver::Odds;
use crate::solver::deducer::{Deducer, Knowledge};
use crate::solver::listing::Listing;
use crate::solver::sites::Sites;

/// Where a card on the frontier is listed.
#[derive(Clone, Copy)]
pub struct Place {
    pub region: u16,
    pub index: u16,
}

/// Unknown cards that hang together, by touching or through the numbers between them.
#[derive(Clone, Copy, Default)]
pub struct Area {
    pub cards: usize,
    pub loose: usize,
}

/// Cards are named by site throughout. A loose card is an unknown one that touches no number.
pub struct Survey {
    /// It knows all that the odds prove, so each unknown card may be either.
    pub deducer: Deducer,
    pub sites: Sites,
    pub bombs: usize,
    pub chances: Vec<f64>,
    pub ln_layouts: f64,
    pub regions: Vec<Listing>,
    pub loose: Vec<usize>,
    pub loose_chance: f64,
    /// The bombs that are left once each region has its fewest.
    pub spare_bombs: usize,
    areas: Vec<Area>,
    places: Vec<Option<Place>>,
    area_of: Vec<Option<u16>>,
}

impl Survey {
    /// `None` where the position is too tangled to count.
    pub fn of(mut deducer: Deducer, odds: &Odds, bombs: usize, most_layouts: usize) -> Option<Self> {
        let sites = odds.exact.then(|| deducer.sites())?;
        let mut chances = vec![0.0; sites.count()];
        for (site, &chance) in sites.all().zip(&odds.chances) {
            chances[site] = chance;
            if deducer.knowledge(site) == Knowledge::Unknown && (chance == 0.0 || chance == 1.0) {
                deducer.learn(site, chance == 1.0, &|_| None);
            }
        }
        deducer.deduce(&|_| None);
        let mut regions = Odds::listings(&deducer, bombs, most_layouts)?;
        let mut places = vec![None; sites.count()];
        for (region, listing) in regions.iter_mut().enumerate() {
            for (index, card) in listing.cards.iter_mut().enumerate() {
                *card = sites.of(*card);
                places[*card] = Some(Place { region: region as u16, index: index as u16 });
            }
        }
        let is_loose =
            |&site: &usize| deducer.knowledge(site) == Knowledge::Unknown && places[site].is_none();
        let loose: Vec<usize> = sites.all().filter(is_loose).collect();
        let fewest: usize = regions.iter().map(|region| region.counts.least).sum();
        let mut survey = Self {
            bombs,
            spare_bombs: bombs - deducer.bombs_found() - fewest,
            loose_chance: loose.first().map_or(1.0, |&site| chances[site]),
            ln_layouts: odds.ln_layouts,
            areas: Vec::new(),
            area_of: vec![None; sites.count()],
            deducer,
            sites,
            chances,
            regions,
            loose,
            places,
        };
        survey.find_areas();
        Some(survey)
    }

    fn find_areas(&mut self) {
        let mut waiting = Vec::new();
        let seeds = self.regions.iter().map(|region| region.cards[0]).chain(self.loose.iter().copied());
        for seed in seeds {
            if self.area_of[seed].is_some() {
                continue;
            }
            let (mut area, name) = (Area::default(), Some(self.areas.len() as u16));
            let mut reach = |site: usize, waiting: &mut Vec<usize>| {
                if self.area_of[site].is_none() {
                    let region =
                        self.places[site].map(|place| &self.regions[usize::from(place.region)].cards[..]);
                    let cards = region.unwrap_or(std::slice::from_ref(&site));
                    cards.iter().for_each(|&card| self.area_of[card] = name);
                    waiting.extend(cards);
                    area.cards += cards.len();
                    area.loose += usize::from(region.is_none());
                }
            };
            reach(seed, &mut waiting);
            while let Some(site) = waiting.pop() {
                self.deducer.unknown_around(site).for_each(|next| reach(next, &mut waiting));
            }
            self.areas.push(area);
        }
    }

    pub fn place(&self, site: usize) -> Option<Place> {
        self.places[site]
    }

    pub fn region_of(&self, site: usize) -> Option<usize> {
        self.places[site].map(|place| place.region.into())
    }

    /// Empty for a card that is known.
    pub fn area(&self, site: usize) -> Area {
        self.area_of[site].map_or_else(Area::default, |area| self.areas[usize::from(area)])
    }

    pub fn share_area(&self, site: usize, other: usize) -> bool {
        self.area_of[site] == self.area_of[other]
    }

    pub fn is_unknown(&self, site: usize) -> bool {
        self.deducer.knowledge(site) == Knowledge::Unknown
    }

    pub fn is_loose(&self, site: usize) -> bool {
        self.is_unknown(site) && self.places[site].is_none()
    }

    pub fn frontier(&self) -> impl Iterator<Item = usize> {
        self.regions.iter().flat_map(|region| region.cards.iter().copied())
    }
}
