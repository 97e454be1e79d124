use crate::solver::deduce::clue::{Clue, NeighbourList};

/// Cards that touch exactly the same clues, and so have the same odds.
#[derive(Clone, Copy, Debug)]
pub struct Group {
    pub cards: NeighbourList,
    pub clues: NeighbourList,
}

/// Splits the clues' cards into independent regions. A region's groups are ordered so that few clues are half done
/// (have some of their cards counted, but not all) at any one time.
pub fn regions(clues: &[Clue]) -> Vec<Vec<Group>> {
    let groups = groups(clues);
    let mut unplaced = vec![NeighbourList::default(); clues.len()];
    for (index, group) in groups.iter().enumerate() {
        group.clues.iter().for_each(|clue| unplaced[clue].push(index));
    }
    let mut seen = vec![false; clues.len()];
    let mut half_done = Vec::new();
    let mut regions = Vec::new();
    for first in groups.iter().filter_map(|group| group.clues.iter().next()) {
        let mut region = Vec::new();
        half_done.push(first);
        while let Some(nearest) = (0..half_done.len().min(64)).min_by_key(|&at| unplaced[half_done[at]].len())
        {
            for index in unplaced[half_done.remove(nearest)].iter() {
                region.push(groups[index]);
                for clue in groups[index].clues.iter() {
                    unplaced[clue] = unplaced[clue].iter().filter(|&other| other != index).collect();
                    if !std::mem::replace(&mut seen[clue], true) {
                        half_done.push(clue);
                    }
                }
            }
        }
        if !region.is_empty() {
            regions.push(region);
        }
    }
    regions
}

fn groups(clues: &[Clue]) -> Vec<Group> {
    let touches = clues
        .iter()
        .enumerate()
        .flat_map(|(index, clue)| clue.cards.iter().map(move |card| (card as u32) << 16 | index as u32));
    let mut touches: Vec<u32> = touches.collect();
    touches.sort_unstable();
    let mut cards: Vec<(NeighbourList, usize)> = touches
        .chunk_by(|a, b| a >> 16 == b >> 16)
        .map(|same_card| {
            (same_card.iter().map(|&touch| touch as u16 as usize).collect(), (same_card[0] >> 16) as usize)
        })
        .collect();
    cards.sort_unstable();
    let group = |alike: &[(NeighbourList, usize)]| Group {
        clues: alike[0].0,
        cards: alike.iter().map(|&(_, card)| card).collect(),
    };
    cards.chunk_by(|a, b| a.0 == b.0).map(group).collect()
}
