//! Finds the simplest argument that a card is safe or a bomb, in steps that a person can follow.

use std::collections::BTreeMap;

use super::refutation::refute;
use crate::Grid;
use crate::solver::deduce::clue::{Clue, NeighbourList};
use crate::solver::odds::budget::Budget;
use crate::solver::odds::subsets::{decided_by_clues, fewest_clues};
use crate::solver::{Advice, GuessReason, Hint, PartialPosition, Pattern, Reason};

/// How many cards are tried in the search for the smallest group of numbers that proves one of them.
const GROUP_TRIES: usize = 12;

/// One step of a proof, and the cards that it decides.
#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    reason: Reason,
    /// The cards whose numbers it uses. The number that decides `cards` is first.
    numbers: Vec<usize>,
    pub cards: Vec<usize>,
    /// The round of deduction that made it. It relies only on bombs that were given or found in earlier rounds.
    round: usize,
}

pub struct Prover {
    grid: Grid,
    /// The clues in card order, with the known bombs still included.
    clues: Vec<Clue>,
    /// Each known bomb with the argument that found it, or `None` if it was passed to [`Self::new`].
    bombs: BTreeMap<usize, Option<Argument>>,
    round: usize,
    /// Of equally simple proofs, the one nearest this card is preferred.
    near: usize,
}

impl Prover {
    pub fn new(excerpt: &PartialPosition, proved_bombs: impl Iterator<Item = usize>, near: usize) -> Self {
        let bombs = proved_bombs.map(|card| (card, None)).collect();
        Self { grid: excerpt.grid, clues: excerpt.clues(), bombs, round: 0, near }
    }

    /// Proves one of the `wanted` cards. In every layout they must all be bombs, or else all be safe.
    pub fn prove(&mut self, wanted: &[usize]) -> Option<Argument> {
        let mut clues = self.open_clues();
        loop {
            let full = clues.iter().filter(|clue| clue.bombs == clue.cards.len());
            self.learn(full.map(|clue| self.argument(Reason::OneNumber, &[clue], clue.cards)).collect());
            if let Some(argument) = wanted.iter().find_map(|card| self.bombs.get(card)?.clone()) {
                return Some(argument);
            }
            clues = self.open_clues();
            let satisfied = clues.iter().filter(|clue| clue.bombs == 0);
            let safe = satisfied.map(|clue| self.argument(Reason::OneNumber, &[clue], clue.cards));
            let pairs = self.deciding_pairs(&clues);
            let own_cards = |owner: &Clue, other: &Clue| {
                self.argument(Reason::TwoNumbers, &[owner, other], owner.cards.without(&other.cards))
            };
            let safe_by_pairs = pairs.iter().map(|&(needy, other)| own_cards(other, needy));
            if let Some(argument) =
                self.simplest(safe, wanted).or_else(|| self.simplest(safe_by_pairs, wanted))
            {
                return Some(argument);
            }
            let bombs = pairs.iter().map(|&(needy, other)| own_cards(needy, other)).collect();
            if !self.learn(bombs) {
                break;
            }
            clues = self.open_clues();
        }
        self.by_group(&clues, wanted).or_else(|| {
            let numbers = clues.iter().map(|clue| clue.number).collect();
            let (reason, cards) = (Reason::BombTotal, wanted.to_vec());
            (!wanted.is_empty()).then_some(Argument { reason, numbers, cards, round: self.round })
        })
    }

    /// The earliest argument that `goal` rests on, if it needs any bomb that was not given.
    pub fn first_needed(&self, goal: &Argument) -> Option<&Argument> {
        let earliest = |argument: &Argument| {
            let found = self.bombs_used(argument).into_iter().filter_map(|bomb| self.bombs[&bomb].as_ref());
            found.min_by_key(|found| found.round)
        };
        std::iter::successors(earliest(goal), |found| earliest(found)).last()
    }

    /// The hardest of `goal` and the arguments that it rests on.
    pub fn hardest_needed<'a>(&'a self, goal: &'a Argument) -> &'a Argument {
        let (mut needed, mut read) = (vec![goal], 0);
        while let Some(argument) = needed.get(read).filter(|argument| argument.reason == Reason::OneNumber) {
            let found = self.bombs_used(argument).into_iter().filter_map(|bomb| self.bombs[&bomb].as_ref());
            let new: Vec<_> = found.filter(|found| !needed.contains(found)).collect();
            needed.extend(new);
            read += 1;
        }
        needed.get(read).unwrap_or(&goal)
    }

    pub fn hint(&self, advice: Advice, argument: &Argument) -> Hint {
        let clue_at = |card: usize| {
            let at = self.clues.binary_search_by_key(&card, |clue| clue.number).ok()?;
            self.in_round(self.clues[at], argument.round)
        };
        let pair = match (argument.reason, &argument.numbers[..]) {
            (Reason::TwoNumbers, &[owner, other]) => clue_at(owner).zip(clue_at(other)).map(<[_; 2]>::from),
            _ => None,
        };
        let pattern = pair.and_then(|mut pair| {
            pair.sort_by_key(|clue| clue.bombs);
            Pattern::starting(self.grid, pair.map(|clue| clue.number), clue_at)
        });
        let steps = (argument.reason == Reason::Group).then(|| {
            let clues = argument.numbers.iter().filter_map(|&number| clue_at(number)).collect();
            refute(clues, argument.cards[0], advice != Advice::Bombs)
        });
        Hint {
            advice,
            steps: steps.flatten().unwrap_or_default(),
            reason: argument.reason,
            cards: argument.cards.clone(),
            numbers: argument.numbers.clone(),
            bombs: self.bombs_used(argument),
            pair,
            pattern,
            risk: 0.0,
            guess_reason: GuessReason::Safest,
            least_risk: 0.0,
        }
    }

    /// The clues with the known bombs subtracted. A clue that has no cards left is dropped.
    pub fn open_clues(&self) -> Vec<Clue> {
        self.clues.iter().filter_map(|&clue| self.in_round(clue, self.round)).collect()
    }

    fn in_round(&self, clue: Clue, round: usize) -> Option<Clue> {
        let cards: NeighbourList = clue.cards.iter().filter(|&card| !self.is_known_in(round, card)).collect();
        let bombs = clue.bombs.saturating_sub(clue.cards.len() - cards.len());
        (!cards.is_empty()).then_some(Clue { cards, bombs, ..clue })
    }

    fn is_known_in(&self, round: usize, card: usize) -> bool {
        self.bombs.get(&card).is_some_and(|found| found.as_ref().is_none_or(|found| found.round < round))
    }

    /// The known bombs that an argument's numbers touch.
    fn bombs_used(&self, argument: &Argument) -> Vec<usize> {
        let around = argument.numbers.iter().flat_map(|&number| self.grid.neighbours(number));
        let mut bombs: Vec<usize> = around.filter(|&card| self.is_known_in(argument.round, card)).collect();
        bombs.sort_unstable();
        bombs.dedup();
        bombs
    }

    fn argument(&self, reason: Reason, clues: &[&Clue], cards: NeighbourList) -> Argument {
        let numbers = clues.iter().map(|clue| clue.number).collect();
        Argument { reason, numbers, cards: cards.iter().collect(), round: self.round }
    }

    /// Records the bombs that the arguments find, which ends the round, and tells whether any is new.
    fn learn(&mut self, arguments: Vec<Argument>) -> bool {
        let before = self.bombs.len();
        for argument in arguments {
            for &card in &argument.cards {
                self.bombs.entry(card).or_insert_with(|| Some(argument.clone()));
            }
        }
        self.round += 1;
        self.bombs.len() > before
    }

    /// Pairs in which the first number can be satisfied only if its unshared cards are all bombs and the second's bombs
    /// are all on shared cards. `clues` must be in card order.
    fn deciding_pairs<'c>(&self, clues: &'c [Clue]) -> Vec<(&'c Clue, &'c Clue)> {
        let at = |card: usize| {
            clues.binary_search_by_key(&card, |clue| clue.number).ok().map(|index| &clues[index])
        };
        let pairs = clues.iter().flat_map(|needy| {
            self.grid.within(needy.number, 2).filter_map(at).map(move |other| (needy, other))
        });
        pairs
            .filter(|(needy, other)| {
                other.bombs > 0 && needy.bombs == other.bombs + needy.cards.without(&other.cards).len()
            })
            .collect()
    }

    /// The best argument for a wanted card: the fewest numbers, then the fewest bombs to prove first, then the nearest.
    fn simplest(&self, arguments: impl Iterator<Item = Argument>, wanted: &[usize]) -> Option<Argument> {
        arguments
            .filter(|argument| argument.cards.iter().any(|card| wanted.binary_search(card).is_ok()))
            .min_by_key(|argument| {
                let unexplained =
                    self.bombs_used(argument).iter().filter(|bomb| self.bombs[bomb].is_some()).count();
                (argument.numbers.len(), unexplained, self.grid.distance(argument.numbers[0], self.near))
            })
    }

    fn by_group(&self, clues: &[Clue], wanted: &[usize]) -> Option<Argument> {
        let grid = self.grid;
        let mut decided = decided_by_clues(clues, &mut { Budget::FULL });
        decided.retain(|(card, _)| wanted.binary_search(card).is_ok());
        decided.sort_by_key(|&(card, _)| grid.distance(card, self.near));
        let mut budget = Budget::FULL;
        let groups = decided.iter().take(GROUP_TRIES).map(|&(card, _)| {
            let proves =
                |clues: &[Clue]| decided_by_clues(clues, &mut budget).iter().any(|decided| decided.0 == card);
            let group = fewest_clues(clues.to_vec(), grid, card, proves);
            Argument {
                reason: Reason::Group,
                numbers: group.iter().map(|clue| clue.number).collect(),
                cards: vec![card],
                round: self.round,
            }
        });
        self.simplest(groups, wanted)
    }
}
