//! Which games get credit: help, tries and abandoning.

use flipmine::controller::Launch;
use flipmine::system::calendar::Calendar;
use formats::share_code;
use mines::Level;
use mines::solver::daily_game;

use super::{Run, new_game, press_hint, retry};

impl Run {
    fn turn_any(&mut self, wanted: fn(i8) -> bool) {
        let game = self.controller.mines.own();
        let card = (0..81)
            .find(|&card| game.cards()[card].value.is_none() && wanted(game.map_bomb().unwrap()[card]));
        self.turn(card.unwrap());
    }
}

#[test]
fn the_odds_of_one_game_do_not_follow_another_to_the_table() {
    let mut run = Run::new(flipmine::OperateConnector::new(1));
    (0..2).for_each(|_| run.begin_game());
    run.act(|this| this.mines.advisor.set_wants_odds(true));
    assert!(run.is_assisted());
    run.act(|this| this.mines.games.bring_back());
    run.act(|this| this.mines.set_paused(false));
    assert!(run.controller.mines.advisor.odds().is_none() && !run.is_assisted());
}

#[test]
fn odds_that_were_asked_for_before_the_no_help_mode_never_arrive() {
    let mut run = Run::new(flipmine::OperateConnector::new(1));
    run.act(|this| this.mines.advisor.set_wants_odds(true));
    run.act(|this| assert!(this.settings.set_preference("no-help", true)));
    run.turn(40);
    assert!(run.controller.mines.advisor.odds().is_none() && !run.is_assisted());
}

#[test]
fn a_game_that_is_brought_back_and_won_with_help_is_not_abandoned() {
    let folder = tempfile::tempdir().unwrap();
    let mut run = Run::launched(folder.path());
    run.win();
    (0..2).for_each(|_| run.begin_game());
    run.act(|this| this.mines.games.bring_back());
    run.act(|this| this.mines.set_paused(false));
    run.act(press_hint);
    run.win();
    let tally = run.tally();
    assert_eq!(
        (tally.streak, tally.assisted, tally.abandoned),
        (1, 1, 1),
        "only the game in between is abandoned"
    );
}

#[test]
fn ones_own_challenge_is_assisted_even_in_a_later_run() {
    let (folder, mut code) = (tempfile::tempdir().unwrap(), String::new());
    let mut run = Run::launched(folder.path());
    run.win();
    run.act(|this| this.copy_code(|copied| (code = copied.into(), true).1));
    assert!(code.starts_with("FM2") && !run.is_assisted());
    run.act(|this| this.paste(&code));
    assert!(run.is_assisted());
    drop(run);

    // Without the ledger, as for a game that release 0.2 recorded, the record tells.
    for lost_file in ["ledger.jsonl", "records.jsonl"] {
        let path = folder.path().join(lost_file);
        let kept = std::fs::read(&path).unwrap();
        std::fs::remove_file(&path).unwrap();
        let mut run = Run::launched(folder.path());
        run.wait(1);
        run.act(|this| this.paste(&code));
        assert!(run.is_assisted(), "with no {lost_file}");
        std::fs::write(path, kept).unwrap();
    }
}

#[test]
fn what_another_copy_learns_of_the_daily_board_counts_against_it() {
    fn paste_its_code(run: &mut Run) {
        let daily = daily_game(run.controller.mines.games.calendar().today(), Level::Beginner);
        run.act(|this| this.paste(&share_code::write(&daily.layout().unwrap().clone().into())));
    }
    fn begin_it(run: &mut Run) {
        run.open_daily();
        run.turn(40);
    }
    type Deed = fn(&mut Run);
    let deeds: [(&str, [Deed; 2], [usize; 2]); 5] = [
        ("only looks", [Run::open_daily, |_| ()], [1, 1]),
        ("begins and leaves", [begin_it, |run| run.act(new_game)], [0, 1]),
        ("opens its code", [paste_its_code, |run| run.turn_any(|value| value < 0)], [0, 0]),
        ("takes a hint", [begin_it, |run| run.act(press_hint)], [0, 0]),
        ("plays on", [begin_it, |run| run.turn_any(|value| value >= 0)], [0, 0]),
    ];
    for (name, deed, streaks) in deeds {
        for (has_begun, streak) in [false, true].into_iter().zip(streaks) {
            let folder = tempfile::tempdir().unwrap();
            let [mut run, mut other] = [(); 2].map(|()| Run::launched(folder.path()));
            run.open_daily();
            if has_begun {
                run.turn(40);
            }
            run.wait(1);
            deed.iter().for_each(|step| step(&mut other));
            other.wait(1);
            run.win();
            assert_eq!(run.streak(), streak, "the other copy {name}; this one had begun: {has_begun}");
        }
    }
}

#[test]
fn a_daily_board_that_is_begun_on_its_day_can_be_finished_on_the_next() {
    for (finished_on, streak) in [(6, 1), (7, 0)] {
        let folder = tempfile::tempdir().unwrap();
        let on = |day: u32| {
            let now =
                chrono::DateTime::parse_from_rfc3339(&format!("2027-01-0{day}T23:58:00+09:00")).unwrap();
            let launch = Launch { calendar: Calendar::new(move || now), ..Launch::in_folder(folder.path()) };
            let mut run = Run::new(flipmine::OperateConnector::new(1));
            run.act(|this| this.launch(&launch, &["system".into()])).unwrap();
            run
        };
        let mut run = on(5);
        run.open_daily();
        run.turn(40);
        drop(run);
        on(finished_on).win();
        assert_eq!(on(5).streak(), streak);
    }
}

#[test]
fn the_first_try_is_the_one_that_began_first_whichever_ends_first() {
    let folder = tempfile::tempdir().unwrap();
    let mut copies = [(); 2].map(|()| Run::launched(folder.path()));
    for run in &mut copies {
        run.open_daily();
        run.turn(40);
        run.wait(1);
    }
    let [first, second] = &mut copies;
    second.turn_any(|value| value < 0);
    second.wait(1);
    first.win();
    assert_eq!(
        (
            first.streak(),
            first
                .controller
                .mines
                .games
                .records
                .first_try_at(first.controller.mines.own().game())
                .map(|record| record.won)
        ),
        (0, Some(true))
    );
}

#[test]
fn a_daily_board_that_a_closed_copy_left_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let [mut run, mut other] = [(); 2].map(|()| Run::launched(folder.path()));
    other.open_daily();
    other.turn(40);
    drop(other);
    run.open_daily();
    run.win();
    assert_eq!(run.streak(), 1);
}

#[test]
fn nothing_spends_the_first_try_at_an_untouched_daily_board_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let mut run = Run::launched(folder.path());
    run.open_daily();
    assert!(run.controller.mines.state().sharing_costs_a_record, "Ctrl+C has to warn");
    run.act(retry);
    run.act(press_hint);
    run.act(|this| this.copy_position(|_| true));
    run.win();
    assert_eq!(run.streak(), 1);
}

#[test]
fn a_file_that_is_written_late_counts_against_its_own_board() {
    let (folder, mut run) = (tempfile::tempdir().unwrap(), Run::new(flipmine::OperateConnector::new(1)));
    run.begin_game();
    run.start(|this| this.sharing.save_file(folder.path().join("board.txt"), &this.mines));
    run.begin_game();
    assert!(!run.is_assisted());
    run.act(|this| this.mines.games.bring_back());
    assert!(run.is_assisted());
}

#[test]
fn a_stored_ledger_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy("tests/fixtures/v1/ledger.jsonl", folder.path().join("ledger.jsonl")).unwrap();
    let (mut file, mut problems) =
        (flipmine::store::SharedLog::<flipmine::store::Ledger>::new(folder.path()), Vec::new());
    file.refresh(&mut problems);
    let assists =
        [(1, 7), (1, 9), (2, 7), (3, 7)].map(|(board, try_id)| file.summary().assists(board, try_id));
    assert_eq!((assists, problems), ([false, true, true, false], vec![]));
}

#[test]
fn damage_to_the_saved_game_does_not_turn_it_clean() {
    let folder = tempfile::tempdir().unwrap();
    let mut run = Run::launched(folder.path());
    run.turn(40);
    run.act(press_hint);
    drop(run);
    let path = folder.path().join("games-1.jsonl");
    std::fs::write(&path, std::fs::read_to_string(&path).unwrap().replace("true}", "")).unwrap();
    let run = Run::launched(folder.path());
    assert!(run.controller.mines.own().game().in_progress() && run.is_assisted());
}

#[test]
fn taking_back_a_flag_before_the_first_card_is_not_help() {
    let folder = tempfile::tempdir().unwrap();
    let mut run = Run::launched(folder.path());
    run.open_daily();
    run.act(|this| super::make(this, mines::Move::Mark(0)));
    run.act(super::undo);
    run.win();
    assert_eq!(run.streak(), 1);
}
