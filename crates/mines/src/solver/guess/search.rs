//! Finds the order of moves that wins in the most layouts.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use crate::solver::deduce::deducer::bits;
use crate::solver::split_mix::split_mix;

/// The work budget of a search, in layouts read. When it is used up, the best move so far is returned.
const WORK_LIMIT: usize = 5_000_000;
/// The bound on memory: each remembered position takes about 40 bytes.
const MOST_REMEMBERED: usize = 100_000;
/// Added to what a card shows in a layout where it is a bomb.
pub const BOMB: u8 = 16;
/// Cards are read in chunks of this size, so that the loops compile to vector instructions.
pub const LANES: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Guess {
    /// The number of layouts in which the card is a bomb.
    bombs: u32,
    /// 8 minus the spread of the numbers that the card can show, so that more informative cards sort first.
    dullness: u8,
    card: usize,
}

type Span = std::ops::Range<usize>;

/// An identity hasher, for keys that are random already.
#[derive(Default)]
struct IdentityHasher(u64);

impl Hasher for IdentityHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash << 8 | u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// A depth-first search, in which a position is a range of `layouts`. Each move pushes onto `layouts` and `guesses`.
pub struct Search<'a> {
    /// One row of `width` bytes for each layout, holding what each card shows in that layout.
    shows: &'a [u8],
    width: usize,
    /// A position's key is the exclusive or of its layouts' keys.
    keys: Vec<u64>,
    /// The cache: each position's number of wins, and whether that is exact or only an upper bound.
    known: HashMap<u64, (u32, bool), BuildHasherDefault<IdentityHasher>>,
    layouts: Vec<u32>,
    guesses: Vec<Guess>,
    /// How many of the safest guesses are tried at each turn.
    limits: usize,
    work_left: usize,
}

impl<'a> Search<'a> {
    pub fn new(shows: &'a [u8], width: usize, limits: usize) -> Self {
        let (count, mut seed) = (shows.len() / width, 0);
        Self {
            shows,
            width,
            keys: (0..count).map(|_| split_mix(&mut seed)).collect(),
            known: HashMap::default(),
            layouts: (0..count as u32).collect(),
            guesses: Vec::new(),
            limits,
            work_left: WORK_LIMIT,
        }
    }

    pub fn layouts(&self) -> usize {
        self.keys.len()
    }

    /// The cards that are worth turning first, safest first.
    pub fn first_moves(&mut self) -> Vec<usize> {
        let safe = self.find_guesses(0..self.layouts());
        self.guesses.sort_unstable();
        self.guesses.drain(..).map(|guess| guess.card).chain(safe).collect()
    }

    /// The card that wins most often, with its chance to win. A tie goes to the earlier card.
    pub fn best_of(&mut self, cards: impl IntoIterator<Item = usize>) -> Option<(usize, f64)> {
        let (mut best, mut most_wins) = (None, 0);
        for card in cards {
            let Some(wins) = self.wins_after(0..self.layouts(), card, most_wins) else { break };
            if wins > most_wins {
                (best, most_wins) = (Some(card), wins);
            }
        }
        Some((best?, most_wins as f64 / self.layouts() as f64))
    }

    /// Pushes onto `guesses` the cards that can show more than one number, since no other is worth its risk. If one of
    /// them is safe in every layout, returns it and pushes nothing, since no move can do better.
    fn find_guesses(&mut self, position: Span) -> Option<usize> {
        let (shows, width) = (self.shows, self.width);
        let first_guess = self.guesses.len();
        for first in (0..width).step_by(LANES) {
            let (mut lowest, mut highest, mut bombs) = ([u8::MAX; LANES], [0; LANES], [0; LANES]);
            for batch in self.layouts[position.clone()].chunks(u8::MAX.into()) {
                let mut batch_bombs = [0_u8; LANES];
                for &layout in batch {
                    let row = &shows[layout as usize * width + first..][..LANES];
                    for lane in 0..LANES {
                        lowest[lane] = lowest[lane].min(row[lane]);
                        highest[lane] = highest[lane].max(row[lane] ^ BOMB);
                        batch_bombs[lane] += u8::from(row[lane] >= BOMB);
                    }
                }
                (0..LANES).for_each(|lane| bombs[lane] += u32::from(batch_bombs[lane]));
            }
            let (mut telling, mut safe) = (0_u32, 0_u32);
            for lane in 0..LANES {
                telling |= u32::from(highest[lane].saturating_sub(BOMB) > lowest[lane]) << lane;
                safe |= u32::from(bombs[lane] == 0) << lane;
            }
            let dullness = |lane: usize| BOMB + 8 + lowest[lane] - highest[lane];
            if let Some(lane) = bits((telling & safe).into()).min_by_key(|&lane| dullness(lane)) {
                self.guesses.truncate(first_guess);
                return Some(first + lane);
            }
            let guess =
                |lane: usize| Guess { bombs: bombs[lane], dullness: dullness(lane), card: first + lane };
            self.guesses.extend(bits(telling.into()).map(guess));
        }
        None
    }

    /// The number of layouts that the best play wins. A result of `to_beat` or less is only an upper bound. `None` when
    /// the work budget is used up.
    fn wins(&mut self, position: Span, to_beat: usize) -> Option<usize> {
        let count = position.len();
        if count == 1 || count <= to_beat {
            return Some(count);
        }
        if let [one, other] = self.layouts[position.clone()] {
            let row = |layout: u32| &self.shows[layout as usize * self.width..][..self.width];
            let differs = |(&one, &other): (&u8, &u8)| (one != other) & (one | other < BOMB);
            return Some(
                1 + usize::from(row(one).iter().zip(row(other)).fold(false, |any, pair| any | differs(pair))),
            );
        }
        self.work_left = self.work_left.checked_sub(count + 16)?;
        let key = self.layouts[position.clone()]
            .iter()
            .fold(0_u64, |key, &layout| key ^ self.keys[layout as usize]);
        if let Some(&(wins, is_exact)) = self.known.get(&key)
            && (is_exact || wins as usize <= to_beat)
        {
            return Some(wins as usize);
        }
        let first_guess = self.guesses.len();
        let best = match self.find_guesses(position.clone()) {
            Some(safe) => self.wins_after(position, safe, to_beat)?,
            None => {
                self.guesses[first_guess..].sort_unstable();
                let mut best = 1;
                for at in (first_guess..self.guesses.len()).take(self.limits) {
                    let guess = self.guesses[at];
                    let survivors = count - guess.bombs as usize;
                    if survivors <= best.max(to_beat) {
                        best = best.max(survivors);
                        break;
                    }
                    best = best.max(self.wins_after(position.clone(), guess.card, best.max(to_beat))?);
                }
                self.guesses.truncate(first_guess);
                best
            }
        };
        if self.known.len() < MOST_REMEMBERED {
            self.known.insert(key, (best as u32, best > to_beat));
        }
        Some(best)
    }

    /// As [`Self::wins`], once this card is turned.
    fn wins_after(&mut self, position: Span, card: usize, to_beat: usize) -> Option<usize> {
        const LOST: usize = 9;
        let (shows, width) = (self.shows, self.width);
        let number = |layout: u32| usize::from(shows[layout as usize * width + card]).min(LOST);
        let mut counts = [0; LOST + 1];
        self.layouts[position.clone()].iter().for_each(|&layout| counts[number(layout)] += 1);
        let (top, mut ends) = (self.layouts.len(), [0; LOST + 1]);
        (1..=LOST).for_each(|number| ends[number] = ends[number - 1] + counts[number - 1]);
        self.layouts.resize(top + position.len(), 0);
        let (below, sorted) = self.layouts.split_at_mut(top);
        for &layout in &below[position.clone()] {
            sorted[ends[number(layout)]] = layout;
            ends[number(layout)] += 1;
        }
        let mut reachable = position.len() - counts[LOST];
        for (&count, &end) in counts[..LOST].iter().zip(&ends).filter(|&(&count, _)| count > 1) {
            if reachable > to_beat {
                let others = reachable - count;
                reachable =
                    others + self.wins(top + end - count..top + end, to_beat.saturating_sub(others))?;
            }
        }
        self.layouts.truncate(top);
        Some(reachable)
    }
}
