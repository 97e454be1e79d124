use std::io::Read;
use std::process::{Command, Stdio};

use crate::{flipmine, with_file};

#[test]
fn boards_have_the_shape_the_bombs_and_a_blank_start() {
    let run = flipmine("generate --level expert --count 3 --start 2,29 --seed 5", "");
    let boards: Vec<&str> = run.out.split("\n\n").collect();
    assert!(boards.len() == 3 && boards[0] != boards[1]);
    for board in boards {
        let rows: Vec<&str> = board.lines().collect();
        assert_eq!(
            (rows.len(), rows[0].len(), board.matches('*').count(), &rows[2][29..]),
            (16, 30, 99, "0")
        );
    }
}

#[test]
fn a_seed_and_a_first_card_give_play_the_same_board() {
    let board = flipmine("generate --seed 9 --start 1,2", "").out;
    let moves = "1 2\n9 9\n5 5\n0 9\n";
    assert_eq!(
        flipmine("play --json --seed 9", moves).out,
        with_file("b.txt", &board, "play --json --board FILE", moves).out
    );
    assert_ne!(board, flipmine("generate --seed 10 --start 1,2", "").out);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_flipmine"));
    command.args(["generate", "--count", "1000000"]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn normal_logic_is_the_usual_deal_and_the_others_differ() {
    let board = |logic: &str| flipmine(&format!("generate --level expert --seed 5 {logic}"), "").out;
    assert_eq!(board("--logic normal"), board(""));
    assert_eq!(board("--logic hard"), board("--deal no-guess --logic HARD"));
    assert!(board("--logic easy") != board("") && board("--logic hard") != board(""));
}

#[test]
fn a_hard_board_that_has_too_few_bombs_is_not_blamed_on_too_many() {
    let run = flipmine("generate --logic hard --rows 4 --cols 4 --bombs 1", "");
    assert!(run.code == 1 && run.err.contains("no board of hard logic"), "{}", run.err);
}
