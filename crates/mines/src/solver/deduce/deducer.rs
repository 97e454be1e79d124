//! Incremental deduction from one number or two. Dealing spends nearly all its time here.

use super::clue::Clue;
use super::padded_grid::PaddedGrid;
use crate::Grid;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Knowledge {
    Unknown,
    Bomb,
    /// Proved safe, but not turned over.
    Safe,
    Open,
    Margin,
}

/// Added to the counters of a card that shows no number, so that they never reach zero.
const NO_NUMBER: i8 = 64;
/// The width of the square that holds two overlapping numbers and their neighbours.
const FRAME: usize = 7;

/// How many bombs and safe cards are still to be found around one card, and which neighbours are unknown.
#[derive(Clone, Copy, Debug)]
#[repr(align(4))]
pub struct NeighbourCounts {
    pub bombs: i8,
    pub safe: i8,
    /// One bit for each direction with an unknown card.
    pub unknown: u8,
    /// `unknown` as it was when this number was last compared with others.
    compared: u8,
}

impl NeighbourCounts {
    fn is_live_number(self) -> bool {
        (self.unknown != 0) & (self.bombs < NO_NUMBER / 2)
    }

    /// The unknown neighbours as a bitmap with rows of `FRAME` bits. Bit 0 is the top left neighbour.
    fn framed(self) -> u64 {
        let bits = u64::from(self.unknown);
        bits & 7 | (bits >> 3 & 1) << FRAME | (bits >> 4 & 1) << (FRAME + 2) | bits >> 5 << (2 * FRAME)
    }
}

/// Called with each cell that is proved safe. Returns its number, or `None` to leave it face down.
pub trait RevealNumber: Fn(usize) -> Option<u8> {}
impl<F: Fn(usize) -> Option<u8>> RevealNumber for F {}

#[derive(Clone, Debug)]
pub struct Deducer {
    cells: PaddedGrid,
    knowledge: Vec<Knowledge>,
    remainders: Vec<NeighbourCounts>,
    /// Numbers whose unknown neighbours are all bombs or all safe.
    decided: Vec<u32>,
    /// Every number with an unknown neighbour, and some that no longer have one.
    frontier: Vec<u32>,
    unknown: usize,
    bombs_found: usize,
    reads_pairs: bool,
}

impl Deducer {
    pub fn new(grid: Grid) -> Self {
        let cells = PaddedGrid::new(grid);
        let mut knowledge = vec![Knowledge::Margin; cells.count()];
        cells.all().for_each(|cell| knowledge[cell] = Knowledge::Unknown);
        let unseen = NeighbourCounts { bombs: NO_NUMBER, safe: NO_NUMBER, unknown: u8::MAX, compared: 0 };
        let mut remainders = vec![unseen; cells.count()];
        for row in 0..grid.rows() {
            let first = cells.of(row * grid.cols());
            // The directions that stay on the board, as in `PaddedGrid::around`.
            let unknown = if row == 0 { 0b1111_1000 } else { u8::MAX }
                & if row + 1 == grid.rows() { 0b0001_1111 } else { u8::MAX };
            let cards = &mut remainders[first..first + grid.cols()];
            cards.fill(NeighbourCounts { unknown, safe: NO_NUMBER + unknown.count_ones() as i8, ..unseen });
            for (col, off_board) in [(0, 0b0010_1001), (grid.cols() - 1, 0b1001_0100)] {
                cards[col].safe -= (cards[col].unknown & off_board).count_ones() as i8;
                cards[col].unknown &= !off_board;
            }
        }
        Self {
            cells,
            knowledge,
            remainders,
            decided: Vec::new(),
            frontier: Vec::new(),
            unknown: grid.cards(),
            bombs_found: 0,
            reads_pairs: true,
        }
    }

    /// A deducer that uses one number at a time, and never compares two.
    pub fn without_pairs(grid: Grid) -> Self {
        Self { reads_pairs: false, ..Self::new(grid) }
    }

    /// Becomes a copy of `other`, which has the same grid, without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        self.knowledge.copy_from_slice(&other.knowledge);
        self.remainders.copy_from_slice(&other.remainders);
        self.decided.clone_from(&other.decided);
        self.frontier.clone_from(&other.frontier);
        (self.unknown, self.bombs_found) = (other.unknown, other.bombs_found);
    }

    pub fn cells(&self) -> PaddedGrid {
        self.cells
    }

    pub fn knowledge(&self, cell: usize) -> Knowledge {
        self.knowledge[cell]
    }

    pub fn remainder(&self, cell: usize) -> NeighbourCounts {
        self.remainders[cell]
    }

    pub fn unknown(&self) -> usize {
        self.unknown
    }

    pub fn bombs_found(&self) -> usize {
        self.bombs_found
    }

    /// The cells of the numbers that [`Self::deduce`] got stuck on.
    pub fn frontier(&self) -> &[u32] {
        &self.frontier
    }

    /// Whether the bomb total shows the unknown cards to be all bombs or all safe. A deducer that does not read pairs
    /// accepts only the first case, so that an easy board never depends on counting bombs.
    pub fn is_solved(&self, bombs: usize) -> bool {
        (self.reads_pairs && bombs == self.bombs_found) || bombs == self.bombs_found + self.unknown
    }

    pub fn unknown_around(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let around = self.cells.around(cell);
        bits(self.remainders[cell].unknown.into()).map(move |direction| around[direction % 8])
    }

    /// The constraint that each number on the frontier gives, in card indices rather than cells.
    pub fn clues(&self) -> Vec<Clue> {
        let clue = |cell: usize| Clue {
            number: self.cells.card(cell),
            cards: self.unknown_around(cell).map(|next| self.cells.card(next)).collect(),
            bombs: self.remainders[cell].bombs.max(0) as usize,
        };
        self.frontier.iter().map(|&cell| clue(cell as usize)).collect()
    }

    /// A card whose number has too many bombs or too many safe cards around it.
    pub fn overdrawn_number(&self) -> Option<usize> {
        // There seldom is one, and a loop with no early exit compiles to vector instructions.
        if self.remainders.iter().fold(0, |sign_bits, left| sign_bits | left.bombs | left.safe) >= 0 {
            return None;
        }
        self.remainders.iter().position(|left| left.bombs | left.safe < 0).map(|cell| self.cells.card(cell))
    }

    /// Learns a card's number.
    #[inline]
    pub fn open(&mut self, cell: usize, number: u8) {
        if self.knowledge[cell] == Knowledge::Unknown {
            self.settle::<false>(cell);
        }
        self.knowledge[cell] = Knowledge::Open;
        let left = &mut self.remainders[cell];
        left.bombs += number as i8 - NO_NUMBER;
        left.safe -= number as i8 + NO_NUMBER;
        if left.bombs == 0 || left.safe == 0 { &mut self.decided } else { &mut self.frontier }
            .push(cell as u32);
    }

    /// Records that an unknown card is a bomb or is safe, as proved outside the deducer.
    pub fn learn(&mut self, cell: usize, is_bomb: bool, look: &impl RevealNumber) {
        if is_bomb { self.settle::<true>(cell) } else { self.prove_safe(cell, look) }
    }

    /// Deduces until no single number or pair of numbers proves anything more.
    pub fn deduce(&mut self, look: &impl RevealNumber) {
        self.follow_decided(look);
        loop {
            let unknown = self.unknown;
            let (mut read, mut kept) = (0, 0);
            while let Some(&cell) = self.frontier.get(read) {
                let left = self.remainders[cell as usize];
                if self.reads_pairs & (left.unknown != 0) & (left.unknown != left.compared) {
                    self.compare_with_nearby(cell as usize, look);
                }
                self.frontier[kept] = cell;
                kept += usize::from(left.unknown != 0);
                read += 1;
            }
            self.frontier.truncate(kept);
            if self.unknown == unknown {
                return;
            }
        }
    }

    fn follow_decided(&mut self, look: &impl RevealNumber) {
        while let Some(cell) = self.decided.pop() {
            let left = self.remainders[cell as usize];
            if left.bombs == 0 {
                self.unknown_around(cell as usize).for_each(|next| self.prove_safe(next, look));
            } else {
                self.unknown_around(cell as usize).for_each(|next| self.settle::<true>(next));
            }
        }
    }

    /// Compares a number with each one nearby. If A needs `n` more bombs than B, and has exactly `n` unknown cards that
    /// B does not touch, those are bombs and the cards that only B touches are safe.
    fn compare_with_nearby(&mut self, cell: usize, look: &impl RevealNumber) {
        let stride = self.cells.stride;
        let here = self.remainders[cell];
        self.remainders[cell].compared = here.unknown;
        let corner = cell - 2 * stride - 2;
        let mut nearby = 0;
        for row in 0..5 {
            for (col, other) in self.remainders[corner + row * stride..][..5].iter().enumerate() {
                // A number that is still to be compared will make this comparison itself.
                nearby |= u64::from(other.is_live_number() & (other.compared == other.unknown))
                    << (row * FRAME + col);
            }
        }
        let cell_at = |bit: usize| corner + bit / FRAME * stride + bit % FRAME;
        let centre = 2 * FRAME + 2;
        let mine = here.framed() << centre;
        for bit in bits(nearby & !(1 << centre)) {
            let other = self.remainders[cell_at(bit)];
            let theirs = other.framed() << bit;
            let shared = (mine & theirs).count_ones() as i8;
            let (bombs, safe) = if mine == theirs {
                continue;
            } else if here.safe + other.bombs == shared {
                (mine & !theirs, theirs & !mine)
            } else if other.safe + here.bombs == shared {
                (theirs & !mine, mine & !theirs)
            } else {
                continue;
            };
            bits(bombs).for_each(|bit| self.settle::<true>(cell_at(bit) - stride - 1));
            bits(safe).for_each(|bit| self.prove_safe(cell_at(bit) - stride - 1, look));
            self.remainders[cell].compared = 0;
            return self.follow_decided(look);
        }
    }

    #[inline]
    fn prove_safe(&mut self, cell: usize, look: &impl RevealNumber) {
        match look(cell) {
            Some(number) => self.open(cell, number),
            None => self.settle::<false>(cell),
        }
    }

    /// Marks a card as a bomb or as safe, and updates its neighbours' remainders.
    #[inline(always)]
    fn settle<const BOMB: bool>(&mut self, cell: usize) {
        self.knowledge[cell] = if BOMB { Knowledge::Bomb } else { Knowledge::Safe };
        self.unknown -= 1;
        self.bombs_found += usize::from(BOMB);
        let around = self.cells.around(cell);
        let mut decided = 0;
        // One bounds check for the whole neighbourhood, rather than one for each card.
        let (above, rest) = self.remainders[around[0]..=around[7]].split_at_mut(self.cells.stride);
        let (beside, below) = rest.split_at_mut(self.cells.stride);
        let ([a, b, c, ..], [d, _, e, ..], [f, g, h]) = (above, beside, below) else { return };
        for (direction, left) in [a, b, c, d, e, f, g, h].into_iter().enumerate() {
            left.unknown &= !(0x80 >> direction);
            let counter = if BOMB { &mut left.bombs } else { &mut left.safe };
            *counter -= 1;
            decided |= u64::from((*counter == 0) & (left.unknown != 0)) << direction;
        }
        self.decided.extend(bits(decided).map(|direction| around[direction % 8] as u32));
    }

    /// Adds `change` to the face-up numbers around an unknown card, after a repair adds or removes a bomb there.
    pub fn renumber_around(&mut self, cell: usize, change: i8) {
        for next in self.cells.around(cell) {
            if self.knowledge[next] == Knowledge::Open {
                let left = &mut self.remainders[next];
                (left.bombs, left.safe, left.compared) = (left.bombs + change, left.safe - change, 0);
                if left.bombs == 0 || left.safe == 0 {
                    self.decided.push(next as u32);
                }
            }
        }
    }

    /// Makes a known bomb unknown again, for a repair. No number beside it may have an unknown neighbour.
    pub fn forget_bomb(&mut self, cell: usize) {
        self.knowledge[cell] = Knowledge::Unknown;
        self.unknown += 1;
        self.bombs_found -= 1;
        for (direction, next) in self.cells.around(cell).into_iter().enumerate() {
            self.remainders[next].unknown |= 0x80 >> direction;
            self.remainders[next].bombs += 1;
        }
    }
}

pub fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}
