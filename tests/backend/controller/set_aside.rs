//! No unfinished game vanishes.

use flipmine::OperateConnector;
use flipmine::controller::{Controller, Launch, Notice};
use mines::{Deal, Flood, Level};

use super::Run;

#[test]
fn a_daily_board_is_never_pushed_out() {
    let mut run = Run::new(OperateConnector::new(1));
    run.open_daily();
    run.turn(40);
    let picture = run.picture();
    for _ in 0..8 {
        run.act(Controller::retry);
        run.turn(40);
        run.wait(30);
    }
    run.act(Controller::new_game);
    assert_eq!(run.controller.games_to_bring_back(), 6);
    run.open_daily();
    assert_eq!((run.picture(), run.is_assisted()), (picture, false));
}

#[test]
fn a_game_that_is_pushed_out_goes_on_from_its_replay() {
    let folder = tempfile::tempdir().unwrap();
    let mut run = Run::launched(folder.path());
    run.begin_game();
    let picture = run.picture();
    for seconds in 21..27 {
        run.wait(seconds);
        run.begin_game();
    }
    assert_eq!(run.controller.games_to_bring_back(), 5);
    let tally = run.tally();
    assert_eq!((tally.abandoned, tally.archived.len(), tally.archived[0].milliseconds), (6, 1, 21_000));
    run.wait(30);
    run.act(Controller::new_game);
    assert_eq!(run.controller.notices(), [Notice::Archived]);

    run.act(|this| this.open_file(this.replay_of(&tally.archived[0]).unwrap()));
    run.wait(1);
    run.act(Controller::take_over);
    assert!(run.picture() == picture && run.controller.watching().is_none());
    assert_eq!(run.controller.connector().game().flood(), Flood::TakesFlags);
    assert_eq!(run.controller.connector().elapsed().as_secs(), 21);
    run.win();
    let tally = run.tally();
    assert_eq!((tally.abandoned, tally.assisted, tally.archived.len()), (6, 1, 1));
}

#[test]
fn a_long_game_is_forgiven_after_any_number_of_quick_restarts() {
    let folder = tempfile::tempdir().unwrap();
    let mut run = Run::launched(folder.path());
    run.begin_game();
    run.wait(60);
    (0..40).for_each(|_| run.begin_game());
    while run.controller.connector().elapsed().as_secs() < 60 {
        run.act(Controller::bring_back);
    }
    let before = run.tally().abandoned;
    run.win();
    assert_eq!(run.tally().abandoned, before - 1);
}

#[test]
fn starting_on_another_level_sets_the_game_aside_like_any_other() {
    let folder = tempfile::tempdir().unwrap();
    let levels = [Level::Beginner, Level::Intermediate].into_iter().cycle();
    for (start, level) in (0..9).zip(levels) {
        let launch = Launch { board: Some(level.setup(Deal::NoGuess)), ..Launch::in_folder(folder.path()) };
        let mut run = Run::new(OperateConnector::new(start));
        run.act(|this| this.launch(&launch, &["system".into()])).unwrap();
        let expected = (start.min(5) as usize, start.div_ceil(2) as usize);
        assert_eq!((run.controller.games_to_bring_back(), run.tally().abandoned), expected);
        run.turn(40);
    }
}
