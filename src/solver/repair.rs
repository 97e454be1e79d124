//! Makes a board solvable by changing it where deduction gets stuck.
//!
//! Each change adds or removes bombs on the spot, and the direction leans toward the right total. So the
//! density stays even, where pushing bombs ahead of the frontier would crowd the last corner.

use rand::RngExt;

use super::budget::Budget;
use super::deducer::{Deducer, Knowledge};
use super::draft::Draft;
use super::hard_steps;
use crate::Generator;

/// How many stuck numbers are weighed for each change. More gives less clumping and a slower deal.
const NUMBERS_WEIGHED: usize = 4;
/// How far the bomb total may drift before it is put right away from the frontier.
const DRIFT: usize = 3;

pub struct Repair<'a> {
    pub draft: &'a mut Draft,
    pub deducer: &'a mut Deducer,
    pub bomb_sites: &'a [usize],
    pub bombs: usize,
    /// So many steps that need three or more numbers are left as they are.
    pub hard_steps: usize,
    pub work_left: usize,
    pub generator: &'a mut Generator,
}

impl Repair<'_> {
    /// Succeeds only when the board, solved from `opened` with no change, has the right total and needs no guess.
    /// It then returns how many hard steps that took.
    pub fn run(&mut self, opened: &Deducer) -> Option<usize> {
        while self.spend(self.bomb_sites.len() + 1) {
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
                let site = self.find(|repair, site| repair.draft.is_bomb(site) == remove)?;
                self.draft.flip(site);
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
            for site in self.deducer.unknown_around(number) {
                if self.draft.is_bomb(site) == remove {
                    self.flip(site);
                }
            }
        } else if let Some(site) = self.break_wall() {
            self.flip(site);
        }
        while self.draft.bombs().abs_diff(self.bombs) > DRIFT {
            self.deducer.deduce(&self.draft.look());
            let remove = self.draft.bombs() > self.bombs;
            let unknown = |repair: &Self, site| repair.deducer.knowledge(site) == Knowledge::Unknown;
            let Some(site) =
                self.find(|repair, site| unknown(repair, site) && repair.draft.is_bomb(site) == remove)
            else {
                return;
            };
            self.flip(site);
        }
    }

    fn flip(&mut self, site: usize) {
        let change = self.draft.flip(site);
        self.deducer.renumber_around(site, change);
    }

    /// A stuck number that few changes decide, and whose changes take from clumps rather than adding to them.
    fn cheapest_number(&mut self, remove: bool) -> Option<usize> {
        let frontier = self.deducer.frontier();
        let drawn = (0..NUMBERS_WEIGHED.min(2 * frontier.len()))
            .map(|_| self.generator.random_range(0..frontier.len() as u32));
        drawn.map(|at| frontier[at as usize] as usize).min_by_key(|&number| {
            let changed =
                self.deducer.unknown_around(number).filter(|&site| self.draft.is_bomb(site) == remove);
            changed
                .map(|site| self.draft.bombs_around(site))
                .map(|crowd| if remove { 10 - crowd } else { 2 + crowd })
                .sum::<u8>()
        })
    }

    /// With no number left to work on, the unknown cards are walled in. Picks a bomb of the wall to remove.
    fn break_wall(&mut self) -> Option<usize> {
        let is_wall = |repair: &Self, site| {
            repair.deducer.knowledge(site) == Knowledge::Bomb && repair.deducer.remainder(site).unknown != 0
        };
        self.find(is_wall).inspect(|&site| self.deducer.forget_bomb(site))
    }

    /// The first suitable site from a random place onward.
    fn find(&mut self, suits: impl Fn(&Self, usize) -> bool) -> Option<usize> {
        let sites = self.bomb_sites;
        let (before, after) = sites.split_at(self.generator.random_range(0..=sites.len() as u32) as usize);
        let found = after.iter().chain(before).enumerate().find(|&(_, &site)| suits(self, site));
        self.spend(found.map_or(sites.len(), |(passed, _)| passed) / 16);
        found.map(|(_, &site)| site)
    }
}
