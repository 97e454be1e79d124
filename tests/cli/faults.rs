//! Files as other programs and people write them.

use serde_json::{Value, json};

use crate::{flipmine, with_file};

fn assert_board(name: &str, [rows, cols, bombs, three_bv]: [u32; 4]) {
    let run = flipmine(&format!("analyze --json tests/fixtures/faults/{name}"), "");
    let expected = json!({"rows": rows, "cols": cols, "bombs": bombs, "3bv": three_bv});
    assert_eq!(serde_json::from_str::<Value>(&run.out).ok(), Some(expected), "{name}: {}", run.err);
}

#[test]
fn text_with_no_star_is_read_rightly_or_refused() {
    assert_board("nines.txt", [3, 4, 2, 2]);
    assert_board("mbf-hex-no-spaces.txt", [3, 4, 2, 2]);
    for position in ["..1\n.21\n...", "001.\n001.", "9100\n9111\n9999", "1234", "99"] {
        let run = with_file("a.txt", position, "analyze FILE", "");
        assert!(
            run.code == 1 && run.err.contains("it has no * for a bomb; if it is a position"),
            "{position}: {}",
            run.err
        );
    }
    for empty in ["000\n000", "...\n..."] {
        assert!(with_file("a.txt", empty, "analyze FILE", "").out.contains("bombs: 0"));
    }
}

#[test]
fn metasweepers_text_is_a_board_or_else_a_position() {
    assert_board("metasweeper.board", [3, 4, 2, 2]);
    let head = "# MINESWEEPER-BOARD v0.1\nrows: 1\ncolumns: 3\nmines: 1\n";
    for (sections, said) in [
        ("[real]\n💣1\u{fe0f}\u{20e3}0\u{fe0f}\u{20e3}", r#""3bv":1"#),
        ("[view]\nU10", "[[1.0,0.0,0.0]]"),
        ("[view]\n💥10", "[[1.0,0.0,0.0]]"),
        ("[real]\n*1*", "given as 1, but the board has 2"),
        ("[real]\n[view]\nU10", "line 5: the height is 1, but the rows end after 0"),
    ] {
        let run = flipmine("analyze --json -", format!("{head}{sections}"));
        assert!(run.out.contains(said) || run.err.contains(said), "{sections}: {}{}", run.out, run.err);
    }
}

#[test]
fn a_code_survives_being_wrapped_and_quoted() {
    assert_board("quoted-code.txt", [16, 30, 99, 179]);
}

#[test]
fn json_escapes_what_a_terminal_would_obey() {
    let replay = "Player: a\u{202e}b\nWidth: 2\nHeight: 1\nBoard:\n0*\n0 lr (8 8)";
    for arguments in ["analyze --json FILE", "analyze --json FILE FILE"] {
        let run = with_file("\u{9b}2J.rawvf", replay, arguments, "");
        let report: Value = serde_json::from_str(run.out.lines().next().unwrap()).unwrap();
        assert!(
            !run.out.contains(['\u{9b}', '\u{202e}']) && report["player"] == "a\u{202e}b",
            "{:?}",
            run.out
        );
    }
}
