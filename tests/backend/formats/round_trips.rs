use flipmine::Layout;
use formats::{SharedBoard, mbf, share_code, text_board};
use proptest::prelude::*;
use support::seeded;

/// Any shape, from no bombs to one safe card, with that card.
fn boards() -> impl Strategy<Value = (Layout, usize)> {
    let side = || prop_oneof![8 => 1..32usize, 1 => Just(255)];
    (side(), side(), 0..=100u64, any::<u64>()).prop_map(|(rows, cols, percent, seed)| {
        let safe = seed as usize % (rows * cols);
        let is_bomb =
            |&card: &usize| ((card as u64 ^ seed).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) % 100 < percent;
        (
            Layout::new(rows, cols, (0..rows * cols).filter(|&card| card != safe).filter(is_bomb)).unwrap(),
            safe,
        )
    })
}

fn starting_at(layout: Layout, first: usize) -> SharedBoard {
    SharedBoard { first: Some(first), ..layout.into() }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_board_survives_text_mbf_and_its_code((board, first) in boards()) {
        prop_assert_eq!(&text_board::read(&text_board::write(&board)).unwrap(), &board);
        prop_assert_eq!(&mbf::read(&mbf::write(&board)).unwrap(), &board);
        for (first, milliseconds_to_beat) in [(Some(first), None), (None, None), (Some(first), Some(u32::MAX))] {
            let shared = SharedBoard { layout: board.clone(), first, milliseconds_to_beat };
            prop_assert_eq!(share_code::read(&share_code::write(&shared)), Ok(shared));
        }
    }

    #[test]
    fn a_code_with_a_wrong_character_is_refused((board, first) in boards(), time in any::<Option<u32>>(), at in any::<usize>(), wrong in "[0-9A-HJ-KM-NP-TV-Z]") {
        let mut code = share_code::write(&SharedBoard { milliseconds_to_beat: time, ..starting_at(board, first) });
        let at = 4 + at % (code.len() - 4);
        prop_assume!(code[at..=at] != wrong);
        code.replace_range(at..=at, &wrong);
        prop_assert!(share_code::read(&code).is_err());
    }
}

#[test]
fn a_code_that_has_been_given_out_keeps_its_meaning_however_it_is_typed() {
    let board = text_board::read(include_str!("../../fixtures/files/board.txt")).unwrap();
    let code = include_str!("../../fixtures/files/code.txt").trim();
    let board = starting_at(board, 4);
    assert_eq!(share_code::write(&board), code);
    let challenge = include_str!("../../fixtures/files/challenge.txt");
    assert_eq!(
        share_code::read(challenge),
        Ok(SharedBoard { milliseconds_to_beat: Some(83_420), ..board.clone() })
    );
    let (prefix, body) = code.split_at(4);
    let spread: String = body.chars().flat_map(|letter| [letter, ' ']).collect();
    for typed in [
        code.to_lowercase(),
        format!(" {prefix}\r\n{spread}\n"),
        prefix.to_owned() + &body.replace('0', "O"),
        format!("Codes begin with FM1. Try `{code}` and beat me"),
        format!("{code} took me 9 s"),
        format!("试试{code}吧"),
    ] {
        assert_eq!(share_code::read(&typed), Ok(board.clone()), "{typed}");
    }
    assert!(share_code::read(&format!("{code}A")).is_err());
    assert!((0..code.len()).all(|length| share_code::read(&code[..length]).is_err()));
}

#[test]
fn the_longest_codes_are_read() {
    for step in 1..6 {
        let board = Layout::new(255, 255, (1..255 * 255).filter(|card| card % 5 < step)).unwrap();
        let board = starting_at(board, 0);
        assert_eq!(share_code::read(&share_code::write(&board)), Ok(board));
    }
}
