//! A board and its first card as one line to paste. See docs/files.md for the bits.

use super::{Cause, FormatError};
use crate::mines::{BOMB, Layout};

const PREFIX: &str = "FM1-";
/// Crockford's base 32, which has no letters that look like digits.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
/// A prime, so that any one wrong character and any swap of two changes the check.
const MODULUS: usize = 1021;
/// The longest code that is written has under 27,000.
const MOST_CHARACTERS: usize = 30_000;

pub fn is_code(text: &str) -> bool {
    text.trim_start()
        .get(..PREFIX.len() - 1)
        .is_some_and(|start| start.eq_ignore_ascii_case(&PREFIX[..start.len()]))
}

fn width_of(largest: usize) -> u32 {
    usize::BITS - largest.leading_zeros()
}

/// How many low bits of a gap between bombs are written in binary. The rest is written in unary.
fn binary_bits(cards: usize, bombs: usize) -> u32 {
    (cards.saturating_sub(bombs) / bombs.max(1)).max(1).ilog2()
}

fn check_of(digits: &[usize]) -> [usize; 2] {
    let check = digits.iter().fold(1, |check, digit| (check * 32 + digit) % MODULUS);
    [check / 32, check % 32]
}

pub fn write(layout: &Layout, first: Option<usize>) -> String {
    let (cards, mut bits) = (layout.values().len(), Vec::new());
    let mut put = |value: usize, width: u32| bits.extend((0..width).rev().map(|bit| value >> bit & 1));
    put(layout.rows(), 8);
    put(layout.cols(), 8);
    put(first.map_or(0, |first| first + 1), width_of(cards));
    put(layout.bombs(), width_of(cards));
    let (binary, mut next) = (binary_bits(cards, layout.bombs()), 0);
    for bomb in layout.bomb_cards() {
        let gap = bomb - std::mem::replace(&mut next, bomb + 1);
        (0..gap >> binary).for_each(|_| put(1, 1));
        put(0, 1);
        put(gap, binary);
    }
    bits.resize(bits.len().next_multiple_of(5), 0);
    let mut digits: Vec<usize> =
        bits.chunks(5).map(|five| five.iter().fold(0, |digit, bit| digit << 1 | bit)).collect();
    digits.extend(check_of(&digits));
    PREFIX.chars().chain(digits.into_iter().map(|digit| char::from(ALPHABET[digit]))).collect()
}

/// Case, spaces, line breaks and hyphens do not matter, since codes pass through chats and people.
pub fn read(text: &str) -> Result<(Layout, Option<usize>), FormatError> {
    Ok(decode(text).ok_or(Cause::BadCode)?)
}

fn decode(text: &str) -> Option<(Layout, Option<usize>)> {
    let body = is_code(text).then(|| &text.trim_start()[PREFIX.len() - 1..])?;
    let letters = body.chars().filter(|&letter| !letter.is_whitespace() && letter != '-');
    let digits: Vec<usize> = letters.take(MOST_CHARACTERS).map(digit_of).collect::<Option<_>>()?;
    let (digits, check) = digits.split_last_chunk()?;
    let mut bits = digits.iter().flat_map(|digit| (0..5).rev().map(move |bit| digit >> bit & 1));
    let mut take = |width: u32| (0..width).try_fold(0, |value, _| Some(value << 1 | bits.next()?));
    let (rows, cols) = (take(8)?, take(8)?);
    let (first, count) = (take(width_of(rows * cols))?.checked_sub(1), take(width_of(rows * cols))?);
    let (binary, mut bombs) = (binary_bits(rows * cols, count), Vec::new());
    for _ in 0..count {
        let mut unary = 0_usize;
        while take(1)? == 1 {
            unary += 1;
        }
        let gap = unary.checked_mul(1 << binary)?.checked_add(take(binary)?)?;
        bombs.push(gap.checked_add(bombs.last().map_or(0, |last: &usize| last.saturating_add(1)))?);
    }
    let layout = Layout::new(rows, cols, bombs).ok()?;
    let starts_safely =
        first.is_none_or(|first| layout.values().get(first).is_some_and(|&value| value != BOMB));
    (starts_safely && take(5).is_none() && *check == check_of(digits)).then_some((layout, first))
}

fn digit_of(letter: char) -> Option<usize> {
    let letter = match letter.to_ascii_uppercase() {
        'O' => '0',
        'I' | 'L' => '1',
        other => other,
    };
    ALPHABET.iter().position(|&known| char::from(known) == letter)
}
