//! Slow reasoning that shares no code with the solver.

pub fn neighbours(rows: usize, cols: usize, index: usize) -> Vec<usize> {
    let (row, col) = (index / cols, index % cols);
    let places = (row.max(1) - 1..rows.min(row + 2))
        .flat_map(|r| (col.max(1) - 1..cols.min(col + 2)).map(move |c| (r, c)));
    places.map(|(r, c)| r * cols + c).filter(|&other| other != index).collect()
}

/// What a player who never guesses needs in order to clear a board.
#[derive(Debug, Default)]
pub struct Needs {
    pub pairs: usize,
    /// How many times neither one number nor two were enough.
    pub groups: usize,
    /// Whether the bomb total was needed to prove the last cards safe.
    pub total: bool,
}

/// Whether one number, two numbers and at last the bomb total clear the board from `first`.
pub fn clears_without_guessing(cols: usize, values: &[i8], first: usize) -> bool {
    grade(cols, values, first, false).is_some()
}

/// The reasoning that clears the board from `first`, or `None` if it gets stuck. `reads_groups` allows using three or
/// more numbers together.
pub fn grade(cols: usize, values: &[i8], first: usize, reads_groups: bool) -> Option<Needs> {
    let mut needs = Needs::default();
    let rows = values.len() / cols;
    let around: Vec<Vec<usize>> = (0..values.len()).map(|card| neighbours(rows, cols, card)).collect();
    let mut is_bomb: Vec<Option<bool>> = vec![None; values.len()];
    is_bomb[first] = Some(false);
    let mut numbers = vec![first];
    loop {
        let statement = |&number: &usize| {
            let found = around[number].iter().filter(|&&card| is_bomb[card] == Some(true)).count();
            (
                around[number].iter().copied().filter(|&card| is_bomb[card].is_none()).collect(),
                values[number] as usize - found,
            )
        };
        numbers.retain(|&number| around[number].iter().any(|&card| is_bomb[card].is_none()));
        let statements: Vec<Statement> = numbers.iter().map(statement).collect();
        let mut proved: Vec<(usize, bool)> = statements.iter().flat_map(|alone| forced(&[alone])).collect();
        let unknown = || (0..values.len()).filter(|&card| is_bomb[card].is_none());
        if unknown().all(|card| values[card] < 0) {
            return Some(needs);
        }
        if proved.is_empty() {
            let overlap = |a: &Statement, b: &Statement| a.0.iter().any(|card| b.0.contains(card));
            let pairs = statements.iter().flat_map(|a| {
                statements.iter().filter(move |b| a < *b && overlap(a, b)).map(move |b| [a, b])
            });
            proved = pairs.flat_map(|pair| forced(&pair)).collect();
            needs.pairs += usize::from(!proved.is_empty());
        }
        if proved.is_empty() && reads_groups {
            proved = forced_by_all(&statements);
            needs.groups += usize::from(!proved.is_empty());
        }
        if proved.is_empty() {
            return unknown().all(|card| values[card] >= 0).then_some(Needs { total: true, ..needs });
        }
        for (card, bomb) in proved {
            assert_eq!(bomb, values[card] < 0);
            if is_bomb[card].replace(bomb).is_none() && !bomb {
                numbers.push(card);
            }
        }
    }
}

/// A set of cards, and how many of them are bombs.
pub type Statement = (Vec<usize>, usize);

/// The cards that are the same in every assignment which satisfies the statements, each with whether it is a bomb.
pub fn forced(statements: &[&Statement]) -> Vec<(usize, bool)> {
    let mut cards: Vec<usize> = statements.iter().flat_map(|statement| statement.0.clone()).collect();
    cards.sort();
    cards.dedup();
    let mask = |of: &[usize]| of.iter().map(|card| 1u64 << cards.binary_search(card).unwrap()).sum::<u64>();
    let masks: Vec<(u64, u32)> = statements.iter().map(|(of, bombs)| (mask(of), *bombs as u32)).collect();
    let (mut always, mut ever) = (u64::MAX, 0);
    let mut partial = vec![(0u64, 0)];
    while let Some((bombs, decided)) = partial.pop() {
        if masks.iter().all(|&(mask, wanted)| {
            ((bombs & mask).count_ones()..=(bombs & mask).count_ones() + (mask >> decided).count_ones())
                .contains(&wanted)
        }) {
            if decided == cards.len() {
                (always, ever) = (always & bombs, ever | bombs);
            } else {
                partial.extend([(bombs, decided + 1), (bombs | 1 << decided, decided + 1)]);
            }
        }
    }
    let same = cards.iter().enumerate().filter(|&(bit, _)| (always ^ ever) >> bit & 1 == 0);
    same.map(|(bit, &card)| (card, always >> bit & 1 == 1)).collect()
}

/// As [`forced`], for any number of cards: a card is forced if its other value leads to a contradiction.
fn forced_by_all(statements: &[Statement]) -> Vec<(usize, bool)> {
    fn allows(statements: &[Statement], touched: &[usize], card: usize, is_bomb: bool) -> bool {
        let (mut rest, mut touched) = (statements.to_vec(), touched.to_vec());
        for (at, (cards, bombs)) in
            rest.iter_mut().enumerate().filter(|(_, (cards, _))| cards.contains(&card))
        {
            cards.retain(|&other| other != card);
            match bombs.checked_sub(is_bomb.into()).filter(|&left| left <= cards.len()) {
                Some(left) => *bombs = left,
                None => return false,
            }
            touched.push(at);
        }
        // Untouched statements need no check, because the real board satisfies them.
        let open = touched.iter().map(|&at| &rest[at]).filter(|(cards, _)| !cards.is_empty());
        let tightest = open.min_by_key(|(cards, bombs)| (*bombs).min(cards.len() - bombs));
        tightest.is_none_or(|(cards, _)| {
            [false, true].iter().any(|&next| allows(&rest, &touched, cards[0], next))
        })
    }
    let cards: std::collections::BTreeSet<usize> = statements.iter().flat_map(|one| one.0.clone()).collect();
    let claims = cards.into_iter().flat_map(|card| [(card, false), (card, true)]);
    claims.filter(|&(card, is_bomb)| !allows(statements, &[], card, !is_bomb)).collect()
}

/// Each card's chance of a bomb, from trying every layout. `None` if no layout fits.
pub fn brute_force(cols: usize, numbers: &[Option<u8>], bombs: usize) -> Option<Vec<f64>> {
    let mask = |cards: Vec<usize>| cards.iter().map(|card| 1u32 << card).sum::<u32>();
    let face_down = mask((0..numbers.len()).filter(|&card| numbers[card].is_none()).collect());
    let clues = numbers
        .iter()
        .enumerate()
        .filter_map(|(card, number)| Some((mask(neighbours(numbers.len() / cols, cols, card)), (*number)?)));
    let clues: Vec<(u32, u8)> = clues.collect();
    let subsets = std::iter::successors(Some(face_down), |&set| (set != 0).then(|| (set - 1) & face_down));
    let fits = |layout: &u32| {
        layout.count_ones() as usize == bombs
            && clues.iter().all(|&(around, number)| (layout & around).count_ones() == u32::from(number))
    };
    let layouts: Vec<u32> = subsets.filter(fits).collect();
    let chance = |card| {
        layouts.iter().filter(|&&layout| layout >> card & 1 == 1).count() as f64 / layouts.len() as f64
    };
    (!layouts.is_empty()).then(|| (0..numbers.len()).map(chance).collect())
}
