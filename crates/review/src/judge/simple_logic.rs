//! What one number or two prove. It follows the game, so that most moves are judged without counting anything.

use mines::Game;
use mines::solver::deduce::deducer::{Deducer, Knowledge};
use mines::solver::odds::budget::Budget;
use mines::solver::odds::subsets::decided_by_clues;
use mines::solver::{PartialPosition, Pattern};

use super::Proof;

/// How far from a card the numbers of its pattern are looked for.
const PATTERN_REACH: usize = 4;

pub struct SimpleLogic {
    by_one_number: Deducer,
    by_two_numbers: Deducer,
}

impl SimpleLogic {
    pub fn new(game: &Game) -> Self {
        let grid = game.grid();
        let mut logic =
            Self { by_one_number: Deducer::without_pairs(grid), by_two_numbers: Deducer::new(grid) };
        logic.read(game, 0..grid.cards());
        logic
    }

    /// Takes in the numbers of those `cards` that are face up. No card may be read twice.
    pub fn read(&mut self, game: &Game, cards: impl Iterator<Item = usize> + Clone) {
        let number = |card: usize| Some((card, u8::try_from(game.cards()[card].value?).ok()?));
        for deducer in [&mut self.by_one_number, &mut self.by_two_numbers] {
            cards
                .clone()
                .filter_map(number)
                .for_each(|(card, number)| deducer.open(deducer.cells().of(card), number));
            deducer.deduce(&|_| None);
        }
    }

    pub fn deducer(&self) -> &Deducer {
        &self.by_two_numbers
    }

    /// Whether the card is a bomb, if one number or two decide it.
    pub fn is_bomb(&self, card: usize) -> Option<bool> {
        decision(&self.by_two_numbers, card)
    }

    /// How many numbers have to be read together to decide the card: 1, 2, or 3 for any more.
    pub fn numbers_needed(&self, card: usize) -> usize {
        1 + [&self.by_one_number, &self.by_two_numbers]
            .iter()
            .take_while(|by| decision(by, card).is_none())
            .count()
    }

    /// The card has to be provably safe, or provably a bomb.
    pub fn proof_of(&self, card: usize) -> Proof {
        let by_group = || decided_by_clues(&self.by_two_numbers.clues(), &mut { Budget::FULL });
        match self.numbers_needed(card) {
            1 => Proof::OneNumber,
            2 => Proof::TwoNumbers(self.pattern_behind(card)),
            _ if by_group().iter().any(|&(decided, _)| decided == card) => Proof::Group,
            _ => Proof::BombTotal,
        }
    }

    /// Players see a pattern in what is left once single numbers have done their work, so that is what is searched.
    fn pattern_behind(&self, card: usize) -> Option<Pattern> {
        let (deducer, cells) = (&self.by_one_number, self.by_one_number.cells());
        let mut is_face_down = vec![false; cells.grid.cards()];
        for near in cells.grid.within(card, PATTERN_REACH + 1) {
            is_face_down[near] = deducer.knowledge(cells.of(near)) == Knowledge::Unknown;
        }
        let open = cells.grid.within(card, PATTERN_REACH).map(|near| (near, cells.of(near)));
        let open = open.filter(|&(_, cell)| deducer.knowledge(cell) == Knowledge::Open);
        let numbers = open.map(|(near, cell)| (near, deducer.remainder(cell).bombs as u8)).collect();
        PartialPosition { grid: cells.grid, numbers, is_face_down }.pattern_behind(card, &[])
    }
}

fn decision(deducer: &Deducer, card: usize) -> Option<bool> {
    let knowledge = deducer.knowledge(deducer.cells().of(card));
    (knowledge != Knowledge::Unknown).then_some(knowledge == Knowledge::Bomb)
}
