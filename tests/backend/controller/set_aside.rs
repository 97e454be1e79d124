//! No unfinished game vanishes.

use flipmine::OperateConnector;
use flipmine::controller::{Launch, Notice, Properties};
use mines::{Deal, Flood, Level};
use support::dealt;

use super::{Run, new_game, press_hint, retry};

#[test]
fn a_daily_board_is_never_pushed_out() {
    let mut run = Run::new(OperateConnector::new(1));
    run.open_daily();
    run.turn(40);
    let picture = run.picture();
    for _ in 0..8 {
        run.act(retry);
        run.turn(40);
        run.wait(30);
    }
    run.act(new_game);
    assert_eq!(run.controller.mines.games.set_aside.count(), 6);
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
    assert_eq!(run.controller.mines.games.set_aside.count(), 5);
    let tally = run.tally();
    assert_eq!((tally.abandoned, tally.archived.len(), tally.archived[0].milliseconds), (6, 1, 21_000));
    run.wait(30);
    run.act(new_game);
    assert_eq!(run.controller.notices.all(), [Notice::Archived]);

    run.act(|this| this.sharing.open_file(this.mines.games.records.replay_of(&tally.archived[0]).unwrap()));
    run.wait(1);
    run.act(|this| this.mines.take_over());
    assert!(run.picture() == picture && run.controller.mines.view.watching().is_none());
    assert_eq!(run.controller.mines.own().game().flood(), Flood::TakesFlags);
    assert_eq!(run.controller.mines.own().elapsed().as_secs(), 21);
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
    while run.controller.mines.own().elapsed().as_secs() < 60 {
        run.act(|this| this.mines.games.bring_back());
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
        assert_eq!((run.controller.mines.games.set_aside.count(), run.tally().abandoned), expected);
        run.turn(40);
    }
}

#[test]
fn damage_to_a_game_that_a_closed_copy_left_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let [mut run, mut other] = [(); 2].map(|()| Run::launched(folder.path()));
    other.turn(40);
    drop(other);
    let path = folder.path().join("games-2.jsonl");
    std::fs::write(&path, std::fs::read_to_string(&path).unwrap() + "nonsense\n{}\n").unwrap();
    run.act(|this| this.mines.games.bring_back());
    assert!(matches!(
        run.controller.notices.all(),
        [Notice::Store(flipmine::store::Problem::Damaged { .. })]
    ));
}

#[test]
fn a_pasted_board_that_is_brought_back_does_not_become_the_level() {
    let folder = tempfile::tempdir().unwrap();
    let mut run = Run::launched(folder.path());
    let level = run.controller.all_settings().next_deal.level;
    run.act(|this| this.paste("*..*..*."));
    run.act(retry);
    run.turn(1);
    run.act(new_game);
    drop(run);
    let mut run = Run::launched(folder.path());
    run.act(|this| this.mines.games.bring_back());
    assert_eq!((run.picture().as_str(), run.controller.all_settings().next_deal.level), (".1......", level));
}

#[test]
fn a_dealt_game_that_is_brought_back_becomes_the_level_even_after_help() {
    for deal in [Deal::Classic, Deal::NoGuess] {
        let mut run = Run::new(dealt(1, 12, 12, 30, deal));
        let level = run.controller.all_settings().next_deal.level;
        run.turn(40);
        run.act(press_hint);
        run.act(|this| {
            let play = &mut this.mines.games.play;
            play.set_properties(Properties { rows: 20, ..play.properties() });
            play.deal_level();
        });
        assert_ne!(run.controller.all_settings().next_deal.level, level);
        run.act(|this| this.mines.games.bring_back());
        assert_eq!((run.is_assisted(), run.controller.all_settings().next_deal.level), (true, level));
    }
}

#[test]
fn going_through_the_waiting_games_leaves_each_the_same_try() {
    let folder = tempfile::tempdir().unwrap();
    let mut run = Run::launched(folder.path());
    run.open_daily();
    run.turn(40);
    run.begin_game();
    (0..6).for_each(|_| run.act(|this| this.mines.games.bring_back()));
    run.open_daily();
    assert!(!run.is_assisted());
    assert_eq!(run.tally().abandoned, 1);
    run.win();
    assert_eq!(run.streak(), 1);
}
