//! Throws out drawn boards that need a guess, several times faster than a deducer can.
//!
//! It applies the deducer's rules for one number and for two to the whole board at once. It knows the layout, so it
//! needs no counting: a number's bombs are all found when none of its unknown neighbours is a bomb.

use std::ops::{BitAnd, BitOr, Not};

use crate::solver::deduce::padded_grid::PaddedGrid;

const ROWS: usize = 16;

/// An offset: rows down and columns to the right.
type Step = (i32, i32);
const AROUND: [Step; 8] = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// A set of cards, with one bit for each.
#[derive(Clone, Copy, Default)]
struct Cards([u32; ROWS]);

impl BitAnd for Cards {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::by_row(|row| self.0[row] & other.0[row])
    }
}

impl BitOr for Cards {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::by_row(|row| self.0[row] | other.0[row])
    }
}

impl Not for Cards {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::by_row(|row| !self.0[row])
    }
}

impl Cards {
    /// A plain loop, because it compiles to vector instructions and `array::from_fn` does not.
    #[inline(always)]
    fn by_row(bits: impl Fn(usize) -> u32) -> Self {
        let mut rows = [0; ROWS];
        for (row, cards) in rows.iter_mut().enumerate() {
            *cards = bits(row);
        }
        Self(rows)
    }

    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    /// The positions from which `step` lands on one of these cards. A step is at most two rows and two columns.
    #[inline(always)]
    fn before(self, (down, right): Step) -> Self {
        let mut padded = [0; ROWS + 4];
        padded[2..ROWS + 2].copy_from_slice(&self.0);
        let rows = &padded[(2 + down) as usize..][..ROWS];
        Self::by_row(|row| rows[row] >> right.max(0) << (-right).max(0))
    }

    /// The union of [`Self::before`] over several steps.
    #[inline(always)]
    fn before_any<const COUNT: usize>(self, steps: [Step; COUNT]) -> Self {
        let mut places = Self::default();
        for step in steps {
            places = places | self.before(step);
        }
        places
    }

    /// The cards and their neighbours.
    #[inline(always)]
    fn grown(self) -> Self {
        let widened = Self::by_row(|row| self.0[row] | self.0[row] << 1 | self.0[row] >> 1);
        widened | widened.before((-1, 0)) | widened.before((1, 0))
    }
}

pub struct Sieve {
    board: Cards,
    first: Cards,
    /// Each cell's row and bit.
    places: Vec<(usize, u32)>,
    reads_pairs: bool,
}

impl Sieve {
    /// `None` for a board of more than 16 rows or 32 columns.
    pub fn new(cells: PaddedGrid, first: usize, reads_pairs: bool) -> Option<Self> {
        let grid = cells.grid;
        if grid.rows() > ROWS || grid.cols() > u32::BITS as usize {
            return None;
        }
        let mut places = vec![(0, 0); cells.count()];
        for (card, cell) in cells.all().enumerate() {
            let (row, col) = grid.row_col(card);
            places[cell] = (row, 1 << col);
        }
        let (board, first) = (gather(&places, cells.all()), gather(&places, [cells.of(first)]));
        Some(Self { board, first, places, reads_pairs })
    }

    /// Whether a deducer would clear the board that has bombs on these cells.
    pub fn passes(&self, bombs: &[usize]) -> bool {
        let bombs = gather(&self.places, bombs.iter().copied());
        let safe = self.board & !bombs;
        if has_fifty_fifty(bombs, safe) {
            return false;
        }
        let mut unknown = self.board & !self.first;
        loop {
            let before = unknown;
            for kind in [bombs, safe] {
                let decided = safe & !unknown & !(unknown & kind).grown();
                unknown = unknown & !decided.grown();
            }
            if self.reads_pairs && (before & !unknown).is_empty() {
                unknown = unknown & !Pairs::proved(safe & !unknown, unknown & bombs, unknown & safe);
            }
            if (before & !unknown).is_empty() {
                return (unknown & safe).is_empty() || self.reads_pairs && (unknown & bombs).is_empty();
            }
        }
    }
}

fn gather(places: &[(usize, u32)], cells: impl IntoIterator<Item = usize>) -> Cards {
    let mut cards = Cards::default();
    cells.into_iter().for_each(|cell| cards.0[places[cell].0] |= places[cell].1);
    cards
}

/// Whether two cards or a square of four could swap their bombs with no number changing. Half of all Expert boards
/// have such a place.
fn has_fifty_fifty(bombs: Cards, safe: Cards) -> bool {
    let in_row = bombs & safe.before((0, 1)) | safe & bombs.before((0, 1));
    let in_column = bombs & safe.before((1, 0)) | safe & bombs.before((1, 0));
    let in_square = in_row & in_column & in_row.before((1, 0));
    let fifty_fifties = in_row & !safe.before_any([(-1, -1), (0, -1), (1, -1), (-1, 2), (0, 2), (1, 2)])
        | in_column & !safe.before_any([(-1, -1), (-1, 0), (-1, 1), (2, -1), (2, 0), (2, 1)])
        | in_square & !safe.before_any([(-1, -1), (-1, 2), (2, -1), (2, 2)]);
    !fifty_fifties.is_empty()
}

/// The rule for two numbers: if one's unshared cards are all bombs and the other's all safe, both sets are proved.
struct Pairs {
    numbers: Cards,
    /// For each direction, the positions whose neighbour that way is unknown and safe (or a bomb, in `see_bomb`).
    see_safe: [Cards; 8],
    see_bomb: [Cards; 8],
}

impl Pairs {
    fn proved(open: Cards, bombs: Cards, safe: Cards) -> Cards {
        let mut pairs =
            Self { numbers: open & (bombs | safe).grown(), see_safe: [safe; 8], see_bomb: [bombs; 8] };
        for (direction, step) in AROUND.into_iter().enumerate() {
            (pairs.see_safe[direction], pairs.see_bomb[direction]) = (safe.before(step), bombs.before(step));
        }
        // Numbers side by side prove the most, so the others are read only when those are stuck.
        let proved = pairs.apart((0, 1)) | pairs.apart((0, -1)) | pairs.apart((1, 0)) | pairs.apart((-1, 0));
        if !(proved & (bombs | safe)).is_empty() {
            return proved;
        }
        let steps = (-2..=2_i32).flat_map(|down| (-2..=2_i32).map(move |right| (down, right)));
        steps
            .filter(|(down, right)| down.abs() + right.abs() > 1)
            .fold(proved, |all, step| all | pairs.apart(step))
    }

    #[inline(always)]
    fn apart(&self, step: Step) -> Cards {
        let reversed = |(down, right): Step| (-down, -right);
        let is_shared = |own: Step, other: Step| own.0.abs_diff(other.0).max(own.1.abs_diff(other.1)) <= 1;
        let (mut needy, mut sated) = (self.numbers, self.numbers);
        for (direction, own) in AROUND.into_iter().enumerate() {
            if !is_shared(own, step) {
                (needy, sated) = (needy & !self.see_safe[direction], sated & !self.see_bomb[7 - direction]);
            }
        }
        let needy = needy & sated.before(step);
        let mut proved = Cards::default();
        if !needy.is_empty() {
            let sated = needy.before(reversed(step));
            for own in AROUND {
                if !is_shared(own, step) {
                    proved = proved | needy.before(reversed(own)) | sated.before(own);
                }
            }
        }
        proved
    }
}
