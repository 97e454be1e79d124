//! The odds, layouts and areas of a position with no safe card, computed once and shared by every guessing technique.

use crate::solver::Odds;
use crate::solver::deduce::deducer::{Deducer, Knowledge};
use crate::solver::deduce::padded_grid::PaddedGrid;
use crate::solver::odds::listing::Listing;

/// A frontier card's region, and its index in that region's `cards`.
#[derive(Clone, Copy)]
pub struct FrontierIndex {
    pub region: u16,
    pub index: u16,
}

/// The size of an area: a set of unknown cards connected by being neighbours or by sharing a number.
#[derive(Clone, Copy, Default)]
pub struct Area {
    pub cards: usize,
    pub loose: usize,
}

/// Cards are identified by their [`PaddedGrid`] cell throughout. A loose card is an unknown one that touches no number.
pub struct PositionAnalysis {
    /// Includes everything that the odds prove, so any card that it leaves unknown could be a bomb or safe.
    pub deducer: Deducer,
    pub cells: PaddedGrid,
    pub bombs: usize,
    pub chances: Vec<f64>,
    pub ln_layouts: f64,
    pub regions: Vec<Listing>,
    pub loose: Vec<usize>,
    pub loose_chance: f64,
    /// The unknown bombs that are left after each region takes its minimum.
    pub spare_bombs: usize,
    areas: Vec<Area>,
    places: Vec<Option<FrontierIndex>>,
    area_of: Vec<Option<u16>>,
}

impl PositionAnalysis {
    /// `None` if the position is too complex to count exactly.
    pub fn of(mut deducer: Deducer, odds: &Odds, bombs: usize, most_layouts: usize) -> Option<Self> {
        let cells = odds.exact.then(|| deducer.cells())?;
        let mut chances = vec![0.0; cells.count()];
        for (cell, &chance) in cells.all().zip(&odds.chances) {
            chances[cell] = chance;
            if deducer.knowledge(cell) == Knowledge::Unknown && (chance == 0.0 || chance == 1.0) {
                deducer.learn(cell, chance == 1.0, &|_| None);
            }
        }
        deducer.deduce(&|_| None);
        let mut regions = Odds::listings(&deducer, bombs, most_layouts)?;
        let mut places = vec![None; cells.count()];
        for (region, listing) in regions.iter_mut().enumerate() {
            for (index, card) in listing.cards.iter_mut().enumerate() {
                *card = cells.of(*card);
                places[*card] = Some(FrontierIndex { region: region as u16, index: index as u16 });
            }
        }
        let is_loose =
            |&cell: &usize| deducer.knowledge(cell) == Knowledge::Unknown && places[cell].is_none();
        let loose: Vec<usize> = cells.all().filter(is_loose).collect();
        let fewest: usize = regions.iter().map(|region| region.counts.least).sum();
        let mut analysis = Self {
            bombs,
            spare_bombs: bombs - deducer.bombs_found() - fewest,
            loose_chance: loose.first().map_or(1.0, |&cell| chances[cell]),
            ln_layouts: odds.ln_layouts,
            areas: Vec::new(),
            area_of: vec![None; cells.count()],
            deducer,
            cells,
            chances,
            regions,
            loose,
            places,
        };
        analysis.find_areas();
        Some(analysis)
    }

    fn find_areas(&mut self) {
        let mut waiting = Vec::new();
        let seeds = self.regions.iter().map(|region| region.cards[0]).chain(self.loose.iter().copied());
        for seed in seeds {
            if self.area_of[seed].is_some() {
                continue;
            }
            let (mut area, name) = (Area::default(), Some(self.areas.len() as u16));
            let mut reach = |cell: usize, waiting: &mut Vec<usize>| {
                if self.area_of[cell].is_none() {
                    let region =
                        self.places[cell].map(|place| &self.regions[usize::from(place.region)].cards[..]);
                    let cards = region.unwrap_or(std::slice::from_ref(&cell));
                    cards.iter().for_each(|&card| self.area_of[card] = name);
                    waiting.extend(cards);
                    area.cards += cards.len();
                    area.loose += usize::from(region.is_none());
                }
            };
            reach(seed, &mut waiting);
            while let Some(cell) = waiting.pop() {
                self.deducer.unknown_around(cell).for_each(|next| reach(next, &mut waiting));
            }
            self.areas.push(area);
        }
    }

    pub fn place(&self, cell: usize) -> Option<FrontierIndex> {
        self.places[cell]
    }

    pub fn region_of(&self, cell: usize) -> Option<usize> {
        self.places[cell].map(|place| place.region.into())
    }

    /// The area that contains `cell`, or an empty one if the card is known.
    pub fn area(&self, cell: usize) -> Area {
        self.area_of[cell].map_or_else(Area::default, |area| self.areas[usize::from(area)])
    }

    pub fn share_area(&self, cell: usize, other: usize) -> bool {
        self.area_of[cell] == self.area_of[other]
    }

    pub fn is_unknown(&self, cell: usize) -> bool {
        self.deducer.knowledge(cell) == Knowledge::Unknown
    }

    pub fn is_loose(&self, cell: usize) -> bool {
        self.is_unknown(cell) && self.places[cell].is_none()
    }

    pub fn frontier(&self) -> impl Iterator<Item = usize> {
        self.regions.iter().flat_map(|region| region.cards.iter().copied())
    }
}
