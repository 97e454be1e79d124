//! Makes a board solvable by changing it where deduction gets stuck.
//!
//! Each change adds or removes bombs in place, whichever moves the total towards its target. This keeps the density
//! even, whereas moving bombs ahead of the frontier would crowd them into the last corner.

use rand::RngExt;

use super::draft::Draft;
use super::hard_steps;
use crate::Generator;
use crate::solver::deduce::deducer::{Deducer, Knowledge};
use crate::solver::odds::budget::Budget;

/// How many stuck numbers are sampled for each change. More gives less clumping and a slower deal.
const NUMBERS_WEIGHED: usize = 4;
/// How far the bomb total may drift from its target before it is corrected on random unknown cards.
const DRIFT: usize = 3;

pub struct Repair<'a> {
    pub draft: &'a mut Draft,
    pub deducer: &'a mut Deducer,
    pub cards_for_bombs: &'a [usize],
    pub bombs: usize,
    /// Up to this many steps that need three or more numbers are kept rather than repaired.
    pub hard_steps: usize,
    pub work_left: usize,
    pub generator: &'a mut Generator,
}

impl Repair<'_> {
    /// Repairs the draft until it has the right total and a fresh solve from `opened` clears it with no guess. Returns
    /// how many hard steps that solve took, or `None` if it gives up, as when the work budget is used up.
    pub fn run(&mut self, opened: &Deducer) -> Option<usize> {
        while self.spend(self.cards_for_bombs.len() + 1) {
            self.deducer.copy_from(opened);
            let mut steps = self.deduce(self.hard_steps);
            if self.deducer.is_solved(self.bombs) {
                return Some(steps);
            }
            while !self.deducer.is_solved(self.draft.bombs())
                && self.spend(self.deducer.frontier().len() / 4 + 8)
            {
                self.unstick();
                steps += self.deduce(self.hard_steps - steps);
            }
            while self.draft.bombs() != self.bombs {
                let remove = self.draft.bombs() > self.bombs;
                let cell = self.find(|repair, cell| repair.draft.is_bomb(cell) == remove)?;
                self.draft.flip(cell);
            }
        }
        None
    }

    fn deduce(&mut self, most_hard_steps: usize) -> usize {
        let mut budget = Budget::FULL;
        let steps = hard_steps::deduce(
            self.deducer,
            &self.draft.look(),
            self.draft.bombs(),
            most_hard_steps,
            &mut budget,
        );
        self.spend(Budget::FULL.work - budget.work);
        steps
    }

    fn spend(&mut self, work: usize) -> bool {
        self.work_left = self.work_left.saturating_sub(work);
        self.work_left > 0
    }

    fn unstick(&mut self) {
        let remove = self.draft.bombs() >= self.bombs;
        if let Some(number) = self.cheapest_number(remove) {
            for cell in self.deducer.unknown_around(number) {
                if self.draft.is_bomb(cell) == remove {
                    self.flip(cell);
                }
            }
        } else if let Some(cell) = self.break_wall() {
            self.flip(cell);
        }
        while self.draft.bombs().abs_diff(self.bombs) > DRIFT {
            self.deducer.deduce(&self.draft.look());
            let remove = self.draft.bombs() > self.bombs;
            let unknown = |repair: &Self, cell| repair.deducer.knowledge(cell) == Knowledge::Unknown;
            let Some(cell) =
                self.find(|repair, cell| unknown(repair, cell) && repair.draft.is_bomb(cell) == remove)
            else {
                return;
            };
            self.flip(cell);
        }
    }

    fn flip(&mut self, cell: usize) {
        let change = self.draft.flip(cell);
        self.deducer.renumber_around(cell, change);
    }

    /// Picks, from a random sample, the stuck number that takes the fewest changes to decide, avoiding clumps of bombs.
    fn cheapest_number(&mut self, remove: bool) -> Option<usize> {
        let frontier = self.deducer.frontier();
        let drawn = (0..NUMBERS_WEIGHED.min(2 * frontier.len()))
            .map(|_| self.generator.random_range(0..frontier.len() as u32));
        drawn.map(|at| frontier[at as usize] as usize).min_by_key(|&number| {
            let changed =
                self.deducer.unknown_around(number).filter(|&cell| self.draft.is_bomb(cell) == remove);
            changed
                .map(|cell| self.draft.bombs_around(cell))
                .map(|crowd| if remove { 10 - crowd } else { 2 + crowd })
                .sum::<u8>()
        })
    }

    /// Picks a bomb to remove when known bombs wall the unknown cards off from every number.
    fn break_wall(&mut self) -> Option<usize> {
        let is_wall = |repair: &Self, cell| {
            repair.deducer.knowledge(cell) == Knowledge::Bomb && repair.deducer.remainder(cell).unknown != 0
        };
        self.find(is_wall).inspect(|&cell| self.deducer.forget_bomb(cell))
    }

    /// The first suitable cell from a random place onward.
    fn find(&mut self, suits: impl Fn(&Self, usize) -> bool) -> Option<usize> {
        let cells = self.cards_for_bombs;
        let (before, after) = cells.split_at(self.generator.random_range(0..=cells.len() as u32) as usize);
        let found = after.iter().chain(before).enumerate().find(|&(_, &cell)| suits(self, cell));
        self.spend(found.map_or(cells.len(), |(passed, _)| passed) / 16);
        found.map(|(_, &cell)| cell)
    }
}
