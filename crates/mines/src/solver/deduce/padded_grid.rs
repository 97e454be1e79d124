use crate::Grid;

/// Maps cards to cells: indices into an array with a margin of two around the board, so that stepping to a nearby cell
/// needs no edge check.
#[derive(Clone, Copy, Debug)]
pub struct PaddedGrid {
    pub grid: Grid,
    pub stride: usize,
}

impl PaddedGrid {
    pub fn new(grid: Grid) -> Self {
        Self { grid, stride: grid.cols() + 2 }
    }

    pub fn count(self) -> usize {
        (self.grid.rows() + 4) * self.stride + 2
    }

    pub fn of(self, card: usize) -> usize {
        card + 2 * (card / self.grid.cols() + self.stride + 1)
    }

    pub fn card(self, cell: usize) -> usize {
        let from_first = cell - 2 * (self.stride + 1);
        from_first - 2 * (from_first / self.stride)
    }

    /// The cell of each card, in order.
    pub fn all(self) -> impl Iterator<Item = usize> {
        (2..self.grid.rows() + 2).flat_map(move |row| row * self.stride + 2..(row + 1) * self.stride)
    }

    /// The eight neighbouring cells in reading order, so that direction `d` is opposite `7 - d`.
    #[inline]
    pub fn around(self, cell: usize) -> [usize; 8] {
        let (above, below) = (cell - self.stride, cell + self.stride);
        [above - 1, above, above + 1, cell - 1, cell + 1, below - 1, below, below + 1]
    }
}
