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
