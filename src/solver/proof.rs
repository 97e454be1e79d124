//! Finds the simplest argument that a card is safe, in steps that a person can follow.

use std::collections::BTreeMap;

use super::budget::Budget;
use super::clue::{Clue, Few};
use super::odds::decided_by_clues;
use super::{Position, Reason};

/// How many safe cards are tried in the search for the smallest group of numbers.
const GROUP_TRIES: usize = 12;
/// A larger group is shown whole, since nobody would follow it number by number.
const LARGEST_TRIMMED_GROUP: usize = 128;

/// One argument, and the cards that it decides.
#[derive(Clone, Debug)]
pub struct Argument {
    pub reason: Reason,
    /// The numbers that it reads. The one that the cards belong to is first.
    pub numbers: Vec<usize>,
    pub cards: Vec<usize>,
}

pub struct Prover<'a> {
    position: &'a Position,
    /// Each known bomb with the argument that found it and its round, or nothing if it was given.
    bombs: BTreeMap<usize, Option<(usize, Argument)>>,
    /// Of equally simple proofs, the one nearest this card is preferred.
    near: usize,
}

impl<'a> Prover<'a> {
    pub fn new(position: &'a Position, proved_bombs: impl Iterator<Item = usize>, near: usize) -> Self {
        Self { position, bombs: proved_bombs.map(|card| (card, None)).collect(), near }
    }

    /// Proves one of the `wanted` cards safe. They must be safe in every layout.
    pub fn prove_safe(&mut self, wanted: &[usize]) -> Option<Argument> {
        let mut clues: Vec<Clue> =
            self.position.face_up().map(|(card, number)| self.clue(card, number)).collect();
        for round in (0..).step_by(2) {
            self.refresh(&mut clues);
            let full = clues.iter().filter(|clue| clue.bombs == clue.cards.len());
            self.learn(round, full.map(|clue| argument(Reason::OneNumber, &[clue], clue.cards)).collect());
            self.refresh(&mut clues);
            let satisfied = clues.iter().filter(|clue| clue.bombs == 0);
            if let Some(argument) =
                self.simplest(satisfied.map(|clue| argument(Reason::OneNumber, &[clue], clue.cards)), wanted)
            {
                return Some(argument);
            }
            let pairs = self.deciding_pairs(&clues);
            let safe = pairs.iter().map(|&(needy, other)| {
                argument(Reason::TwoNumbers, &[other, needy], other.cards.without(&needy.cards))
            });
            if let Some(argument) = self.simplest(safe, wanted) {
                return Some(argument);
            }
            let bombs = pairs.iter().map(|&(needy, other)| {
                argument(Reason::TwoNumbers, &[needy, other], needy.cards.without(&other.cards))
            });
            if !self.learn(round + 1, bombs.collect()) {
                break;
            }
        }
        self.by_group(&clues, wanted).or_else(|| {
            let numbers = clues.iter().map(|clue| clue.number).collect();
            (!wanted.is_empty()).then(|| Argument {
                reason: Reason::BombTotal,
                numbers,
                cards: wanted.to_vec(),
            })
        })
    }

    /// The known bombs that an argument's numbers touch.
    pub fn bombs_used(&self, argument: &Argument) -> Vec<usize> {
        let around = argument.numbers.iter().flat_map(|&number| self.position.grid.neighbours(number));
        let mut bombs: Vec<usize> =
            around.filter(|card| self.bombs.contains_key(card) && !argument.cards.contains(card)).collect();
        bombs.sort_unstable();
        bombs.dedup();
        bombs
    }

    /// The earliest argument that `goal` rests on, if it needs any bomb that was not given.
    pub fn first_needed(&self, goal: &Argument) -> Option<&Argument> {
        let earliest = |argument: &Argument, before: usize| {
            let found = self.bombs_used(argument).into_iter().filter_map(|bomb| self.bombs[&bomb].as_ref());
            found.filter(|(round, _)| *round < before).min_by_key(|(round, _)| *round)
        };
        // A single number counts its face-down cards, and needs no other bomb for that.
        let deeper = |found: &&(usize, Argument)| {
            earliest(&found.1, found.0).filter(|_| found.1.reason != Reason::OneNumber)
        };
        std::iter::successors(earliest(goal, usize::MAX), deeper).last().map(|(_, argument)| argument)
    }

    fn clue(&self, card: usize, number: u8) -> Clue {
        Clue { number: card, cards: self.position.face_down_around(card).collect(), bombs: number.into() }
    }

    /// Takes known bombs out of the clues, and drops the clues that have nothing left to say.
    fn refresh(&self, clues: &mut Vec<Clue>) {
        clues.retain_mut(|clue| {
            let cards: Few = clue.cards.iter().filter(|card| !self.bombs.contains_key(card)).collect();
            (clue.bombs, clue.cards) = (clue.bombs.saturating_sub(clue.cards.len() - cards.len()), cards);
            cards.len() > 0
        });
    }

    /// Records the bombs that the arguments find, and tells whether any is new.
    fn learn(&mut self, round: usize, arguments: Vec<Argument>) -> bool {
        let before = self.bombs.len();
        for argument in arguments {
            for &card in &argument.cards {
                self.bombs.entry(card).or_insert_with(|| Some((round, argument.clone())));
            }
        }
        self.bombs.len() > before
    }

    /// Pairs in which the first number can be satisfied only by using up the second. `clues` are in card order.
    fn deciding_pairs<'c>(&self, clues: &'c [Clue]) -> Vec<(&'c Clue, &'c Clue)> {
        let at = |card: usize| {
            clues.binary_search_by_key(&card, |clue| clue.number).ok().map(|index| &clues[index])
        };
        let pairs = clues.iter().flat_map(|needy| {
            self.position.grid.within(needy.number, 2).filter_map(at).map(move |other| (needy, other))
        });
        pairs
            .filter(|(needy, other)| {
                other.bombs > 0 && needy.bombs == other.bombs + needy.cards.without(&other.cards).len()
            })
            .collect()
    }

    /// Of the arguments that decide a wanted card, the one that leaves the least to explain first.
    fn simplest(&self, arguments: impl Iterator<Item = Argument>, wanted: &[usize]) -> Option<Argument> {
        arguments
            .filter(|argument| argument.cards.iter().any(|card| wanted.binary_search(card).is_ok()))
            .min_by_key(|argument| {
                let unexplained =
                    self.bombs_used(argument).iter().filter(|bomb| self.bombs[bomb].is_some()).count();
                (
                    argument.numbers.len(),
                    unexplained,
                    self.position.grid.distance(argument.numbers[0], self.near),
                )
            })
    }

    fn by_group(&self, clues: &[Clue], wanted: &[usize]) -> Option<Argument> {
        let grid = self.position.grid;
        let mut safe = safe_by_clues(clues, &mut { Budget::FULL });
        safe.retain(|card| wanted.binary_search(card).is_ok());
        safe.sort_by_key(|&card| grid.distance(card, self.near));
        let mut budget = Budget::FULL;
        let groups = safe.iter().take(GROUP_TRIES).map(|&card| {
            let mut proves = |clues: &[Clue]| safe_by_clues(clues, &mut budget).contains(&card);
            let mut group = clues.to_vec();
            group.sort_by_key(|clue| grid.distance(clue.number, card));
            let mut sizes =
                std::iter::successors(Some(4), |size| Some(size * 2)).take_while(|&size| size < group.len());
            group.truncate(sizes.find(|&size| proves(&group[..size])).unwrap_or(usize::MAX));
            if group.len() <= LARGEST_TRIMMED_GROUP {
                for index in (0..group.len()).rev() {
                    let left_out = group.remove(index);
                    if !proves(&group) {
                        group.insert(index, left_out);
                    }
                }
            }
            Argument {
                reason: Reason::Group,
                numbers: group.iter().map(|clue| clue.number).collect(),
                cards: vec![card],
            }
        });
        self.simplest(groups, wanted)
    }
}

fn argument(reason: Reason, clues: &[&Clue], cards: Few) -> Argument {
    Argument {
        reason,
        numbers: clues.iter().map(|clue| clue.number).collect(),
        cards: cards.iter().collect(),
    }
}

fn safe_by_clues(clues: &[Clue], budget: &mut Budget) -> Vec<usize> {
    decided_by_clues(clues, budget)
        .into_iter()
        .filter_map(|(card, is_bomb)| (!is_bomb).then_some(card))
        .collect()
}
