//! Lists a region's layouts as bit sets, so that a query about them takes only a few bit operations.

use super::region_count::RegionCount;
use super::weight::{BigFloat, Weight, WeightsByBombCount, dot};

/// Up to 64 layouts that have the same number of bombs.
pub struct Block {
    /// How many more bombs each layout has than the region's minimum.
    pub extra: usize,
    /// One bit for each layout.
    pub layouts: u64,
    /// The probability of each layout in the block.
    pub chance: f64,
    /// The share of the region's possible layouts that each listed one represents.
    pub weight: f64,
}

pub struct Listing {
    pub cards: Vec<usize>,
    pub counts: WeightsByBombCount<BigFloat>,
    /// Whether every layout is listed. If there are too many, the list is a uniform sample.
    pub is_whole: bool,
    blocks: Vec<Block>,
    /// For each block and card, the layouts in which the card is a bomb.
    bombs: Vec<u64>,
}

impl Listing {
    /// `elsewhere` is the weight of the rest of the board, for each number of bombs that the region can have.
    pub fn of<W: Weight>(region: &RegionCount<W>, elsewhere: &[W], most_layouts: usize) -> Self {
        let counts = region.layouts();
        let total = dot(&counts.weights, elsewhere);
        let possible =
            (0..counts.weights.len()).filter(|&at| !(counts.weights[at] * elsewhere[at]).is_zero());
        let all = possible.clone().fold(W::from(0.0), |sum, extra| sum + counts.weights[extra]);
        let mut listing = Self {
            cards: region.cards().collect(),
            counts: WeightsByBombCount {
                least: counts.least,
                weights: counts.weights.iter().map(|count| count.to_big_float()).collect(),
            },
            is_whole: all.divided_by(W::from(1.0)) <= most_layouts as f64,
            blocks: Vec::new(),
            bombs: Vec::new(),
        };
        let width = listing.cards.len();
        for extra in possible {
            let count = counts.weights[extra];
            let chance = (count * elsewhere[extra]).divided_by(total);
            let room = if listing.is_whole { f64::MAX } else { chance * most_layouts as f64 };
            let listed = count.divided_by(W::from(1.0)).min(room).round() as usize;
            let first_block = listing.blocks.len();
            listing.blocks.extend((0..listed).step_by(64).map(|first| Block {
                extra,
                layouts: u64::MAX >> 64_usize.saturating_sub(listed - first),
                chance: chance / listed as f64,
                weight: count.divided_by(all) / listed as f64,
            }));
            listing.bombs.resize(listing.blocks.len() * width, 0);
            let bombs = &mut listing.bombs[first_block * width..];
            region.list(extra, listed, |place, run| {
                for block in run.start / 64..run.end.div_ceil(64) {
                    let from = u64::MAX << run.start.saturating_sub(block * 64);
                    bombs[block * width + place] |=
                        from & u64::MAX >> (block * 64 + 64).saturating_sub(run.end);
                }
            });
        }
        listing
    }

    /// Each block, with the layouts in which each card is a bomb. Those with fewer bombs come first.
    pub fn blocks(&self) -> impl Iterator<Item = (&Block, &[u64])> + Clone {
        self.blocks.iter().zip(self.bombs.chunks_exact(self.cards.len()))
    }
}
