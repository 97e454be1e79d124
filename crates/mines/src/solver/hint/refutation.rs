//! Spells out a proof over several numbers: suppose the opposite, and read one number at a time until one breaks.

use crate::solver::deduce::clue::Clue;

/// Nobody would follow a longer proof, or one with more cases.
const MOST_NUMBERS: usize = 24;
const MOST_WAYS: usize = 4096;

/// What a step finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    /// The number is read as it stands, with nothing supposed. A worked example has such steps.
    Reads,
    /// The first step, which reads no number.
    Suppose,
    /// The number has all its bombs, so its other cards are safe.
    HasAll,
    /// The number needs all its other cards to be bombs.
    NeedsAll,
    /// The number decides no card yet, and a later step uses it.
    Narrows,
    /// The number decides cards together with those that only narrowed things down.
    Decides,
    TooMany,
    TooFew,
    /// The number has too many bombs in some cases, and too few in the others.
    Breaks,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProofStep {
    pub finding: Finding,
    /// The number that it reads, less the cards that earlier steps have decided.
    pub clue: Option<Clue>,
    /// The cards that it decides, each with whether it would be a bomb.
    pub decided: Vec<(usize, bool)>,
}

/// Every way to place bombs on the cards that have been `seen`. A bit stands for a card of the group.
struct Ways {
    seen: u128,
    bombs: Vec<u128>,
}

impl Ways {
    fn with(&self, cards: u128, bombs: usize) -> Self {
        let new = cards & !self.seen;
        let subsets = || std::iter::successors(Some(new), move |&set| (set != 0).then(|| (set - 1) & new));
        let longer = self.bombs.iter().flat_map(|&way| subsets().map(move |more| way | more));
        let fits = |way: &u128| (way & cards).count_ones() as usize == bombs;
        Self { seen: self.seen | cards, bombs: longer.filter(fits).collect() }
    }

    fn sure_bombs(&self) -> u128 {
        self.bombs.iter().fold(self.seen, |always, way| always & way)
    }

    fn decided(&self) -> u128 {
        self.sure_bombs() | self.bombs.iter().fold(self.seen, |never, way| never & !way)
    }

    /// Why no way is left once a number with these cards and bombs is read.
    fn fault(&self, cards: u128, bombs: usize) -> Finding {
        let counts = || self.bombs.iter().map(|way| (way & cards).count_ones() as usize);
        if counts().all(|count| count > bombs) {
            Finding::TooMany
        } else if counts().all(|count| count + ((cards & !self.seen).count_ones() as usize) < bombs) {
            Finding::TooFew
        } else {
            Finding::Breaks
        }
    }
}

/// The steps from supposing that `card` is a bomb, or is not, to a number that breaks. `None` if they are too many.
pub fn refute(mut clues: Vec<Clue>, card: usize, as_bomb: bool) -> Option<Vec<ProofStep>> {
    let mut cards: Vec<usize> = clues.iter().flat_map(|clue| clue.cards.iter()).collect();
    cards.sort_unstable();
    cards.dedup();
    if clues.len() > MOST_NUMBERS || cards.len() > u128::BITS as usize {
        return None;
    }
    let bit = |card: usize| cards.binary_search(&card).map_or(0, |place| 1_u128 << place);
    let mask = |clue: &Clue| clue.cards.iter().map(bit).sum::<u128>();
    let mut ways = Ways { seen: bit(card), bombs: vec![if as_bomb { bit(card) } else { 0 }] };
    let mut steps = vec![ProofStep { finding: Finding::Suppose, clue: None, decided: vec![(card, as_bomb)] }];
    while (1..=MOST_WAYS).contains(&ways.bombs.len()) {
        let (known, known_bombs) = (ways.decided(), ways.sure_bombs());
        let touching = clues.iter().enumerate().filter(|(_, clue)| mask(clue) & ways.seen != 0);
        // A number that decides something comes before one that only adds cases.
        let (place, next) = touching
            .map(|(place, clue)| (place, ways.with(mask(clue), clue.bombs)))
            .min_by_key(|(_, next)| (next.decided() == known && !next.bombs.is_empty(), next.bombs.len()))?;
        let whole = clues.swap_remove(place);
        let clue = Clue {
            cards: whole.cards.iter().filter(|&card| bit(card) & known == 0).collect(),
            bombs: whole.bombs.saturating_sub((mask(&whole) & known_bombs).count_ones() as usize),
            ..whole
        };
        let found = if next.bombs.is_empty() { 0 } else { next.decided() & !known };
        let finding = match found {
            _ if next.bombs.is_empty() => ways.fault(mask(&whole), whole.bombs),
            0 => Finding::Narrows,
            _ if found == mask(&clue) && clue.bombs == 0 => Finding::HasAll,
            _ if found == mask(&clue) && clue.bombs == clue.cards.len() => Finding::NeedsAll,
            _ => Finding::Decides,
        };
        let decided = cards.iter().filter(|&&card| bit(card) & found != 0);
        let decided = decided.map(|&card| (card, bit(card) & next.sure_bombs() != 0)).collect();
        steps.push(ProofStep { finding, clue: Some(clue), decided });
        ways = next;
    }
    ways.bombs.is_empty().then_some(steps)
}
