use serde_json::{Value, json};

use crate::{flipmine, with_file};

const POSITION: &str = "4x2x2\n1FHH\nH?HH\n";

fn analyze(text: &str) -> Value {
    serde_json::from_str(&with_file("p.MINE", text, "analyze FILE --json", "").out).unwrap()
}

#[test]
fn a_position_gets_each_cards_chance_and_flags_are_not_trusted() {
    let third = 1.0 / 3.0;
    let probability = [[0.0, third, 0.25, 0.25], [third, third, 0.25, 0.25]];
    assert_eq!(
        analyze(POSITION),
        json!({"rows": 2, "cols": 4, "bombs": 2, "exact": true, "probability": probability})
    );
    assert!(flipmine("analyze -", POSITION).out.contains("0 |   1 33% 25% 25%"));
}

#[test]
fn a_typed_position_reads_like_a_clean_one() {
    assert_eq!(analyze("\u{feff}\r\n4 X 2 x 2 \r\n1 f h h\r\n\r\nh ? H H"), analyze(POSITION));
}

#[test]
fn a_board_gets_its_3bv() {
    let report: Value = serde_json::from_str(&flipmine("analyze - --json", "..*.*....").out).unwrap();
    assert_eq!(report, json!({"rows": 1, "cols": 9, "bombs": 2, "3bv": 3}));
}

#[test]
fn a_bad_or_impossible_position_is_refused_with_the_reason() {
    for (text, reason) in [
        ("3x1x2\n2HH", "the 2 at row 0, column 0 has only 1 face down"),
        ("3x1x1\n1H0", "contradict each other"),
        ("3x1x1\nH2H", "at least 2 bombs, but the total is 1"),
        ("3x1x3\n1HH", "at most 2 bombs, but the total is 3"),
        ("3x1\n1HH", "line 1: expected width, height and bombs"),
        ("300x1x1\n1HH", "line 1: columns must be from 1 to 255"),
        ("3x2x1\n1HH", "the rows end after 1"),
        ("3x1x1\n1HH\nHHH", "line 3: the height is 1"),
        ("3x1x1\n1H9", "line 2: '9' is not a card"),
    ] {
        let run = with_file("p.mine", text, "analyze FILE", "");
        assert!(run.code == 1 && run.err.contains("p.mine: ") && run.err.contains(reason), "{}", run.err);
    }
}

#[test]
fn the_search_for_needless_guesses_in_a_tangled_game_ends_and_says_so() {
    let run = flipmine("analyze tests/fixtures/files/tangled-60x60.rawvf", "");
    assert!(run.code == 0 && run.out.contains("on were not judged"), "{}", run.out);
}
