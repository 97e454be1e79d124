use std::time::Duration;

use flipmine::{Event, Layout, Mark, MoveError, SetupError, Status};
use support::{on_board, picture};

#[test]
fn a_number_turns_alone_and_a_blank_turns_its_region() {
    let mut game = on_board("...*./...../....*");
    assert_eq!(game.is_bomb(9), Ok(2));
    assert_eq!(picture(game.game()), "...../....2/.....");
    assert_eq!(game.is_bomb(0), Ok(0));
    assert_eq!(picture(game.game()), "001../00122/0001.");
}

#[test]
fn a_bomb_turns_every_card_and_keeps_the_flags_to_judge() {
    let mut game = on_board("*.*/..*");
    game.cycle_mark(2).unwrap();
    game.cycle_mark(3).unwrap();
    assert_eq!(game.is_bomb(0), Ok(-1));
    assert_eq!(picture(game.game()), "*3*/13*");
    let judged: Vec<_> = game.cards().iter().map(|card| (card.fatal, card.mark == Mark::Flag)).collect();
    assert_eq!(
        judged,
        [(true, false), (false, false), (false, true), (false, true), (false, false), (false, false)]
    );
    assert_eq!(game.take_events().last(), Some(&Event::GameFailure));
    assert_eq!(game.is_bomb(1), Err(MoveError::GameOver));
    assert_eq!(game.take_events(), []);
}

#[test]
fn a_win_flags_the_bombs() {
    let mut game = on_board("..*/.../...");
    game.is_bomb(6).unwrap();
    assert_eq!(
        (picture(game.game()).as_str(), game.status(), game.bombs_left()),
        ("01F/011/000", Status::Won, 0)
    );
}

#[test]
fn a_flag_guards_its_card_and_a_question_mark_does_not() {
    let mut game = on_board("*..*");
    game.cycle_mark(1).unwrap();
    assert_eq!((game.is_bomb(1), game.bombs_left()), (Err(MoveError::Flagged), 1));
    game.cycle_mark(1).unwrap();
    assert_eq!(picture(game.game()), "....");
    game.set_question_marks(true);
    game.cycle_mark(1).unwrap();
    game.cycle_mark(1).unwrap();
    assert_eq!((picture(game.game()).as_str(), game.bombs_left()), (".?..", 2));
    assert_eq!(game.is_bomb(1), Ok(1));
    assert_eq!(game.cycle_mark(1), Err(MoveError::AlreadyOpen));
    assert_eq!(game.is_bomb(4), Err(MoveError::OffBoard));
}

#[test]
fn a_flood_takes_wrong_flags_off() {
    let mut game = on_board("....*.");
    game.cycle_mark(1).unwrap();
    game.is_bomb(0).unwrap();
    assert_eq!((picture(game.game()).as_str(), game.bombs_left()), ("0001..", 1));
}

#[test]
fn a_chord_needs_exactly_its_number_of_flags() {
    let mut game = on_board("*.*./..../...*");
    game.is_bomb(5).unwrap();
    game.cycle_mark(0).unwrap();
    assert_eq!(game.chord(5), Err(MoveError::FlagsDiffer { number: 2, flags: 1 }));
    game.cycle_mark(1).unwrap();
    game.cycle_mark(2).unwrap();
    assert_eq!(game.chord(5), Err(MoveError::FlagsDiffer { number: 2, flags: 3 }));
    assert_eq!(picture(game.game()), "FFF./.2../....");
    game.cycle_mark(1).unwrap();
    game.chord(5).unwrap();
    assert_eq!(picture(game.game()), "F2F./122./001.");
    assert_eq!(game.chord(5), Err(MoveError::NothingToTurn));
}

#[test]
fn a_chord_around_a_wrong_flag_loses() {
    let mut game = on_board("*../...");
    game.is_bomb(1).unwrap();
    game.cycle_mark(3).unwrap();
    game.chord(1).unwrap();
    assert!(game.status() == Status::Lost && game.cards()[0].fatal);
}

#[test]
fn the_clock_runs_from_the_first_card_to_the_last() {
    let mut game = on_board(".*.");
    let mut at = |seconds, card: Option<usize>| {
        game.set_time(Duration::from_secs(seconds));
        card.map(|card| game.is_bomb(card).unwrap());
        game.elapsed().as_secs()
    };
    assert_eq!([at(5, None), at(10, Some(0)), at(13, None), at(14, Some(2)), at(99, None)], [0, 0, 3, 4, 4]);
}

#[test]
fn retry_keeps_the_board_and_clears_the_table() {
    let mut game = flipmine::OperateConnector::new(3);
    game.is_bomb(40).unwrap();
    let board = game.map_bomb().unwrap().to_vec();
    game.retry();
    assert!(game.assisted());
    assert!(game.cards().iter().all(|card| card.value.is_none()));
    let bomb = board.iter().position(|&value| value == -1).unwrap();
    assert_eq!((game.is_bomb(bomb), game.map_bomb().unwrap()), (Ok(-1), &board[..]));
}

#[test]
fn undo_takes_moves_back_one_at_a_time_and_marks_the_game() {
    let mut game = on_board("*.*..");
    assert_eq!(game.undo(), Err(MoveError::NothingToUndo));
    game.set_question_marks(true);
    game.cycle_mark(2).unwrap();
    game.cycle_mark(2).unwrap();
    game.set_question_marks(false);
    game.is_bomb(1).unwrap();
    game.is_bomb(0).unwrap();
    assert!(!game.assisted());
    for expected in [".2?..", "..?..", "..F.."] {
        game.undo().unwrap();
        assert_eq!(
            (picture(game.game()).as_str(), game.status(), game.assisted()),
            (expected, Status::Playing, true)
        );
    }
    game.reconstruction().unwrap();
    assert!(!game.assisted());
}

#[test]
fn three_bv_counts_regions_and_lone_numbers() {
    assert_eq!(Layout::new(1, 9, [2, 4]).unwrap().three_bv(), 3);
    assert_eq!(Layout::new(3, 3, [4]).unwrap().three_bv(), 8);
    let solved = |turned| Layout::new(1, 5, [4]).unwrap().clicks_to_turn(|card| card < turned);
    assert_eq!((solved(2), solved(4)), (0, 1), "a flood that a flag held back has not solved its opening");
    assert_eq!(Layout::new(2, 2, [4]), Err(SetupError::BombOffBoard(4)));
}
