use std::fs;

use serde_json::{Value, json};

use crate::{flipmine, with_file, word};

const BOARD: &str = include_str!("../fixtures/files/board.txt");
const GAME: &str = include_str!("../fixtures/files/game.rawvf");

#[test]
fn a_replay_reads_the_same_however_it_was_saved() {
    let warning =
        "the file says that the game ends after 99.000 s, but by its moves it is lost after 3.250 s";
    let expected: Value = serde_json::from_str(&flipmine("analyze --json -", GAME).out).unwrap();
    let keys = ["rows", "cols", "bombs", "3bv", "state", "seconds", "warning"];
    assert_eq!(json!(keys.map(|key| &expected[key])), json!([4, 5, 3, 12, "lost", 3.25, warning]));
    let utf16: Vec<u8> = format!("\u{feff}{GAME}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, content) in [
        ("game.rawvf", GAME.into()),
        ("GAME.RAWVF", format!("\u{feff}\r\n{}", GAME.replace('\n', "\r\n\r\n")).into_bytes()),
        ("game.txt", GAME.to_uppercase().replace('\n', "\r").into()),
        (
            "game.rawvf",
            GAME.replace("0*000", " 0 * 0 0 0 ").replace("Events:\n", "").replace('.', ",").into(),
        ),
        ("game.rawvf", [b"Country: \xe9\xff\rx\nSkin:\n", GAME.trim().as_bytes()].concat()),
        ("game.rawvf", utf16),
    ] {
        let run = with_file(name, content, "analyze --json FILE", "");
        assert_eq!(serde_json::from_str::<Value>(&run.out).ok().as_ref(), Some(&expected), "{}", run.err);
        assert!(run.code == 0 && run.err.contains(&format!("{name}: warning: {warning}")));
    }
}

#[test]
fn convert_goes_by_extension_and_every_board_can_be_played() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| word(folder.path().join(name));
    let mut from = "tests/fixtures/files/game.rawvf".to_owned();
    for to in ["a.evf", "b.rawvf", "c.MBF", "d.abf", "e.txt"].map(path) {
        assert_eq!(flipmine(&format!("convert {from} {to}"), "").code, 0);
        assert!(flipmine(&format!("play --json --board {to}"), "0 1\n").out.contains("lost"));
        from = to;
    }
    assert_eq!(
        fs::read_to_string(folder.path().join("e.txt")).unwrap().replace(char::is_numeric, "."),
        BOARD
    );
    let code = include_str!("../fixtures/files/code.txt").trim();
    assert!(flipmine(&format!("analyze {}", path("b.rawvf")), "").out.contains(code));
    assert!(flipmine(&format!("play --board {code}"), "q").out.contains("begins at 0 4"));
    for (to, cause) in [("f.rawvf", "no moves"), ("f.png", ".abf, .mbf, .txt"), ("none/f.txt", "os error")] {
        let run = flipmine(&format!("convert {} {}", path("e.txt"), path(to)), "");
        assert!(run.code == 1 && run.err.contains(to) && run.err.contains(cause), "{}", run.err);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 5);
}

#[test]
fn convert_keeps_a_name_byte_for_byte() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["a.rawvf", "b.rawvf"].map(|name| word(folder.path().join(name)));
    flipmine(&format!("convert tests/fixtures/files/game.avf {first}"), "");
    let run = flipmine(&format!("convert {first} {second}"), "");
    let mut lines = fs::read(folder.path().join("b.rawvf"))
        .unwrap()
        .split(|&byte| byte == b'\n')
        .map(Vec::from)
        .collect::<Vec<_>>();
    lines.retain(|line| line.starts_with(b"Player"));
    assert_eq!((run.err.as_str(), lines), ("", vec![b"Player: \xb2\xe2\xca\xd4\xd5\xdf".into()]));
    assert!(flipmine(&format!("analyze {second}"), "").out.contains("Player: 测试者"));
}

#[test]
fn a_bad_file_is_named_with_the_place_and_the_cause() {
    let edited = |old: &str, new: &str| GAME.replacen(old, new, 1).into_bytes();
    for (name, content, message) in [
        ("a.rawvf", edited("Width: 5\n", ""), "the line `Width:` is missing"),
        ("a.rawvf", edited("Height: 4", "Height: four"), "line 4: Height needs a whole number"),
        ("a.rawvf", edited("Height: 4", "Height: 256"), "line 4: rows must be from 1 to 255"),
        ("a.rawvf", edited("Mines: 3", "Mines: 4"), "line 5: the number of bombs is given as 4"),
        ("a.rawvf", edited("SquareSize: 32", "SquareSize: 0"), "line 7: SquareSize"),
        ("a.rawvf", edited("00000\n", ""), "line 9: the height is 4, but the rows end after 3"),
        ("a.rawvf", edited("000*0", "000*"), "line 12: this row has 4 cards, not 5"),
        ("a.rawvf", edited("0.50 rc (50 10)", "0.50 rc (50"), "line 19: expected a time"),
        ("a.rawvf", edited("0.50 rc", "0.50 rx"), "line 19: expected a time"),
        (
            "a.mbf",
            vec![5, 4, 0, 2, 1, 1],
            "offset 6: the file has 6 bytes, but an MBF board with this header has 8",
        ),
        ("a.rawvf", edited("0.50 rc", "0.50 rcc"), "line 19: expected a time"),
        ("a.rawvf", edited("0.50 rc", "rc"), "line 19: expected a time"),
        ("a.rawvf", edited("0.50 rc", "1e30 rc"), "line 19: expected a time"),
        ("a.rawvf", edited("0.50 rc", "50 rc"), "line 20: this event is earlier"),
        ("a.txt", b"*10\n\n01*\n".into(), "line 3: an empty line starts a second board"),
        ("a.txt", b"*..\n\n...\n\n\n\n..*\n\n...".into(), "line 7: an empty line starts a second board"),
        ("a.mbf", vec![5, 4, 0, 1, 5, 1], "offset 4: this bomb is off the board"),
        ("a.mbf", vec![5, 4, 0, 2, 1, 1, 1, 1], "offset 6: this bomb is given twice"),
        ("a.abf", vec![5, 0, 0, 0], "offset 1: rows must be"),
        ("a.txt", b"FM1-0G2JC".into(), "this is not a whole board code"),
        ("a.txt", edited("Board:\n", ""), "the line `Board:` is missing"),
        ("a.rawvf", GAME.repeat(2).into(), "line 36: a second game starts here"),
        (
            "a.rawvf",
            edited("Marks: On", "Mode: recursive flags"),
            "Flipmine's rules cannot play the game mode",
        ),
        ("a.txt", b"04 03 00 02 00 00".into(), "offset 6: the file has 6 bytes"),
        ("a.AVF", vec![], "offset 0: the file ends too soon"),
        ("a.mvf", vec![], "the .mvf format is not read; convert it to .rawvf with another program first"),
    ] {
        let run = with_file(name, content, "analyze FILE", "");
        assert!(run.code == 1 && run.err.contains(&format!("{name}: {message}")), "{}", run.err);
    }
}

#[test]
#[cfg(unix)]
fn convert_keeps_permissions_and_neighbours_and_leaves_nothing_when_it_fails() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    ["a.txt", "a.txt.tmp"].iter().for_each(|name| fs::write(path(name), "mine").unwrap());
    fs::set_permissions(path("a.txt"), fs::Permissions::from_mode(0o600)).unwrap();
    fs::create_dir(path("b.txt")).unwrap();
    let codes = ["a.txt", "b.txt"]
        .map(|name| flipmine(&format!("convert --force - {}", word(path(name))), BOARD).code);
    assert_eq!((codes, fs::metadata(path("a.txt")).unwrap().permissions().mode() & 0o777), ([0, 1], 0o600));
    assert_eq!(
        (fs::read(path("a.txt.tmp")).unwrap(), fs::read_dir(&folder).unwrap().count()),
        (b"mine".into(), 3)
    );
}

#[test]
#[cfg(unix)]
fn endless_input_is_refused_at_the_limit() {
    assert!(flipmine("analyze /dev/zero", "").err.contains("limit of 32 MB"));
}

#[test]
fn a_name_that_cannot_be_written_is_refused_with_the_reason() {
    for (name, said) in [
        ("game.rmv", "game.rmv: Flipmine does not write the .rmv format"),
        ("-", "flipmine: -: to choose a format"),
    ] {
        let run = flipmine(&format!("convert tests/fixtures/files/game.rawvf {name}"), "");
        assert!(run.code == 1 && run.err.contains(said), "{}", run.err);
    }
}

#[test]
fn convert_replaces_a_file_only_when_forced() {
    let folder = tempfile::tempdir().unwrap();
    let second = folder.path().join("b.evf");
    fs::write(&second, "mine").unwrap();
    let convert =
        |flag| flipmine(&format!("convert {flag} tests/fixtures/files/game-3.evf {}", word(&second)), "");
    let refused = convert("");
    assert!(
        refused.code == 1 && refused.err.contains("b.evf exists already; add --force"),
        "{}",
        refused.err
    );
    assert_eq!(fs::read(&second).unwrap(), b"mine");
    assert_eq!((convert("--force").code, fs::read(&second).unwrap()[0]), (0, 3));
}
