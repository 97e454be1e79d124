use mines::Layout;

/// The eight-connected regions of one kind of card.
pub struct Regions {
    /// For each card, the region that it is in.
    pub of_card: Vec<Option<usize>>,
    /// For each region, how many cards it has.
    pub sizes: Vec<usize>,
}

impl Regions {
    pub fn openings(layout: &Layout) -> Self {
        Self::of(layout, |card| layout.values()[card] == 0)
    }

    /// The regions of the numbers that touch no blank card.
    pub fn islands(layout: &Layout) -> Self {
        let values = layout.values();
        Self::of(layout, |card| {
            values[card] > 0 && layout.grid().neighbours(card).all(|next| values[next] != 0)
        })
    }

    fn of(layout: &Layout, is_member: impl Fn(usize) -> bool) -> Self {
        let mut is_left: Vec<bool> = (0..layout.values().len()).map(is_member).collect();
        let (mut of_card, mut sizes) = (vec![None; is_left.len()], Vec::new());
        for first in 0..is_left.len() {
            let mut region = Vec::from_iter(std::mem::take(&mut is_left[first]).then_some(first));
            let mut size = 0;
            while let Some(card) = region.pop() {
                (of_card[card], size) = (Some(sizes.len()), size + 1);
                region.extend(
                    layout.grid().neighbours(card).filter(|&next| std::mem::take(&mut is_left[next])),
                );
            }
            sizes.extend((size > 0).then_some(size));
        }
        Self { of_card, sizes }
    }
}
