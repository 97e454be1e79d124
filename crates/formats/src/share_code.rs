//! A board, its first card and perhaps a time to beat, as one line to paste. See docs/files.md for the bits.

use mines::{BOMB, Layout};

use super::format::DocumentKind;
use super::text::as_text;
use super::{Cause, Document, Format, FormatError, SharedBoard};

pub(super) const FORMAT: Format = Format {
    extensions: &[],
    recognises: |bytes| is_code(&as_text(bytes)),
    read: Some(|bytes| read(&as_text(bytes)).map(Document::Board)),
    holds: DocumentKind::Board(None),
};

/// `FM1` codes have no time to beat, and `FM2` codes have one.
const PREFIXES: [&str; 2] = ["FM1", "FM2"];
const TIME_BITS: u32 = 32;
/// Crockford's base 32, which has no letters that look like digits.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
/// The checksum's modulus. It is prime, so that any one wrong character and any swap of two changes the checksum.
const MODULUS: usize = 1021;
/// The longest code that is written has under 27,000 characters.
const MOST_CHARACTERS: usize = 30_000;
/// Characters ignored inside a code: hyphens, email quote marks, and the invisible breaks that apps put in long words.
const PASSED_OVER: &str = "->|\u{ad}\u{200b}\u{2010}\u{2011}\u{2013}";
/// The most words of one message that are tried as codes.
const MOST_TRIES: usize = 10;

/// Whether any word of the text starts with a code's prefix.
pub fn is_code(text: &str) -> bool {
    after_prefixes(text).next().is_some()
}

/// For each word that starts with a prefix: whether that kind of code has a time, and all the text after the prefix.
fn after_prefixes(text: &str) -> impl Iterator<Item = (bool, &str)> {
    let starts = text.match_indices(['F', 'f']).map(|(start, _)| text.split_at(start));
    starts.filter(|(before, _)| !before.ends_with(is_in_a_word)).filter_map(|(_, rest)| {
        let (prefix, body) = rest.split_at_checked(PREFIXES[0].len())?;
        Some((PREFIXES.iter().position(|known| known.eq_ignore_ascii_case(prefix))? == 1, body))
    })
}

/// Only ASCII counts, because Chinese puts no space between its words and a code.
fn is_in_a_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric()
}

fn width_of(largest: usize) -> u32 {
    usize::BITS - largest.leading_zeros()
}

/// How many low bits of a gap between bombs are written in binary. The rest is written in unary.
fn binary_bits(cards: usize, bombs: usize) -> u32 {
    (cards.saturating_sub(bombs) / bombs.max(1)).max(1).ilog2()
}

fn check_of(digits: &[usize], has_time: bool) -> [usize; 2] {
    let check = digits.iter().fold(1 + usize::from(has_time), |check, digit| (check * 32 + digit) % MODULUS);
    [check / 32, check % 32]
}

pub fn write(SharedBoard { layout, first, milliseconds_to_beat }: &SharedBoard) -> String {
    let (cards, mut bits) = (layout.values().len(), Vec::new());
    let mut put = |value: usize, width: u32| bits.extend((0..width).rev().map(|bit| value >> bit & 1));
    milliseconds_to_beat.inspect(|&time| put(time as usize, TIME_BITS));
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
    let has_time = milliseconds_to_beat.is_some();
    digits.extend(check_of(&digits, has_time));
    let letters: String = digits.into_iter().map(|digit| char::from(ALPHABET[digit])).collect();
    format!("{}-{letters}", PREFIXES[usize::from(has_time)])
}

/// Ignores case, spaces, line breaks, hyphens and surrounding words, since codes get pasted into chats and retyped.
pub fn read(text: &str) -> Result<SharedBoard, FormatError> {
    let found = after_prefixes(text).take(MOST_TRIES).find_map(|(has_time, body)| decode(has_time, body));
    Ok(found.ok_or(Cause::BadCode)?)
}

/// Decodes the code at the start of `body`. The encoded sizes determine where it ends, so other text may follow.
fn decode(has_time: bool, body: &str) -> Option<SharedBoard> {
    let letters = || {
        body.char_indices().filter(|&(_, letter)| !letter.is_whitespace() && !PASSED_OVER.contains(letter))
    };
    let digits: Vec<usize> =
        letters().take(MOST_CHARACTERS).map_while(|(_, letter)| digit_of(letter)).collect();
    let mut bits = digits.iter().flat_map(|digit| (0..5).rev().map(move |bit| digit >> bit & 1));
    let mut take = |width: u32| (0..width).try_fold(0, |value, _| Some(value << 1 | bits.next()?));
    let milliseconds_to_beat = if has_time { Some(take(TIME_BITS)? as u32) } else { None };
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
    let (digits, after) = digits.split_at(digits.len() - bits.count() / 5);
    let (last, _) = letters().nth(digits.len() + 1)?;
    let is_whole =
        after.starts_with(&check_of(digits, has_time)) && !body[last + 1..].starts_with(is_in_a_word);
    (starts_safely && is_whole).then_some(SharedBoard { layout, first, milliseconds_to_beat })
}

fn digit_of(letter: char) -> Option<usize> {
    let letter = match letter.to_ascii_uppercase() {
        'O' => '0',
        'I' | 'L' => '1',
        other => other,
    };
    ALPHABET.iter().position(|&known| char::from(known) == letter)
}
