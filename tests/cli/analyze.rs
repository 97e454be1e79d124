use serde_json::{Value, json};

use crate::{flipmine, with_file, word};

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
    assert_eq!(analyze("4x2x2\n1MHH\nHmHH\nMSG: a note\nSeed = 1"), analyze(POSITION));
}

#[test]
fn a_board_gets_its_3bv() {
    let report: Value = serde_json::from_str(&flipmine("analyze - --json", "..*.*....").out).unwrap();
    assert_eq!(report, json!({"rows": 1, "cols": 9, "bombs": 2, "3bv": 3}));
}

#[test]
fn a_challenge_gets_its_time_to_beat() {
    let run = flipmine("analyze - --json", include_str!("../fixtures/files/challenge.txt"));
    assert_eq!(serde_json::from_str::<Value>(&run.out).unwrap()["seconds_to_beat"], 83.42);
}

#[test]
fn a_board_is_found_in_hex_and_in_a_message() {
    let code = include_str!("../fixtures/files/code.txt").trim();
    for text in ["05 04 00 03 01 00 03 02\r\n00 03", &format!("Board: try {code}, it is 5x4!")] {
        assert!(
            flipmine("analyze -", text).out.starts_with("Rows: 4, columns: 5, bombs: 3, 3BV: 12"),
            "{text}"
        );
    }
}

#[test]
fn guesses_are_timed_by_the_games_own_clock() {
    let events = "5 lc (8 8)\n5 lr (8 8)\n6 lc (40 8)\n6 lr (40 8)\n7 lc (104 8)\n7 lr (104 8)";
    let run = flipmine("analyze -", format!("Width: 8\nHeight: 1\nBoard:\n0*00*0*0\n{events}"));
    assert!(
        run.out.contains("Lost after 2.000 s") && run.out.contains("At 2.000 s, row 0, column 6"),
        "{}",
        run.out
    );
}

#[test]
fn many_files_and_folders_get_a_line_each_and_a_bad_one_stops_nothing() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("deeper")).unwrap();
    for (name, content) in [("a.evf", ""), ("deeper/b.mine", POSITION), ("c.TXT", "*.."), ("notes.pdf", "?")]
    {
        std::fs::write(folder.path().join(name), content).unwrap();
    }
    let files = format!("{} tests/fixtures/files/game-4.evf", word(&folder));
    let run = flipmine(&format!("analyze {files}"), "");
    let lines: Vec<&str> = run.out.lines().map(|line| line.rsplit(['/', '\\']).next().unwrap()).collect();
    assert_eq!(
        lines[..2],
        [
            "c.TXT: Rows: 1, columns: 3, bombs: 1, 3BV: 1",
            "b.mine: Rows: 2, columns: 4, bombs: 2; cards proved safe: 0"
        ]
    );
    assert!(
        lines.len() == 5 && lines[2].starts_with("game-4.evf: Won in 4.620 s") && lines[2].ends_with("Zoë")
    );
    assert!(lines[4].starts_with("Files read: 3, games: 1, won: 1; mistakes: "), "{}", run.out);
    assert!(
        run.code == 1 && run.err.contains("a.evf: offset 0") && run.err.contains("1 of 4 files"),
        "{}",
        run.err
    );

    let objects = flipmine(&format!("analyze --json {files}"), "").out;
    let objects: Vec<Value> = objects.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(objects.len() == 4 && objects[0]["error"].is_string() && objects[3]["player"] == "Zoë");
    assert_eq!(objects[3]["file"], "tests/fixtures/files/game-4.evf");
    let run = flipmine("analyze src/bin tests/fixtures/files/game-4.evf", "");
    assert!(run.code == 1 && run.err.contains("no file in this folder ends in one of .abf"));
    assert!(run.out.contains("game-4.evf: "), "{}", run.out);
}

#[test]
fn a_bad_or_impossible_position_is_refused_with_the_reason() {
    for (text, reason) in [
        ("3x1x2\n2HH", "the 2 at row 0, column 0 has only 1 face down"),
        ("3x1x1\n1H0", "contradict each other: see row 0, column "),
        ("3x1x1\nH2H", "at least 2 bombs, but the total is 1"),
        ("3x1x3\n1HH", "at most 2 bombs, but the total is 3"),
        ("3x1\n1HH", "line 1: expected width, height and bombs"),
        ("300x1x1\n1HH", "line 1: columns must be from 1 to 255"),
        ("3x2x1\n1HH", "the rows end after 1"),
        ("3x1x1\n1HH\nHHH", "line 3: the height is 1"),
        ("3x1x1\n1HH\n3x1x1\nHHH", "line 3: a second game"),
        ("3x1x1\n1H9", "line 2: '9' is not a card"),
    ] {
        let run = with_file("p.mine", text, "analyze FILE", "");
        assert!(run.code == 1 && run.err.contains("p.mine: ") && run.err.contains(reason), "{}", run.err);
    }
}

#[test]
fn a_tangled_game_ends_with_unknown_verdicts_and_no_survival() {
    let report = flipmine("analyze --json tests/fixtures/files/tangled-60x60.rawvf", "").out;
    let report: Value = serde_json::from_str(&report).unwrap();
    let unknown = report["moves"].as_array().unwrap().iter().rfind(|judged| judged["verdict"] == "unknown");
    assert!(unknown.unwrap()["risk"].is_null() && report["survival"].is_null());
}

#[test]
fn a_replay_gets_its_review_in_words_and_as_json() {
    let events = "0 lc (8 8)\n0 lr (8 8)\n1 lc (56 8)\n1 lr (56 8)\n7 lc (104 8)\n7 lr (104 8)";
    let replay = format!("Width: 8\nHeight: 1\nBoard:\n00*000*0\n{events}");
    let text = flipmine("analyze -", replay.as_str()).out;
    for line in [
        "Lost to a needless guess. The longest pause was 6.0 s, before the move at 7.0 s.",
        "3BV solved: 1 of 3, 3BV/s: 0.14, efficiency: 33%",
        "At 7.000 s, row 0, column 6: a guess, though a safe card was provable, with a risk of 33%. The card at row 0, \
         column 4 was safe.",
    ] {
        assert!(text.lines().any(|printed| printed == line), "{line} is not in {text}");
    }
    let report: Value = serde_json::from_str(&flipmine("analyze - --json", replay.as_str()).out).unwrap();
    assert_eq!(
        report["moves"][0],
        json!({"seconds": 1.0, "row": 0, "col": 3, "verdict": "forced", "risk": 0.2})
    );
    assert_eq!(
        (&report["loss"], &report["accuracy"], &report["left"]),
        (&json!("needless-guess"), &json!(0.5), &json!(3))
    );
}

#[test]
fn a_board_of_two_columns_of_digits_is_not_taken_for_hex() {
    let run = with_file("board.txt", "11\n19\n11\n00\n", "analyze --json FILE", "");
    assert!(run.out.contains(r#""rows":4"#) && run.out.contains(r#""bombs":1"#), "{}{}", run.out, run.err);
}
