//! The numbers that a card could show, and the odds after each. This needs no new count: the listed layouts of the
//! regions that the card touches are grouped by the number that they give it.

use std::collections::BTreeMap;

use super::analysis::PositionAnalysis;
use crate::solver::deduce::clue::NeighbourList;
use crate::solver::odds::listing::Listing;
use crate::solver::odds::loose_ratios;
use crate::solver::odds::weight::{BigFloat, Weight, WeightsByBombCount, add_scaled, choices};

/// A card shows 0 to 8.
const NUMBERS: usize = 9;

/// Everything that can follow from turning one card over safely.
pub struct Reveal {
    pub cell: usize,
    /// The cards whose odds are tracked: those in the regions that it touches, and its loose neighbours.
    pub affected: Vec<usize>,
    pub regions: NeighbourList,
    /// Each outcome's `bombs_near`, `likelihood` and `loose_chance`.
    numbers: Vec<(usize, f64, f64)>,
    chances: Vec<f64>,
}

/// One number that a card can show.
pub struct Outcome<'a> {
    /// The number, less the bombs that are known already.
    pub bombs_near: usize,
    pub likelihood: f64,
    /// The chance of a bomb on each card of [`Reveal::affected`].
    pub chances: &'a [f64],
    pub loose_chance: f64,
}

impl Reveal {
    pub fn outcomes(&self) -> impl Iterator<Item = Outcome<'_>> {
        let chances = self.chances.chunks_exact(self.affected.len().max(1));
        self.numbers.iter().zip(chances).map(|(&(bombs_near, likelihood, loose_chance), chances)| Outcome {
            bombs_near,
            likelihood,
            chances,
            loose_chance,
        })
    }

    /// Whether turning the card gives any information, which it does only if it can show more than one number.
    pub fn is_informative(&self) -> bool {
        self.numbers.len() > 1
    }
}

/// A class of layouts with the same number of bombs above the minimum (`extra`) and beside the card (`near`).
#[derive(Clone, Copy)]
struct LayoutClass {
    extra: usize,
    near: usize,
    weight: f64,
}

/// One region's layouts in which the card is safe, grouped by [`LayoutClass`].
struct Tally {
    kinds: Vec<LayoutClass>,
    /// For each kind and card, the share of those layouts in which it is a bomb.
    bombs: Vec<f64>,
}

/// The weight and loose-card risk of the rest of the board, for one bomb count in the touched regions and by the card.
#[derive(Clone, Copy)]
struct RestOfBoard {
    weight: f64,
    loose_chance: f64,
}

pub struct Revealer<'a> {
    analysis: &'a PositionAnalysis,
    /// The combined layout counts of the regions that no candidate touches. `near` lists the other regions.
    far: WeightsByBombCount<BigFloat>,
    near: Vec<usize>,
    beyond: BTreeMap<(NeighbourList, usize), Vec<RestOfBoard>>,
}

impl<'a> Revealer<'a> {
    /// Prepares to reveal any of `cells`. No other cell may be passed to [`Self::reveal`].
    pub fn new(analysis: &'a PositionAnalysis, cells: impl Iterator<Item = usize>) -> Self {
        let mut is_near = vec![false; analysis.regions.len()];
        cells
            .flat_map(|cell| touched_regions(analysis, cell).iter())
            .for_each(|region| is_near[region] = true);
        let (near, far): (Vec<usize>, Vec<usize>) = (0..is_near.len()).partition(|&region| is_near[region]);
        let far = far
            .iter()
            .fold(WeightsByBombCount::empty(), |all, &region| all.joined(&analysis.regions[region].counts));
        Self { analysis, far, near, beyond: BTreeMap::new() }
    }

    pub fn reveal(&mut self, cell: usize) -> Reveal {
        let analysis = self.analysis;
        let regions = touched_regions(analysis, cell);
        let tallies: Vec<Tally> = regions.iter().map(|region| Tally::of(analysis, region, cell)).collect();
        let mut affected = Vec::new();
        regions.iter().for_each(|region| affected.extend_from_slice(&analysis.regions[region].cards));
        let listed = affected.len();
        affected.extend(analysis.deducer.unknown_around(cell).filter(|&next| analysis.is_loose(next)));
        let (width, loose_near) = (affected.len(), affected.len() - listed);
        let beyond = self.beyond(regions, loose_near + usize::from(analysis.is_loose(cell)));
        // Goes through the ways to put bombs on the loose neighbours, given those in the regions.
        let with_loose = |extra: usize, near: usize| {
            (0..=loose_near).map(move |bombs| {
                let beyond = beyond[extra + bombs];
                (near + bombs, bombs, choices(loose_near, bombs) * beyond.weight, beyond.loose_chance)
            })
        };

        let (mut totals, mut near_bombs, mut far_bombs) = ([0.0; NUMBERS], [0.0; NUMBERS], [0.0; NUMBERS]);
        for kind in together(tallies.iter()) {
            for (number, bombs, weight, loose_chance) in with_loose(kind.extra, kind.near) {
                totals[number] += kind.weight * weight;
                near_bombs[number] += kind.weight * weight * bombs as f64;
                far_bombs[number] += kind.weight * weight * loose_chance;
            }
        }
        let shown: Vec<usize> = (0..NUMBERS).filter(|&number| totals[number] > 0.0).collect();
        let mut chances = vec![0.0; shown.len() * width];
        let mut first = 0;
        for (index, tally) in tallies.iter().enumerate() {
            let others = together(tallies[..index].iter().chain(&tallies[index + 1..]));
            let cards = tally.bombs.len() / tally.kinds.len().max(1);
            for (kind, bombs) in tally.kinds.iter().zip(tally.bombs.chunks_exact(cards.max(1))) {
                let mut weights = [0.0; NUMBERS];
                for other in &others {
                    for (number, _, weight, _) in with_loose(kind.extra + other.extra, kind.near + other.near)
                    {
                        weights[number] += kind.weight * other.weight * weight;
                    }
                }
                for (&number, row) in shown.iter().zip(chances.chunks_exact_mut(width)) {
                    if weights[number] > 0.0 {
                        add_scaled(&mut row[first..], bombs, weights[number] / totals[number]);
                    }
                }
            }
            first += cards;
        }
        for (&number, row) in shown.iter().zip(chances.chunks_exact_mut(width.max(1))) {
            row[listed..].fill(near_bombs[number] / totals[number] / loose_near as f64);
        }
        let all: f64 = totals.iter().sum();
        let numbers =
            shown.iter().map(|&number| (number, totals[number] / all, far_bombs[number] / totals[number]));
        Reveal { cell, affected, regions, numbers: numbers.collect(), chances }
    }

    /// The rest of the board, for each count of extra bombs in the `touched` regions and on `taken` loose cards.
    fn beyond(&mut self, touched: NeighbourList, taken: usize) -> &[RestOfBoard] {
        self.beyond.entry((touched, taken)).or_insert_with(|| {
            let analysis = self.analysis;
            let counts = |region: usize| &analysis.regions[region].counts;
            let untouched = self.near.iter().filter(|&&region| !touched.contains(region));
            let others = untouched.fold(self.far.clone(), |all, &region| all.joined(counts(region))).weights;
            let entries =
                1 + taken + touched.iter().map(|region| counts(region).weights.len() - 1).sum::<usize>();
            let loose = analysis.loose.len() - taken;
            let ways = loose_ratios(loose, analysis.spare_bombs, entries + others.len());
            let sums: Vec<(BigFloat, BigFloat)> = (0..entries)
                .map(|extra| {
                    let terms = others.iter().zip(&ways[extra..]).map(|(&other, &ways)| other * ways);
                    let loose_bombs = (0..=analysis.spare_bombs.saturating_sub(extra)).rev();
                    terms
                        .zip(loose_bombs)
                        .fold((BigFloat::from(0.0), BigFloat::from(0.0)), |sums, (term, bombs)| {
                            (sums.0 + term, sums.1 + term * BigFloat::from(bombs as f64))
                        })
                })
                .collect();
            let all = sums.iter().fold(BigFloat::from(0.0), |all, sums| all + sums.0);
            let beyond = |&(weight, bombs): &(BigFloat, BigFloat)| match (weight.is_zero(), loose) {
                (true, _) => RestOfBoard { weight: 0.0, loose_chance: 0.0 },
                (_, 0) => RestOfBoard { weight: weight.divided_by(all), loose_chance: 1.0 },
                _ => RestOfBoard {
                    weight: weight.divided_by(all),
                    loose_chance: bombs.divided_by(weight) / loose as f64,
                },
            };
            sums.iter().map(beyond).collect()
        })
    }
}

/// The regions of a card and its neighbours. There are at most eight, since a card in a region has a face-up neighbour.
fn touched_regions(analysis: &PositionAnalysis, cell: usize) -> NeighbourList {
    let mut regions = NeighbourList::default();
    for region in
        analysis.deducer.unknown_around(cell).chain([cell]).filter_map(|next| analysis.region_of(next))
    {
        if !regions.contains(region) {
            regions.push(region);
        }
    }
    regions
}

impl Tally {
    fn of(analysis: &PositionAnalysis, region: usize, cell: usize) -> Self {
        let listing: &Listing = &analysis.regions[region];
        let index_of = |cell: usize| {
            analysis
                .place(cell)
                .filter(|place| usize::from(place.region) == region)
                .map(|place| usize::from(place.index))
        };
        let neighbours: NeighbourList = analysis.deducer.unknown_around(cell).filter_map(index_of).collect();
        let width = listing.cards.len();
        let mut tally = Self { kinds: Vec::with_capacity(8), bombs: Vec::with_capacity(8 * width) };
        for (block, bombs) in listing.blocks() {
            // `exactly[n]` has the layouts with exactly `n` bombs among the neighbours seen so far.
            let mut exactly = [0; NUMBERS];
            exactly[0] = block.layouts & !index_of(cell).map_or(0, |index| bombs[index]);
            for (seen, next) in neighbours.iter().enumerate() {
                for near in (0..=seen).rev() {
                    exactly[near + 1] |= exactly[near] & bombs[next];
                    exactly[near] &= !bombs[next];
                }
            }
            for (near, layouts) in exactly.into_iter().enumerate().filter(|&(_, layouts)| layouts != 0) {
                let same_extra =
                    tally.kinds.iter().enumerate().rev().take_while(|(_, kind)| kind.extra == block.extra);
                let known = same_extra.filter(|(_, kind)| kind.near == near).map(|(at, _)| at).next();
                let at = known.unwrap_or_else(|| {
                    tally.kinds.push(LayoutClass { extra: block.extra, near, weight: 0.0 });
                    tally.bombs.resize(tally.kinds.len() * width, 0.0);
                    tally.kinds.len() - 1
                });
                tally.kinds[at].weight += block.weight * f64::from(layouts.count_ones());
                for (sum, bombs) in tally.bombs[at * width..].iter_mut().zip(bombs) {
                    *sum += block.weight * f64::from((bombs & layouts).count_ones() as i32);
                }
            }
        }
        for (kind, bombs) in tally.kinds.iter().zip(tally.bombs.chunks_exact_mut(width)) {
            bombs.iter_mut().for_each(|sum| *sum /= kind.weight);
        }
        tally
    }
}

/// Combines the kinds of several independent regions, adding their bomb counts and multiplying their weights.
fn together<'a>(mut tallies: impl Iterator<Item = &'a Tally>) -> Vec<LayoutClass> {
    let Some(first) = tallies.next() else { return vec![LayoutClass { extra: 0, near: 0, weight: 1.0 }] };
    tallies.fold(first.kinds.clone(), |kinds, tally| {
        let most_extra = |kinds: &[LayoutClass]| kinds.last().map_or(0, |kind| kind.extra);
        let mut weights = vec![0.0; (most_extra(&kinds) + most_extra(&tally.kinds) + 1) * NUMBERS];
        for ours in &kinds {
            for theirs in &tally.kinds {
                weights[(ours.extra + theirs.extra) * NUMBERS + ours.near + theirs.near] +=
                    ours.weight * theirs.weight;
            }
        }
        let kind = |(at, weight)| LayoutClass { extra: at / NUMBERS, near: at % NUMBERS, weight };
        weights.into_iter().enumerate().filter(|&(_, weight)| weight > 0.0).map(kind).collect()
    })
}
