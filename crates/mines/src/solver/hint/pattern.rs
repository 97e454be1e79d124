//! The rows of numbers that players know by name.

use crate::Grid;
use crate::solver::deduce::clue::Clue;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pattern {
    OneOne,
    OneTwo,
    OneTwoOne,
    OneTwoTwoOne,
}

/// Each pattern with the bombs that its numbers still need, longest first.
const PATTERNS: [(Pattern, &[usize]); 4] = [
    (Pattern::OneTwoTwoOne, &[1, 2, 2, 1]),
    (Pattern::OneTwoOne, &[1, 2, 1]),
    (Pattern::OneTwo, &[1, 2]),
    (Pattern::OneOne, &[1, 1]),
];

impl Pattern {
    pub fn name(self) -> &'static str {
        match self {
            Self::OneOne => "1-1",
            Self::OneTwo => "1-2",
            Self::OneTwoOne => "1-2-1",
            Self::OneTwoTwoOne => "1-2-2-1",
        }
    }

    /// The pattern that begins with the numbers `first` and `second`, and the cards of all its numbers.
    pub fn starting(
        grid: Grid,
        [first, second]: [usize; 2],
        clue_at: impl Fn(usize) -> Option<Clue>,
    ) -> Option<(Self, Vec<usize>)> {
        let place = |card| <[usize; 2]>::from(grid.row_col(card)).map(|part| part as isize);
        let ([row, col], next) = (place(first), place(second));
        let (down, across) = (next[0] - row, next[1] - col);
        if down.abs() + across.abs() != 1 {
            return None;
        }
        let line: Vec<Clue> =
            (0..4).map_while(|step| clue_at(grid.index(row + step * down, col + step * across)?)).collect();
        let side_of = |card| place(card)[usize::from(across == 0)];
        PATTERNS.iter().find_map(|&(pattern, needs)| {
            let clues = line.get(..needs.len())?;
            let mut sides = clues.iter().flat_map(|clue| clue.cards.iter()).map(side_of);
            // A pattern's face-down cards form one straight wall beside it.
            let wall = sides.next().filter(|&wall| wall != side_of(first))?;
            let fits = clues.iter().map(|clue| clue.bombs).eq(needs.iter().copied());
            (fits && sides.all(|side| side == wall))
                .then(|| (pattern, clues.iter().map(|clue| clue.number).collect()))
        })
    }
}
