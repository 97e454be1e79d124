use super::SetupError;

/// The most rows or columns that a board can have.
pub const MAX_SIDE: usize = 255;

/// The shape of a board. Cards are numbered `row * cols + col`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    rows: u8,
    cols: u8,
}

impl Grid {
    pub fn new(rows: impl TryInto<u8>, cols: impl TryInto<u8>) -> Result<Self, SetupError> {
        let rows = rows.try_into().ok().filter(|&rows| rows > 0).ok_or(SetupError::Rows)?;
        let cols = cols.try_into().ok().filter(|&cols| cols > 0).ok_or(SetupError::Cols)?;
        Ok(Self { rows, cols })
    }

    pub(super) const fn standard(rows: u8, cols: u8) -> Self {
        Self { rows, cols }
    }

    pub fn rows(self) -> usize {
        self.rows.into()
    }

    pub fn cols(self) -> usize {
        self.cols.into()
    }

    pub fn cards(self) -> usize {
        self.rows() * self.cols()
    }

    pub fn centre(self) -> usize {
        self.rows() / 2 * self.cols() + self.cols() / 2
    }

    /// The index of the card at this row and column, or `None` off the board.
    pub fn index(self, row: impl TryInto<usize>, col: impl TryInto<usize>) -> Option<usize> {
        let (row, col) = (row.try_into().ok()?, col.try_into().ok()?);
        (row < self.rows() && col < self.cols()).then(|| row * self.cols() + col)
    }

    pub fn row_col(self, index: usize) -> (usize, usize) {
        (index / self.cols(), index % self.cols())
    }

    /// The distance between two cards, where a diagonal step counts as one.
    pub fn distance(self, from: usize, to: usize) -> usize {
        let (from, to) = (self.row_col(from), self.row_col(to));
        from.0.abs_diff(to.0).max(from.1.abs_diff(to.1))
    }

    /// The cards at most `reach` rows and columns away, `index` included, in rising order.
    pub fn within(self, index: usize, reach: usize) -> impl Iterator<Item = usize> + Clone {
        let (row, col) = self.row_col(index);
        let span = move |middle: usize, end: usize| middle.saturating_sub(reach)..end.min(middle + reach + 1);
        let cols = span(col, self.cols());
        span(row, self.rows())
            .flat_map(move |row| row * self.cols() + cols.start..row * self.cols() + cols.end)
    }

    /// A faster [`Self::neighbours`] for hot loops, which skips the edge checks for inner cards.
    #[inline]
    pub fn visit_neighbours(self, index: usize, mut visit: impl FnMut(usize)) {
        let ((row, col), cols) = (self.row_col(index), self.cols());
        if row == 0 || col == 0 || row + 1 == self.rows() || col + 1 == cols {
            return self.neighbours(index).for_each(visit);
        }
        let (above, below) = (index - cols, index + cols);
        for next in [above - 1, above, above + 1, index - 1, index + 1, below - 1, below, below + 1] {
            visit(next);
        }
    }

    pub fn neighbours(self, index: usize) -> impl Iterator<Item = usize> + Clone {
        self.within(index, 1).filter(move |&other| other != index)
    }
}
