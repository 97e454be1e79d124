//! Uses every flag and reads every JSON key.

use assert_cmd::Command;
use serde_json::{Value, json};

const CODE: &str = "FM1-0G2JHKP8JD";

fn flipmine(arguments: &str, input: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_flipmine"));
    command.args(arguments.split(' ')).write_stdin(input).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

fn printed(arguments: &str, input: &str) -> String {
    String::from_utf8(flipmine(arguments, input).assert().success().get_output().stdout.clone()).unwrap()
}

/// A later release may add keys.
fn assert_has(line: &str, expected: Value) {
    let object: Value = serde_json::from_str(line).unwrap();
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(object.get(key), Some(value), "{key} in {line}");
    }
}

#[test]
fn the_terminal_game_answers_in_json() {
    let answers = printed(&format!("play --json --board {CODE}"), "0 2\n0 2\nf 0 3\nc 3 3\nq\n");
    let answers: Vec<&str> = answers.lines().collect();
    assert_has(answers[0], json!({"returns": 1, "events": [[2, 1, 200]], "state": "playing"}));
    assert_has(answers[1], json!({"error": "that card is already open"}));
    assert_has(answers[2], json!({"returns": null, "events": [], "state": "playing"}));
    assert_has(answers[3], json!({"error": "a chord needs an open number"}));
    assert_eq!(answers.len(), 4);
}

#[test]
fn a_board_a_replay_and_a_position_are_analysed() {
    let board = json!({"rows": 4, "cols": 5, "bombs": 3, "3bv": 12});
    assert_has(&printed(&format!("analyze {CODE} --json"), ""), board);
    let replay = printed("analyze tests/fixtures/files/game.rawvf --json", "");
    assert_has(
        &replay,
        json!({"rows": 4, "cols": 5, "bombs": 3, "3bv": 12, "state": "lost", "seconds": 3.25}),
    );
    let position = json!({"rows": 1, "cols": 3, "bombs": 1, "exact": true, "probability": [[0.5, 0.0, 0.5]]});
    assert_has(&printed("analyze - --json", "3x1x1\nH1H\n"), position);
}

#[test]
fn boards_are_generated_converted_and_played_by_the_solver() {
    let boards =
        printed("generate --rows 5 --cols 7 --bombs 4 --deal opening --seed 3 --start 0,0 --count 2", "");
    let boards: Vec<&str> = boards.split("\n\n").collect();
    assert!(
        boards.len() == 2
            && boards.iter().all(|board| board.starts_with('0') && board.matches('*').count() == 4)
    );

    let folder = tempfile::tempdir().unwrap();
    flipmine("convert - board.mbf", boards[0]).current_dir(&folder).assert().success();
    assert_eq!(std::fs::read(folder.path().join("board.mbf")).unwrap()[..4], [7, 5, 0, 4]);

    let games = printed("autoplay --games 5 --threads 2 --level beginner --seed 1 --json", "");
    assert_has(&games, json!({"games": 5, "won": 5}));
}

#[test]
fn bad_usage_and_other_failures_have_their_exit_status() {
    flipmine("generate --rows 0", "").assert().code(2);
    flipmine("analyze no-such-file", "").assert().code(1);
}

#[test]
fn the_window_takes_its_flags() {
    for (flag, values) in [
        ("--anim", "random left-to-right centre-to-sides centre-spread"),
        ("--game", "mines 2048 snake"),
        ("--theme", "system midnight daylight card-table high-contrast"),
        ("--lang", "system en zh"),
        ("--scale", "0.5 4"),
        ("--rotate", "0 90 180 270"),
        ("--data-dir", "folder"),
        ("--level", "beginner intermediate expert"),
        ("--deal", "no-guess opening classic"),
        ("--rows", "12"),
        ("--cols", "20"),
        ("--bombs", "30"),
        ("--seed", "18446744073709551615"),
        ("--fullscreen", "board.txt"),
        ("--kiosk", "board.txt"),
    ] {
        for value in values.split(' ') {
            let parsed = flipmine::cli::command().try_get_matches_from(["flipmine", flag, value]);
            assert!(parsed.is_ok(), "{flag} {value}: {parsed:?}");
        }
    }
}
