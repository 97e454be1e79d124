use super::deducer::Look;
use super::sites::Sites;
use crate::mines::Layout;

/// Gives a random number below the one it is given.
pub trait Pick: FnMut(usize) -> usize {}
impl<F: FnMut(usize) -> usize> Pick for F {}

/// Moves a random few of the places to the front, and returns those.
pub fn choose<'a>(count: usize, places: &'a mut [usize], pick: &mut impl Pick) -> &'a [usize] {
    for drawn in 0..count {
        places.swap(drawn, drawn + pick(places.len() - drawn));
    }
    &places[..count]
}

/// A layout that the dealer is still working on, indexed by site.
#[derive(Clone)]
pub struct Draft {
    sites: Sites,
    bomb: Vec<bool>,
    around: Vec<u8>,
    bombs: usize,
}

impl Draft {
    pub fn new(sites: Sites) -> Self {
        Self { sites, bomb: vec![false; sites.count()], around: vec![0; sites.count()], bombs: 0 }
    }

    pub fn set_bombs(&mut self, bombs: &[usize]) {
        self.bomb.fill(false);
        bombs.iter().for_each(|&site| self.bomb[site] = true);
        self.bombs = bombs.len();
        // Adding eight shifted copies of the whole board compiles to vector instructions.
        let (first, last) = (self.sites.of(0), self.sites.of(self.sites.grid.cards() - 1));
        self.around.fill(0);
        for from in self.sites.around(first) {
            self.around[first..=last]
                .iter_mut()
                .zip(&self.bomb[from..])
                .for_each(|(sum, &bomb)| *sum += u8::from(bomb));
        }
    }

    /// Adds or removes a bomb, and returns the change to the numbers around it.
    pub fn flip(&mut self, site: usize) -> i8 {
        self.bomb[site] ^= true;
        let change = if self.bomb[site] { 1 } else { -1 };
        self.bombs = self.bombs.wrapping_add_signed(change.into());
        for next in self.sites.around(site) {
            self.around[next] = self.around[next].wrapping_add_signed(change);
        }
        change
    }

    /// Deals the bombs of these sites among them again.
    pub fn shuffle(&mut self, sites: &mut [usize], pick: &mut impl Pick) {
        let bombs: Vec<usize> = sites.iter().copied().filter(|&site| self.bomb[site]).collect();
        for &site in bombs.iter().chain(choose(bombs.len(), sites, pick)) {
            self.flip(site);
        }
    }

    pub fn is_bomb(&self, site: usize) -> bool {
        self.bomb[site]
    }

    pub fn bombs_around(&self, site: usize) -> u8 {
        self.around[site]
    }

    pub fn bombs(&self) -> usize {
        self.bombs
    }

    /// All that a deducer gets to see: the number on a card that it has proved safe.
    pub fn look(&self) -> impl Look {
        |site| Some(self.around[site])
    }

    pub fn layout(&self) -> Layout {
        let bombs = self.sites.all().enumerate().filter(|&(_, site)| self.bomb[site]);
        Layout::on_grid(self.sites.grid, bombs.map(|(card, _)| card))
    }
}
