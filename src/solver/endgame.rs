//! Perfect play once few layouts remain, by searching every order of moves.

use std::collections::HashMap;

use super::Odds;
use super::deducer::Deducer;

const MOST_LAYOUTS: f64 = 800.0;
/// The bound on listing and searching, in steps.
const WORK_LIMIT: usize = 4_000_000;
/// The bound on memory: each remembered set of layouts takes about a hundred bytes.
const MOST_REMEMBERED: usize = 100_000;
/// What a card shows in a layout where it is a bomb.
const BOMB: u8 = 9;

/// A set of the uncertain cards.
type Cards = u128;

/// The guess that wins in the most layouts, if they are few enough to search.
pub fn best_guess(deducer: &Deducer, odds: &Odds, total: usize) -> Option<usize> {
    if odds.ln_layouts > MOST_LAYOUTS.ln() {
        return None;
    }
    let (grid, clues) = (deducer.sites().grid, deducer.clues());
    let mut cards: Vec<usize> = (0..grid.cards()).filter(|&card| odds.chances[card].fract() != 0.0).collect();
    if cards.len() > Cards::BITS as usize {
        return None;
    }
    // Cards that no clue touches go last, where only the total is left to satisfy.
    cards.sort_by_key(|&card| !clues.iter().any(|clue| clue.cards.contains(card)));
    let set_of = |includes: &dyn Fn(usize) -> bool| {
        cards.iter().rfold(0, |set, &card| set << 1 | Cards::from(includes(card)))
    };
    let certain = |card: &usize| odds.chances[*card] == 1.0;
    let mut demands: Vec<(Cards, usize)> = clues
        .iter()
        .map(|clue| {
            (
                set_of(&|card| clue.cards.contains(card)),
                clue.bombs - clue.cards.iter().filter(certain).count(),
            )
        })
        .collect();
    demands.push((set_of(&|_| true), total - (0..grid.cards()).filter(certain).count()));

    let mut search = Search { shows: Vec::new(), known: HashMap::new(), work_left: WORK_LIMIT };
    let mut layouts = Vec::new();
    search.list_layouts(&demands, 0, set_of(&|_| true), &mut layouts)?;
    for (bit, &card) in cards.iter().enumerate() {
        let around = set_of(&|other| grid.neighbours(card).any(|next| next == other));
        let shows =
            |layout: &Cards| if layout >> bit & 1 == 1 { BOMB } else { (layout & around).count_ones() as u8 };
        search.shows.push(layouts.iter().map(shows).collect());
    }
    let all: Vec<u16> = (0..layouts.len() as u16).collect();
    let (_, best) = search.best_move(&all, &(0..cards.len()).collect::<Vec<_>>())?;
    best.map(|bit| cards[bit])
}

struct Search {
    /// What each card shows in each layout.
    shows: Vec<Vec<u8>>,
    known: HashMap<Vec<u16>, usize>,
    work_left: usize,
}

impl Search {
    fn spend(&mut self, work: usize) -> Option<()> {
        self.work_left = self.work_left.checked_sub(work)?;
        Some(())
    }

    fn list_layouts(
        &mut self,
        demands: &[(Cards, usize)],
        bombs: Cards,
        undecided: Cards,
        layouts: &mut Vec<Cards>,
    ) -> Option<()> {
        self.spend(demands.len())?;
        let count = |set: Cards| set.count_ones() as usize;
        if demands
            .iter()
            .all(|&(set, wanted)| (count(set & bombs)..=count(set & (bombs | undecided))).contains(&wanted))
        {
            if undecided == 0 {
                layouts.push(bombs);
            } else {
                let next = 1 << undecided.trailing_zeros();
                self.list_layouts(demands, bombs, undecided ^ next, layouts)?;
                self.list_layouts(demands, bombs | next, undecided ^ next, layouts)?;
            }
        }
        Some(())
    }

    /// In how many of `layouts` perfect play wins.
    fn wins(&mut self, layouts: &[u16], cards: &[usize]) -> Option<usize> {
        if layouts.len() == 1 {
            return Some(1);
        }
        if let Some(&wins) = self.known.get(layouts) {
            return Some(wins);
        }
        let (wins, _) = self.best_move(layouts, cards)?;
        if self.known.len() < MOST_REMEMBERED {
            self.known.insert(layouts.to_vec(), wins);
        }
        Some(wins)
    }

    fn best_move(&mut self, layouts: &[u16], cards: &[usize]) -> Option<(usize, Option<usize>)> {
        self.spend(layouts.len() * cards.len())?;
        // A card that can show only one number teaches nothing, so it is never worth its risk.
        let mut telling: Vec<(usize, usize)> = Vec::new();
        for &card in cards {
            let shown = layouts.iter().map(|&layout| self.shows[card][usize::from(layout)]);
            let (values, bombs) = shown.fold((0u16, 0), |(values, bombs), value| {
                (values | 1 << value, bombs + usize::from(value == BOMB))
            });
            if (values & !(1 << BOMB)).count_ones() > 1 {
                telling.push((bombs, card));
            }
        }
        telling.sort_unstable();
        let cards: Vec<usize> = telling.iter().map(|&(_, card)| card).collect();
        let mut best = (1, None);
        for (bombs, card) in telling {
            let mut reachable = layouts.len() - bombs;
            if reachable <= best.0 {
                break;
            }
            let shows = &self.shows[card];
            let mut outcomes: Vec<(u8, u16)> =
                layouts.iter().map(|&layout| (shows[usize::from(layout)], layout)).collect();
            outcomes.sort_unstable();
            for alike in outcomes[..reachable].chunk_by(|a, b| a.0 == b.0) {
                if reachable > best.0 {
                    let alike: Vec<u16> = alike.iter().map(|&(_, layout)| layout).collect();
                    reachable -= alike.len() - self.wins(&alike, &cards)?;
                }
            }
            if reachable > best.0 {
                best = (reachable, Some(card));
            }
            // A safe card costs nothing, so no other first move can do better.
            if bombs == 0 {
                break;
            }
        }
        Some(best)
    }
}
