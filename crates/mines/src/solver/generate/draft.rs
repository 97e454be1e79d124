use crate::Layout;
use crate::solver::deduce::deducer::RevealNumber;
use crate::solver::deduce::padded_grid::PaddedGrid;

/// A source of random numbers: given `n`, it returns one in `0..n`.
pub trait RandomIndex: FnMut(usize) -> usize {}
impl<F: FnMut(usize) -> usize> RandomIndex for F {}

/// Moves `count` randomly chosen items to the front of `places`, and returns them.
pub fn choose<'a>(count: usize, places: &'a mut [usize], pick: &mut impl RandomIndex) -> &'a [usize] {
    for drawn in 0..count {
        places.swap(drawn, drawn + pick(places.len() - drawn));
    }
    &places[..count]
}

/// A layout that the dealer is still working on, indexed by cell.
#[derive(Clone)]
pub struct Draft {
    cells: PaddedGrid,
    bomb: Vec<bool>,
    around: Vec<u8>,
    bombs: usize,
}

impl Draft {
    pub fn new(cells: PaddedGrid) -> Self {
        Self { cells, bomb: vec![false; cells.count()], around: vec![0; cells.count()], bombs: 0 }
    }

    pub fn set_bombs(&mut self, bombs: &[usize]) {
        self.bomb.fill(false);
        bombs.iter().for_each(|&cell| self.bomb[cell] = true);
        self.bombs = bombs.len();
        // Adding eight shifted copies of the whole board compiles to vector instructions.
        let (first, last) = (self.cells.of(0), self.cells.of(self.cells.grid.cards() - 1));
        self.around.fill(0);
        for from in self.cells.around(first) {
            self.around[first..=last]
                .iter_mut()
                .zip(&self.bomb[from..])
                .for_each(|(sum, &bomb)| *sum += u8::from(bomb));
        }
    }

    /// Adds or removes a bomb, and returns the change to the numbers around it.
    pub fn flip(&mut self, cell: usize) -> i8 {
        self.bomb[cell] ^= true;
        let change = if self.bomb[cell] { 1 } else { -1 };
        self.bombs = self.bombs.wrapping_add_signed(change.into());
        for next in self.cells.around(cell) {
            self.around[next] = self.around[next].wrapping_add_signed(change);
        }
        change
    }

    /// Redistributes the bombs on these cells among them at random.
    pub fn shuffle(&mut self, cells: &mut [usize], pick: &mut impl RandomIndex) {
        let bombs: Vec<usize> = cells.iter().copied().filter(|&cell| self.bomb[cell]).collect();
        for &cell in bombs.iter().chain(choose(bombs.len(), cells, pick)) {
            self.flip(cell);
        }
    }

    pub fn is_bomb(&self, cell: usize) -> bool {
        self.bomb[cell]
    }

    pub fn bombs_around(&self, cell: usize) -> u8 {
        self.around[cell]
    }

    pub fn bombs(&self) -> usize {
        self.bombs
    }

    /// A deducer's only access to the layout: the number on a card that it has proved safe.
    pub fn look(&self) -> impl RevealNumber {
        |cell| Some(self.around[cell])
    }

    pub fn layout(&self) -> Layout {
        let bombs = self.cells.all().enumerate().filter(|&(_, cell)| self.bomb[cell]);
        Layout::on_grid(self.cells.grid, bombs.map(|(card, _)| card))
    }
}
