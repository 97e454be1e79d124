//! The exact chance of a bomb on every card, by counting the layouts that fit the numbers.

pub mod budget;
pub mod listing;
mod region;
mod region_count;
pub mod subsets;
pub mod weight;

use self::budget::{Budget, WORK_LIMIT};
use self::listing::Listing;
use self::region::{Group, regions};
use self::region_count::{Progress, RegionCount, Uncounted};
use self::weight::{BigFloat, MOST_CARDS_FOR_F64, Weight, WeightsByBombCount, dot};
use super::Impossible;
use crate::solver::deduce::clue::Clue;
use crate::solver::deduce::deducer::{Deducer, Knowledge};

/// Each card's chance of being a bomb, with every layout that fits the position equally likely.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    /// One for each card, 0 where it is face up. A 0 or a 1 is a proof, even when `exact` is false.
    pub chances: Vec<f64>,
    pub exact: bool,
    /// The natural logarithm of the number of layouts.
    pub ln_layouts: f64,
    /// The steps that counting took.
    pub work: usize,
}

impl Odds {
    /// A chance as a whole percentage for display. It is 0 or 100 only when the outcome is certain.
    pub fn percent(chance: f64) -> i32 {
        let percent = (chance * 100.0).round() as i32;
        if chance.fract() == 0.0 { percent } else { percent.clamp(1, 99) }
    }

    pub fn of(deducer: &Deducer, bombs: usize) -> Result<Self, Impossible> {
        if let Some(card) = deducer.overdrawn_number() {
            return Err(Impossible::near(deducer.cells().grid, card));
        }
        if deducer.unknown() <= MOST_CARDS_FOR_F64 {
            Self::count::<f64>(deducer, bombs)
        } else {
            Self::count::<BigFloat>(deducer, bombs)
        }
    }

    /// Lists each region's layouts, or a sample of about `most` if it has more. `None` unless every region is counted.
    pub fn listings(deducer: &Deducer, bombs: usize, most: usize) -> Option<Vec<Listing>> {
        let mut listings = Vec::new();
        let odds = if deducer.unknown() <= MOST_CARDS_FOR_F64 {
            Self::count_with::<f64>(deducer, bombs, |region, rest, _| {
                listings.push(Listing::of(region, rest, most))
            })
        } else {
            Self::count_with::<BigFloat>(deducer, bombs, |region, rest, _| {
                listings.push(Listing::of(region, rest, most))
            })
        };
        odds.ok()?.exact.then_some(listings)
    }

    fn count<W: Weight>(deducer: &Deducer, total: usize) -> Result<Self, Impossible> {
        Self::count_with::<W>(deducer, total, |region, rest, chances| {
            region.chances(rest, |card, chance| chances[card] = chance)
        })
    }

    fn count_with<W: Weight>(
        deducer: &Deducer,
        total: usize,
        mut visit: impl FnMut(&RegionCount<W>, &[W], &mut [f64]),
    ) -> Result<Self, Impossible> {
        let clues = deducer.clues();
        let mut regions = regions(&clues);
        // Small regions first, so that one huge region does not cost the others their exact answer.
        regions.sort_by_key(Vec::len);
        let (mut progress, mut budget) = (Progress::new(&clues), Budget::FULL);
        let (mut counts, mut uncounted, mut loose) = (Vec::new(), Vec::new(), deducer.unknown());
        for region in &regions {
            match RegionCount::<W>::count(region, &clues, &mut progress, &mut budget) {
                Ok(counted) => {
                    budget.bytes = budget.bytes.saturating_sub(counted.bytes());
                    counts.push(counted);
                    loose -= region.iter().map(|group| group.cards.len()).sum::<usize>();
                }
                Err(Uncounted::OverBudget) => uncounted.extend(region),
                Err(Uncounted::Contradiction) => {
                    let number = region[0].clues.iter().next().map_or(0, |clue| clues[clue].number);
                    return Err(Impossible::near(deducer.cells().grid, number));
                }
            }
        }

        let product = Product::of(&counts);
        let least = deducer.bombs_found() + product.layouts.least;
        let most = least + product.layouts.weights.len() - 1 + loose;
        let spare = total.checked_sub(least).ok_or(Impossible::TooFewBombs { least, total })?;
        if total > most {
            return Err(Impossible::TooManyBombs { most, total });
        }
        let elsewhere = loose_layouts::<W>(loose, spare, product.layouts.weights.len());
        let layouts = dot(&product.layouts.weights, &elsewhere);
        if layouts.is_zero() {
            return Err(Impossible::TotalDoesNotFit { total });
        }

        let loose_chance = loose_chance(&product.layouts.weights, &elsewhere, loose, spare);
        let mut chances = Vec::with_capacity(deducer.cells().grid.cards());
        deducer.cells().all().for_each(|cell| {
            chances.push(match deducer.knowledge(cell) {
                Knowledge::Unknown => loose_chance,
                known => f64::from(known == Knowledge::Bomb),
            });
        });
        product.share_out(&counts, &elsewhere, &mut |region, rest| visit(region, rest, &mut chances));
        if loose_chance > 0.0 && loose_chance < 1.0 {
            estimate(&uncounted, &clues, &mut chances);
        }
        Ok(Self {
            chances,
            exact: uncounted.is_empty(),
            ln_layouts: layouts.ln(),
            work: WORK_LIMIT - budget.work,
        })
    }
}

/// The ways to put `spare`, `spare - 1` and so on bombs among the cards that no counted clue touches.
fn loose_layouts<W: Weight>(cards: usize, spare: usize, entries: usize) -> Vec<W> {
    let mut layouts = vec![W::from(0.0); entries];
    let mut ways = W::from(1.0);
    for bombs in 0..=spare.min(cards) {
        if let Some(entry) = layouts.get_mut(spare - bombs) {
            *entry = ways;
        }
        ways = ways * W::from((cards - bombs) as f64 / (bombs + 1) as f64);
    }
    layouts
}

/// As [`loose_layouts`], up to a common factor.
pub fn loose_ratios(cards: usize, spare: usize, entries: usize) -> Vec<BigFloat> {
    let mut layouts = vec![BigFloat::from(0.0); entries];
    let mut ways = BigFloat::from(1.0);
    for bombs in (spare + 1).saturating_sub(entries)..=spare.min(cards) {
        layouts[spare - bombs] = ways;
        ways = ways * BigFloat::from((cards - bombs) as f64 / (bombs + 1) as f64);
    }
    layouts
}

fn loose_chance<W: Weight>(frontier: &[W], loose: &[W], cards: usize, spare: usize) -> f64 {
    let (mut bomb, mut safe) = (W::from(0.0), W::from(0.0));
    for (bombs, (&frontier, &loose)) in (0..=spare).rev().zip(frontier.iter().zip(loose)) {
        bomb = bomb + frontier * loose * W::from(bombs as f64);
        safe = safe + frontier * loose * W::from(cards.saturating_sub(bombs) as f64);
    }
    W::chance(bomb, safe)
}

/// The combined layout counts of several regions, as a binary tree, which keeps memory use near linear.
struct Product<W> {
    layouts: WeightsByBombCount<W>,
    halves: Option<Box<[Self; 2]>>,
}

impl<W: Weight> Product<W> {
    fn of(counts: &[RegionCount<W>]) -> Self {
        match counts {
            [] => Self { layouts: WeightsByBombCount::empty(), halves: None },
            [counted] => Self { layouts: counted.layouts(), halves: None },
            _ => {
                let halves = <[_; 2]>::from(counts.split_at(counts.len() / 2)).map(Self::of);
                Self { layouts: halves[0].layouts.joined(&halves[1].layouts), halves: Some(Box::new(halves)) }
            }
        }
    }

    /// Calls `visit` with each region and the weight of the rest of the board for each of the region's bomb counts.
    fn share_out(
        &self,
        counts: &[RegionCount<W>],
        elsewhere: &[W],
        visit: &mut impl FnMut(&RegionCount<W>, &[W]),
    ) {
        let Some([left, right]) = self.halves.as_deref() else {
            return counts.iter().for_each(|counted| visit(counted, elsewhere));
        };
        let (left_counts, right_counts) = counts.split_at(counts.len() / 2);
        for (half, counts, other) in [(left, left_counts, right), (right, right_counts, left)] {
            let beyond =
                (0..half.layouts.weights.len()).map(|bombs| dot(&other.layouts.weights, &elsewhere[bombs..]));
            half.share_out(counts, &beyond.collect::<Vec<W>>(), visit);
        }
    }
}

/// Estimates the chances in uncounted regions, by scaling those around each clue towards adding up to its bombs. They
/// never reach 0 or 1, which would claim a proof.
fn estimate(groups: &[Group], clues: &[Clue], chances: &mut [f64]) {
    let mut touched: Vec<usize> = groups.iter().flat_map(|group| group.clues.iter()).collect();
    touched.sort_unstable();
    touched.dedup();
    for clue in std::iter::repeat_n(&touched, 20).flatten().map(|&clue| &clues[clue]) {
        let (wanted, cards) = (clue.bombs as f64, clue.cards.len() as f64);
        let expected: f64 = clue.cards.iter().map(|card| chances[card]).sum();
        let factor = wanted * (cards - expected) / (expected * (cards - wanted));
        for card in clue.cards.iter() {
            let bomb = chances[card] * factor;
            chances[card] = (bomb / (bomb + 1.0 - chances[card])).clamp(0.001, 0.999);
        }
    }
}
