//! A game in progress whose hidden cards can be dealt again.

use std::hash::{DefaultHasher, Hash, Hasher};

use flipmine_mines::solver::autoplay::turn_safe_cards;
use flipmine_mines::solver::deduce::deducer::{Deducer, Knowledge};
use flipmine_mines::solver::generate::draft::{Draft, choose};
use flipmine_mines::solver::guess::analysis::PositionAnalysis;
use flipmine_mines::solver::guess::first_card;
use flipmine_mines::solver::odds::listing::Block;
use flipmine_mines::solver::odds::loose_ratios;
use flipmine_mines::solver::odds::weight::{BigFloat, Weight, dot};
use flipmine_mines::solver::{Odds, Position};
use flipmine_mines::{Generator, Setup};
use rand::{RngExt, SeedableRng};

/// A region with more layouts than this is dealt again from a sample of this size.
const LAYOUTS_LISTED: usize = 256;
const MOST_DRAWS: usize = 10_000;

#[derive(Clone)]
pub struct SimulatedGame {
    pub deducer: Deducer,
    pub draft: Draft,
}

impl SimulatedGame {
    pub fn deal(setup: Setup, seed: u64) -> Self {
        let (mut deducer, first) = (Deducer::new(setup.grid()), first_card(setup));
        let cells = deducer.cells();
        let mut places: Vec<usize> =
            setup.cards_for_bombs(first).into_iter().map(|card| cells.of(card)).collect();
        let mut draft = Draft::new(cells);
        draft.set_bombs(setup.draw(&mut places, &mut Generator::seed_from_u64(seed)));
        deducer.learn(cells.of(first), false, &draft.look());
        Self { deducer, draft }
    }

    /// Turns every card that can be proved safe. `None` once the board is cleared.
    pub fn advance(&mut self) -> Option<Odds> {
        turn_safe_cards(&mut self.deducer, &self.draft.look(), self.draft.bombs())
    }

    pub fn position(&self) -> Position {
        let cells = self.deducer.cells();
        let number =
            |cell| (self.deducer.knowledge(cell) == Knowledge::Open).then(|| self.draft.bombs_around(cell));
        Position { grid: cells.grid, bombs: self.draft.bombs(), numbers: cells.all().map(number).collect() }
    }

    /// A hash of where the bombs are and which cards are face up.
    pub fn key(&self) -> u64 {
        let state = |cell| {
            u8::from(self.draft.is_bomb(cell)) + 2 * u8::from(self.deducer.knowledge(cell) == Knowledge::Open)
        };
        let mut hasher = DefaultHasher::new();
        Vec::from_iter((0..self.deducer.cells().count()).map(state)).hash(&mut hasher);
        hasher.finish()
    }

    /// The game after this card is turned safely. If it is a bomb, the hidden cards are dealt again first.
    pub fn surviving(&self, odds: &Odds, cell: usize) -> Option<Self> {
        let mut game = self.clone();
        if game.draft.is_bomb(cell) {
            let analysis =
                PositionAnalysis::of(self.deducer.clone(), odds, self.draft.bombs(), LAYOUTS_LISTED)?;
            game.deal_again(&analysis, cell, &mut Generator::seed_from_u64(self.key()))?;
        }
        game.deducer.learn(cell, false, &game.draft.look());
        Some(game)
    }

    /// Deals again so that `safe` is no bomb: redraws the frontier, and changes as few loose cards as possible.
    fn deal_again(
        &mut self,
        analysis: &PositionAnalysis,
        safe: usize,
        generator: &mut Generator,
    ) -> Option<()> {
        let entries =
            1 + analysis.regions.iter().map(|region| region.counts.weights.len() - 1).sum::<usize>();
        let mut onward = vec![loose_ratios(analysis.loose.len(), analysis.spare_bombs, entries)];
        for region in analysis.regions.iter().skip(1).rev() {
            onward.insert(
                0,
                (0..entries).map(|extra| dot(&region.counts.weights, &onward[0][extra..])).collect(),
            );
        }
        let loose_bombs = (0..MOST_DRAWS).find_map(|_| {
            let loose_bombs = self.draw_frontier(analysis, &onward, generator)?;
            let is_bomb = match analysis.is_loose(safe) {
                true => generator.random_range(0..analysis.loose.len()) < loose_bombs,
                false => self.draft.is_bomb(safe),
            };
            (!is_bomb).then_some(loose_bombs)
        })?;
        self.place(safe, false);
        let (bombs, others): (Vec<usize>, Vec<usize>) =
            analysis.loose.iter().filter(|&&cell| cell != safe).partition(|&&cell| self.draft.is_bomb(cell));
        let changes = bombs.len().abs_diff(loose_bombs);
        let mut pool = if bombs.len() > loose_bombs { bombs } else { others };
        for &cell in choose(changes, &mut pool, &mut |count| generator.random_range(0..count)) {
            self.draft.flip(cell);
        }
        Some(())
    }

    /// Draws a random layout for each region, and returns how many bombs are left for the loose cards. `onward[i][n]`
    /// is the weight of the regions after `i` and the loose cards, once `n` extra bombs have been placed.
    fn draw_frontier(
        &mut self,
        analysis: &PositionAnalysis,
        onward: &[Vec<BigFloat>],
        generator: &mut Generator,
    ) -> Option<usize> {
        let mut extra = 0;
        for (region, onward) in analysis.regions.iter().zip(onward) {
            let all = dot(&region.counts.weights, &onward[extra..]);
            let weight = |block: &Block| {
                onward[extra + block.extra].divided_by(all)
                    * block.weight
                    * f64::from(block.layouts.count_ones())
            };
            let mut left =
                generator.random::<f64>() * region.blocks().map(|(block, _)| weight(block)).sum::<f64>();
            let (block, bombs) = region.blocks().find(|(block, _)| {
                left -= weight(block);
                left < 0.0
            })?;
            let layout = generator.random_range(0..block.layouts.count_ones());
            region
                .cards
                .iter()
                .zip(bombs)
                .for_each(|(&cell, bombs)| self.place(cell, bombs >> layout & 1 == 1));
            extra += block.extra;
        }
        analysis.spare_bombs.checked_sub(extra)
    }

    fn place(&mut self, cell: usize, is_bomb: bool) {
        if self.draft.is_bomb(cell) != is_bomb {
            self.draft.flip(cell);
        }
    }
}
