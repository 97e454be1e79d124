use crate::{Run, flipmine, with_file};

const BOARD: &str = "..*.\n....\n";

fn play(board: impl AsRef<[u8]>, flags: &str, input: &str) -> Run {
    with_file("board.txt", board, &format!("play --board FILE {flags}"), input)
}

#[test]
fn a_game_is_drawn_with_labels_and_ends_in_a_win_or_a_loss() {
    let won = play(BOARD, "", "0 0\nF 0 2\nc 1 1\n0,3\n 1 3 \r\n");
    assert!(won.out.contains("    0 1 2 3\n  +--------\n0 | 0 1 F .\n1 | 0 1 1 .\n"), "{}", won.out);
    assert!(won.out.contains("You won") && won.err.is_empty());
    let lost = play(BOARD, "", "0 2\n");
    assert!(lost.out.contains("0 | 0 1 * 1") && lost.out.contains("You lost"));
}

#[test]
fn mistakes_get_a_reply_and_the_game_goes_on() {
    let run = play(BOARD, "", &format!("0 0\n0 0\n2 0\n-1 0\nx 1\n7\n{}\n\n0 3\n", "9".repeat(5000)));
    let causes = [
        "already open",
        "rows are 0 to 1 and columns 0 to 3",
        "off the board",
        "not a whole number",
        "ROW COL",
        "longer than",
    ];
    assert_eq!(run.err.lines().count(), causes.len());
    for (reply, cause) in run.err.lines().zip(causes) {
        assert!(reply.contains(cause), "{reply}");
    }
    assert!(run.code == 0 && run.out.contains("0 | 0 1 . 1") && run.out.contains("End of input"));
}

#[test]
fn json_answers_each_line_with_one_object() {
    let expected = r#"{"returns":1,"events":[[1,1,200]],"state":"playing"}
{"returns":null,"events":[],"state":"playing"}
{"error":"that card is flagged; take the flag off first"}
{"returns":null,"events":[[0,0,450],[4,0,450],[5,1,200],[6,1,450]],"state":"playing"}
{"returns":1,"events":[[3,1,200]],"state":"playing"}
{"returns":1,"events":[[7,1,200]],"state":"won"}
{"error":"the game is over"}
"#;
    assert_eq!(play(BOARD, "--json", "0 1\nf 0 2\n0 2\nc 0 1\n0 3\n1 3\n0 2\nq\n0 0\n").out, expected);
}

#[test]
fn a_board_as_people_save_it_reads_like_a_clean_one() {
    let clean = play(BOARD, "--json", "0 2\n").out;
    assert!(clean.contains("\"lost\""), "{clean}");
    let utf16: Vec<u8> = "\u{feff}..*.\r\n....".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let typed = ["\u{feff}..*.\r\n....", "\n\n . . * . \n.\t. . .\n\n", "01*1\r0111\r", "..*.\n\n....\n\n"];
    for board in typed.map(str::as_bytes).into_iter().chain([&utf16[..]]) {
        assert_eq!(play(board, "--json", "0 2\n").out, clean);
    }
}

#[test]
fn a_bad_board_names_the_file_the_line_and_the_cause() {
    for (board, cause) in [
        ("\n..*\n.x.\n".to_string(), "line 3: 'x' is not a card"),
        ("..*\n..\n".into(), "line 2: this row has 2 cards, not 3"),
        ("..*\n...\n\n*..\n...\n".into(), "line 4: an empty line starts a second board"),
        (" \n".into(), "no board"),
        ("**".into(), "bombs must be from 0 to 1"),
        (".".repeat(256), "columns must be from 1 to 255"),
        (".\n".repeat(256), "rows must be from 1 to 255"),
        (".".repeat(33 << 20), "larger than the limit of 32 MB"),
    ] {
        let run = play(board, "", "");
        assert!(run.code == 1 && run.err.contains("board.txt: ") && run.err.contains(cause), "{}", run.err);
    }
    assert!(flipmine("play --board missing.txt", "").err.contains("missing.txt: "));
}

#[test]
fn h_gives_a_hint_in_words_and_as_json() {
    let text = play("..*...*.", "", "0 0\n0 3\nh\nf 0 2\nH\n").out;
    assert!(
        text.contains("Flag: 0 2. See the number at 0 1.")
            && text.contains("Safe: 0 4. See the number at 0 3."),
        "{text}"
    );
    let json = play("..*...*.", "--json", "0 0\n0 3\nh\n0 2\nh\n").out;
    let lines: Vec<&str> = json.lines().collect();
    assert_eq!(lines[2], r#"{"hint":{"advice":"bombs","cards":[[0,2]],"numbers":[[0,1]],"risk":1.0}}"#);
    assert_eq!(lines[4], r#"{"error":"the game is over"}"#);
}

#[test]
fn colour_is_left_out_of_a_pipe_and_wherever_no_color_is_set() {
    let printed = |variables: &[&str]| {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_flipmine"));
        command.args(["play", "--seed", "1"]).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        let output =
            command.envs(variables.iter().map(|name| (name, "1"))).write_stdin("4 4\n").output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    let (plain, coloured) = (printed(&[]), printed(&["CLICOLOR_FORCE"]));
    assert!(!plain.contains('\x1b') && coloured.contains("\x1b[94m1\x1b[0m"));
    assert_eq!(
        [printed(&["CLICOLOR_FORCE", "NO_COLOR"]), anstream::adapter::strip_str(&coloured).to_string()],
        [plain.clone(), plain]
    );
}
