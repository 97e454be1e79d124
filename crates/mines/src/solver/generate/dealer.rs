use rand::{Rng, RngExt, SeedableRng};

use super::draft::{Draft, RandomIndex};
use super::hard_steps;
use super::repair::Repair;
use super::sieve::Sieve;
use crate::solver::deduce::deducer::{Deducer, Knowledge};
use crate::solver::deduce::padded_grid::PaddedGrid;
use crate::solver::odds::budget::Budget;
use crate::{Deal, Generator, Layout, Logic, Setup};

/// The most random boards tried for a standard level. A deal takes ten to a thousand, so this is ample.
const STANDARD_DRAWS: usize = 50_000;
/// The most random boards tried for a small, sparse custom board, before falling back on repair.
const CUSTOM_DRAWS: usize = 50;
/// How many times the cards beyond a hard step are drawn before the whole board is rejected.
const REDRAWS: usize = 12;
/// The bound on repairs, in cards visited: about a second for the largest boards.
const REPAIR_WORK: usize = 40_000_000;
const REPAIR_WORK_PER_CARD: usize = 30_000;

/// The sequence of board seeds derived from one seed that the player gives.
#[derive(Debug)]
pub struct Seeds(Generator);

impl Seeds {
    pub fn new(seed: u64) -> Self {
        Self(Generator::seed_from_u64(seed))
    }

    pub fn next_seed(&mut self) -> u64 {
        self.0.next_u64()
    }
}

impl Iterator for Seeds {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        Some(self.next_seed())
    }
}

/// Everything that decides one board, so that it can be dealt on any thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DealRequest {
    pub setup: Setup,
    pub first: usize,
    pub seed: u64,
}

impl DealRequest {
    /// Whether dealing could cause a noticeable delay.
    pub fn may_be_slow(self) -> bool {
        let is_quick = self.setup.deal() == Deal::NoGuess && self.setup.level().is_some();
        self.setup.deal().logic().is_some() && !is_quick
    }

    pub fn deal(self) -> Option<Layout> {
        Dealer::new(self.setup, self.first).deal(self.seed)
    }
}

/// Deals any number of boards for one setup and first card, reusing its buffers.
pub struct Dealer {
    setup: Setup,
    cards_for_bombs: Vec<usize>,
    shuffled: Vec<usize>,
    draft: Draft,
    /// A fast filter for easy and normal no-guess deals, if the board is small enough for it.
    sieve: Option<Sieve>,
    /// A deducer that has seen only the blank first card.
    opened: Deducer,
    deducer: Deducer,
}

impl Dealer {
    pub fn new(setup: Setup, first: usize) -> Self {
        let cells = PaddedGrid::new(setup.grid());
        let cards_for_bombs: Vec<usize> =
            setup.cards_for_bombs(first).into_iter().map(|card| cells.of(card)).collect();
        let logic = setup.deal().logic();
        let is_sieved = matches!(logic, Some(Logic::Easy | Logic::Normal));
        let mut opened = match logic {
            Some(Logic::Easy) => Deducer::without_pairs(setup.grid()),
            _ => Deducer::new(setup.grid()),
        };
        opened.open(cells.of(first), 0);
        Self {
            setup,
            shuffled: cards_for_bombs.clone(),
            cards_for_bombs,
            draft: Draft::new(cells),
            sieve: is_sieved.then(|| Sieve::new(cells, first, logic == Some(Logic::Normal))).flatten(),
            deducer: opened.clone(),
            opened,
        }
    }

    /// Deals the board for `seed`. `None` if no board that needs no guess was found within the work budget.
    pub fn deal(&mut self, seed: u64) -> Option<Layout> {
        let mut generator = Generator::seed_from_u64(seed);
        self.shuffled.copy_from_slice(&self.cards_for_bombs);
        if self.setup.deal().logic().is_none() {
            self.draw(&mut generator);
            return Some(self.draft.layout());
        }
        let found = (0..self.whole_draws()).any(|_| {
            let bombs = self.setup.draw(&mut self.shuffled, &mut generator);
            if self.sieve.as_ref().is_some_and(|sieve| !sieve.passes(bombs)) {
                return false;
            }
            self.draft.set_bombs(bombs);
            self.is_fair(&mut |count| generator.random_range(0..count as u32) as usize)
                && !self.is_won_at_once()
        });
        (found || self.repair(&mut generator)).then(|| self.draft.layout())
    }

    /// The layout with these bombs, if the deal's logic clears it from the first card. A hard deal may move some bombs.
    pub fn accept(&mut self, bombs: &[usize], pick: &mut impl RandomIndex) -> Option<Layout> {
        let cells: Vec<usize> = bombs.iter().map(|&card| self.opened.cells().of(card)).collect();
        self.draft.set_bombs(&cells);
        self.is_fair(pick).then(|| self.draft.layout())
    }

    fn whole_draws(&self) -> usize {
        let (cards, bombs) = (self.setup.grid().cards(), self.setup.bombs());
        match self.setup.level() {
            Some(_) => STANDARD_DRAWS,
            None if cards <= 1000 && bombs * 100 <= cards * 22 => CUSTOM_DRAWS,
            None => 0,
        }
    }

    fn draw(&mut self, generator: &mut Generator) {
        self.draft.set_bombs(self.setup.draw(&mut self.shuffled, generator));
    }

    fn is_fair(&mut self, pick: &mut impl RandomIndex) -> bool {
        self.deducer.copy_from(&self.opened);
        match hard_steps::wanted_on(self.setup) {
            0 => self.deducer.deduce(&self.draft.look()),
            wanted => return self.harden(wanted, pick).is_some(),
        }
        self.deducer.is_solved(self.setup.bombs())
    }

    /// Whether the first card alone clears a custom board, as it often would on a tiny one with three bombs.
    fn is_won_at_once(&self) -> bool {
        self.setup.level().is_none() && self.draft.layout().three_bv() == 1
    }

    /// Hardly one random Expert board in a thousand is hard. So a board is kept as far as each hard step, and only
    /// the cards that no number has touched by then are drawn again, which leaves the steps so far as they are.
    fn harden(&mut self, wanted: usize, pick: &mut impl RandomIndex) -> Option<()> {
        let (bombs, budget) = (self.setup.bombs(), &mut { Budget::FULL });
        let mut proved = hard_steps::reach_next(&mut self.deducer, &self.draft.look(), bombs, budget)?;
        for step in 1..=wanted {
            let reached = self.deducer.clone();
            let mut untouched = untouched_cells(&reached);
            proved = (0..REDRAWS).find_map(|redraw| {
                if redraw > 0 {
                    self.draft.shuffle(&mut untouched, pick);
                    self.deducer.copy_from(&reached);
                }
                let (deducer, look) = (&mut self.deducer, &self.draft.look());
                hard_steps::take(deducer, &proved, look);
                if step < wanted {
                    return hard_steps::reach_next(deducer, look, bombs, budget);
                }
                hard_steps::deduce(deducer, look, bombs, usize::MAX, budget);
                deducer.is_solved(bombs).then(Vec::new)
            })?;
        }
        Some(())
    }

    fn repair(&mut self, generator: &mut Generator) -> bool {
        let mut work_left = REPAIR_WORK.min(REPAIR_WORK_PER_CARD * self.setup.grid().cards());
        loop {
            self.draw(generator);
            let mut repair = Repair {
                draft: &mut self.draft,
                deducer: &mut self.deducer,
                cards_for_bombs: &self.cards_for_bombs,
                bombs: self.setup.bombs(),
                hard_steps: hard_steps::wanted_on(self.setup),
                work_left,
                generator,
            };
            match repair.run(&self.opened) {
                Some(steps) if steps < repair.hard_steps => work_left = repair.work_left,
                steps => return steps.is_some(),
            }
        }
    }
}

fn untouched_cells(deducer: &Deducer) -> Vec<usize> {
    let cells = deducer.cells();
    let is_untouched = |&cell: &usize| {
        deducer.knowledge(cell) == Knowledge::Unknown
            && cells.around(cell).iter().all(|&next| deducer.knowledge(next) != Knowledge::Open)
    };
    cells.all().filter(is_untouched).collect()
}
