use std::fs;
use std::path::Path;
use std::time::Duration;

use flipmine::Status;
use formats::replay::{Action, Outcome, Replay};
use formats::{Cause, Document, FormatError, text_board};
use mines::{Mark, Move};

/// One game, in each format and version.
const SAMPLES: [&str; 5] = ["game.avf", "game-1.rmv", "game-2.rmv", "game-3.evf", "game-4.evf"];

fn sample(name: &str) -> Vec<u8> {
    fs::read(Path::new("tests/fixtures/files").join(name)).unwrap()
}

fn read(name: impl AsRef<Path>, bytes: &[u8]) -> Result<Replay, FormatError> {
    match formats::read(name.as_ref(), bytes)? {
        Document::Replay(replay) => Ok(replay),
        other => panic!("{other:?}"),
    }
}

fn as_evf(replay: &Replay) -> Result<Replay, FormatError> {
    read("a.evf", &formats::write(&Document::Replay(replay.clone()), Path::new("a.evf"))?)
}

#[test]
fn each_format_gives_the_board_the_path_the_flag_and_the_name() {
    let board = text_board::read(include_str!("../../fixtures/files/board.txt")).unwrap();
    for name in SAMPLES {
        let replay = read(name, &sample(name)).unwrap();
        let outcome = Outcome::of(&replay);
        assert_eq!((outcome.status, outcome.elapsed), (Status::Won, Duration::from_millis(4620)), "{name}");
        assert!(replay.layout == board && replay.claim.milliseconds == Some(4620), "{name}");
        let is_avf = name.ends_with("avf");
        assert_eq!(replay.notes.player("en").unwrap(), if is_avf { "测试者" } else { "Zoë" });
        assert_eq!(outcome.moves[usize::from(is_avf)].play, Move::SetMark(1, Mark::Flag), "{name}");
        let path = replay.inputs.iter().filter(|input| input.action == Action::Move);
        assert_eq!(
            path.map(|input| (input.x, input.y)).take(2).collect::<Vec<_>>(),
            [(20, 11), (23, 9)],
            "{name}"
        );
        assert_eq!(read("-", &sample(name)), Ok(replay), "{name} is not told by its bytes");
    }
}

fn assert_any_cut_is_refused_or_loses_nothing(name: &str, bytes: &[u8]) {
    let whole = read(name, bytes).unwrap();
    for length in 0..bytes.len() {
        match read(name, &bytes[..length]) {
            Ok(replay) => assert!(replay == whole, "{name} at {length}"),
            Err(error) => assert_eq!(error.to_string(), format!("offset {length}: the file ends too soon")),
        }
    }
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused_or_loses_nothing() {
    SAMPLES.iter().for_each(|name| assert_any_cut_is_refused_or_loses_nothing(name, &sample(name)));
}

#[test]
#[ignore = "it needs FLIPMINE_REFERENCE_DATA"]
fn real_files_that_are_cut_anywhere_are_refused_or_lose_nothing() {
    for name in ["gbk-name.avf", "v1-beginner.rmv", "v2-24px.rmv", "v3.evf", "v4-long-wait.evf"] {
        let bytes = fs::read(support::reference_data().join("binary-replays").join(name)).unwrap();
        assert_any_cut_is_refused_or_loses_nothing(name, &bytes);
    }
}

#[test]
fn a_mode_or_a_version_that_cannot_be_played_is_named() {
    for (name, offset, byte, cause) in [
        ("game-3.evf", 9, 12, Cause::UnplayableMode("Recursive flags".into())),
        ("game-4.evf", 9, 99, Cause::UnplayableMode("99".into())),
        ("game-2.rmv", 78, 11, Cause::UnplayableMode("Recursive chording".into())),
        ("game-4.evf", 0, 5, Cause::UnknownVersion("EVF", 5)),
        ("game-1.rmv", 5, 3, Cause::UnknownVersion("RMV", 3)),
        ("game-1.rmv", 0, 0, Cause::NotOfFormat("RMV")),
        ("game.avf", 5, 7, Cause::NotOfFormat("AVF")),
        ("game.avf", 10, 0, Cause::BombOffBoard),
    ] {
        let mut bytes = sample(name);
        bytes[offset] = byte;
        assert_eq!(read(name, &bytes).map_err(|error| error.cause).err(), Some(cause));
    }
}

#[test]
fn evf_keeps_the_inputs_the_name_and_the_mode() {
    for name in SAMPLES {
        let replay = read(name, &sample(name)).unwrap();
        let again = as_evf(&replay).unwrap();
        assert_eq!((&again.inputs, again.notes.player("en")), (&replay.inputs, replay.notes.player("en")));
        assert!(again.claim.won == Some(true) && again.claim.is_met_by(&Outcome::of(&again)));
    }
    let played = |header: &str, events: &str| {
        let text = format!("{header}\nWidth: 4\nHeight: 1\nBoard:\n0*00\n0 lr (40 8)\n{events}");
        as_evf(&read("a.rawvf", text.as_bytes()).unwrap())
    };
    let ends_with_a_stray_release = played("", "1.82 rr (8 8)").unwrap();
    assert_eq!(Outcome::of(&ends_with_a_stray_release).elapsed.as_millis(), 1820);
    for (mode, in_evf) in [("cheat", "Cheat"), ("Lucky", "To be solvable"), ("Nonogram", "Cheat")] {
        assert_eq!(
            played(&format!("Mode: {mode}"), "").unwrap().notes.mode().map(|mode| mode.name()),
            Ok(in_evf)
        );
    }
    assert_eq!(played("", "20000 mv (8 8)").unwrap_err().cause, Cause::TooLong { hours: 4 });
}

#[test]
fn an_evf_board_event_has_three_bytes_after_its_code() {
    let mut bytes = sample("game-4.evf");
    // After the last event come the end of the list and the length of the checksum.
    bytes.splice(bytes.len() - 3..bytes.len() - 3, [111, 0, 1, 0, 82, 0]);
    assert_eq!(read("a.evf", &bytes), read("a.evf", &sample("game-4.evf")));
}

#[test]
fn only_a_win_with_no_help_is_written_as_fair() {
    for (mode, column, is_fair) in [("Classic", 8, true), ("Classic", 24, false), ("Cheat", 8, false)] {
        let text = format!("Mode: {mode}\nWidth: 2\nHeight: 1\nBoard:\n0*\n0 lr ({column} 8)");
        let evf = formats::write(&formats::read_pasted(&text).unwrap(), Path::new("a.evf")).unwrap();
        assert_eq!(evf[1] & 0x20 != 0, is_fair, "{text}");
    }
}

#[test]
fn a_short_name_is_decoded_by_the_country_or_the_viewers_language_and_keeps_its_bytes() {
    let names =
        "王芳 李娜 张伟 刘洋 陈静 杨勇 赵敏 黄磊 周杰 吴刚 徐丽 孙涛 马超 朱军 胡斌 郭靖 何平 高峰 林丹 罗强";
    for name in names.split(' ') {
        let bytes = encoding_rs::GBK.encode(name).0;
        for (country, viewer) in [("", "zh_CN"), ("CN", "en"), ("China", "ru")] {
            let rest = format!("\nCountry: {country}\nWidth: 2\nHeight: 1\nBoard:\n0*\n0 lr (8 8)");
            let replay = read("a.rawvf", &[b"Player: ", &*bytes, rest.as_bytes()].concat()).unwrap();
            let converted = as_evf(&replay).unwrap();
            assert_eq!(converted.notes.get("Player"), Some(&*bytes));
            assert_eq!([replay, converted].map(|replay| replay.notes.player(viewer).unwrap()), [name; 2]);
        }
    }
}

#[test]
fn an_evf_that_turns_question_marks_off_has_none() {
    let mut bytes = sample("game-3.evf");
    bytes[2] = 0x80;
    assert!(!read("a.evf", &bytes).unwrap().question_marks);
}
