use super::{Grid, SetupError};

/// The value of a card that is a bomb.
pub const BOMB: i8 = -1;

/// Where the bombs are: the hidden side of every card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    grid: Grid,
    values: Vec<i8>,
    bombs: usize,
}

impl Layout {
    /// A board with bombs at the given indices (`row * cols + col`). At least one card must be safe.
    ///
    /// ```
    /// let layout = flipmine_mines::Layout::new(1, 5, [1])?;
    /// assert_eq!(layout.values(), [1, -1, 1, 0, 0]);
    /// assert_eq!(layout.three_bv(), 2);
    /// # Ok::<(), flipmine_mines::SetupError>(())
    /// ```
    pub fn new(rows: usize, cols: usize, bombs: impl IntoIterator<Item = usize>) -> Result<Self, SetupError> {
        let grid = Grid::new(rows, cols)?;
        let bombs: Vec<usize> = bombs.into_iter().collect();
        if let Some(&index) = bombs.iter().find(|&&index| index >= grid.cards()) {
            return Err(SetupError::BombOffBoard(index));
        }
        let layout = Self::on_grid(grid, bombs);
        if layout.bombs == grid.cards() {
            return Err(SetupError::Bombs { max: grid.cards() - 1 });
        }
        Ok(layout)
    }

    pub fn on_grid(grid: Grid, bombs: impl IntoIterator<Item = usize>) -> Self {
        let mut layout = Self { grid, values: vec![0; grid.cards()], bombs: 0 };
        for bomb in bombs {
            if std::mem::replace(&mut layout.values[bomb], BOMB) != BOMB {
                layout.bombs += 1;
                grid.visit_neighbours(bomb, |next| {
                    layout.values[next] += i8::from(layout.values[next] != BOMB)
                });
            }
        }
        layout
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    pub fn rows(&self) -> usize {
        self.grid.rows()
    }

    pub fn cols(&self) -> usize {
        self.grid.cols()
    }

    pub fn bombs(&self) -> usize {
        self.bombs
    }

    /// Each card's value: -1 for a bomb, else the bombs among its eight neighbours.
    pub fn values(&self) -> &[i8] {
        &self.values
    }

    /// The indices of the bombs, in rising order.
    pub fn bomb_cards(&self) -> impl Iterator<Item = usize> {
        (0..self.values.len()).filter(|&index| self.values[index] == BOMB)
    }

    /// An FNV-1a hash that identifies the board in the records, so it must stay the same in every release.
    pub fn fingerprint(&self) -> u32 {
        let words = [self.rows(), self.cols()].into_iter().chain(self.bomb_cards());
        words.fold(0x811c_9dc5, |hash, word| (hash ^ word as u32).wrapping_mul(0x0100_0193))
    }

    /// The fewest left clicks that clear the board.
    pub fn three_bv(&self) -> usize {
        self.clicks_to_turn(|_| true)
    }

    /// The 3BV of only those cards for which `counts` is true. An opening needs all of its blank cards.
    pub fn clicks_to_turn(&self, counts: impl Fn(usize) -> bool) -> usize {
        let mut reached = vec![false; self.values.len()];
        let mut region = Vec::new();
        let cards = || (0..self.values.len()).filter(|&index| counts(index));
        let mut clicks = 0;
        for blank in cards().filter(|&index| self.values[index] == 0) {
            region.clear();
            self.flood(blank, &mut region, |index| !std::mem::replace(&mut reached[index], true));
            let is_whole = region.iter().all(|&index| self.values[index] != 0 || counts(index));
            clicks += usize::from(is_whole && !region.is_empty());
        }
        let borders_blank = |index: usize| self.grid.neighbours(index).any(|next| self.values[next] == 0);
        clicks + cards().filter(|&index| self.values[index] > 0 && !borders_blank(index)).count()
    }

    /// Flood fill: appends `start` and every card that it opens to `region`. `claim` says whether to take a card, and
    /// must return true at most once for each.
    pub fn flood(&self, start: usize, region: &mut Vec<usize>, mut claim: impl FnMut(usize) -> bool) {
        let mut visited = region.len();
        if claim(start) {
            region.push(start);
        }
        while let Some(&index) = region.get(visited) {
            visited += 1;
            if self.values[index] == 0 {
                self.grid.visit_neighbours(index, |next| {
                    if claim(next) {
                        region.push(next);
                    }
                });
            }
        }
    }
}
