//! What comes to the table, and what is reported of it.

use flipmine::OperateConnector;
use flipmine::controller::{Change, Controller};
use flipmine::store::LevelChoice;
use formats::text_board;
use mines::{Grid, Move};

use super::{Run, make, new_game, set_question_marks, undo};

#[test]
fn only_what_has_changed_is_reported() {
    let mut run = Run::under_way();
    let mut changes_after = |action: fn(&mut Run)| {
        run.controller.take_report();
        action(&mut run);
        Vec::from_iter(run.controller.take_report().changes)
    };
    assert_eq!(changes_after(|run| run.act(|_| ())), []);
    assert_eq!(changes_after(|run| _ = run.wait(1)), [Change::Clock]);
    assert_eq!(changes_after(|run| run.turn(4)), [Change::Game, Change::Move]);
    assert_eq!(changes_after(|run| run.act(|this| set_question_marks(this, true))), [Change::NextDeal]);
}

#[test]
fn a_fit_screen_board_follows_the_room_until_it_is_played() {
    let mut run = Run::new(OperateConnector::new(1));
    let mut board_in = |rows, cols, then: fn(&mut Controller)| {
        run.act(|this| this.mines.games.play.set_room(Grid::new(rows, cols).unwrap(), true));
        run.act(then);
        (run.controller.mines.own().shape(), run.controller.mines.own().bombs_left())
    };
    assert_eq!(
        board_in(6, 9, |this| {
            this.mines.games.play.set_fits_screen(true);
            new_game(this)
        }),
        ((6, 9), 8)
    );
    assert_eq!(board_in(10, 20, |this| _ = make(this, Move::Turn(105))), ((10, 20), 36));
    assert_eq!(board_in(6, 9, |_| ()), ((10, 20), 36));
    assert_eq!(board_in(6, 9, new_game), ((6, 9), 8));
    assert_eq!(run.controller.all_settings().next_deal.level, LevelChoice::FitScreen);
}

#[test]
fn a_replay_plays_by_the_clock_and_leaves_the_players_game_alone() {
    let mut run = Run::under_way();
    run.wait(3);
    run.turn(4);
    let replay = run.controller.mines.games.play.replay().unwrap();
    run.act(|this| this.mines.games.play.begin(mines::Game::loaded(text_board::read("*..*.").unwrap())));
    run.turn(1);
    run.act(|this| this.mines.games.reveal(Some(replay.layout.fingerprint())));
    run.act(|this| this.mines.show_document(formats::Document::Replay(replay)).unwrap());
    run.wait(1);
    run.turn(5);
    run.act(undo);
    assert_eq!(run.picture(), ".1......");
    run.wait(5);
    assert_eq!((run.picture().as_str(), run.controller.next_wake()), (".1..1...", None));
    run.act(|this| this.mines.view.close_all());
    assert_eq!((run.picture().as_str(), run.is_assisted()), (".1...", false));
}

#[test]
fn a_pasted_path_opens_however_a_file_manager_spells_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my board.txt");
    std::fs::write(&path, "*....").unwrap();
    let path = path.to_str().unwrap();
    let uri = format!("file:///{}", path.trim_start_matches('/').replace(' ', "%20"));
    for text in [format!("{path}\n"), format!("\"{path}\""), format!("{uri}\r\n"), format!("copy\n{uri}")] {
        let mut run = Run::new(OperateConnector::new(1));
        run.act(|this| this.paste(&text));
        assert_eq!(run.picture(), ".....", "{text}");
    }
}

#[test]
fn the_guided_game_is_not_said_to_be_kept() {
    let mut run = Run::new(OperateConnector::new(1));
    run.act(|this| this.mines.start_guide());
    run.turn(0);
    run.open_daily();
    assert_eq!(run.controller.notices.all(), []);
}

#[test]
fn a_daily_board_that_is_still_being_dealt_does_not_replace_a_newer_game() {
    let mut run = Run::new(OperateConnector::new(1));
    run.start(|this| this.mines.play_daily(this.mines.games.calendar().today(), mines::Level::Expert));
    run.act(new_game);
    assert_eq!(run.controller.mines.own().game().special(), None);
}
