/// Up to eight indices, stored inline: a card's neighbours, or the clues, groups or regions around one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct NeighbourList {
    items: [u16; 8],
    len: u8,
}

impl NeighbourList {
    pub fn push(&mut self, index: usize) {
        self.items[usize::from(self.len)] = index as u16;
        self.len += 1;
    }

    pub fn len(&self) -> usize {
        self.len.into()
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        self.items.into_iter().take(self.len()).map(usize::from)
    }

    pub fn contains(&self, index: usize) -> bool {
        self.items[..self.len()].contains(&(index as u16))
    }

    pub fn without(&self, other: &Self) -> Self {
        self.iter().filter(|&index| !other.contains(index)).collect()
    }
}

impl FromIterator<usize> for NeighbourList {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        let mut list = Self::default();
        indices.into_iter().for_each(|index| list.push(index));
        list
    }
}

/// The constraint that a face-up number gives: exactly `bombs` of `cards` are bombs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clue {
    /// The card that shows the number.
    pub number: usize,
    pub cards: NeighbourList,
    pub bombs: usize,
}
