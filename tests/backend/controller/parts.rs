//! Each part of the controller alone, with no other part around it.

use std::sync::Arc;
use std::time::Duration;

use flipmine::controller::{
    Advisor, Aim, Change, CurrentSettings, IdleStep, Intent, KioskIdle, Notice, Notices, Outbox, Pauses,
    Play, Pointer, Properties, Records, SetAside, Workers,
};
use flipmine::store::{KioskRules, Record, Settings, Statistics};
use formats::replay::Action;
use mines::{Button, Move, SetupError, Snapshot};
use support::on_board;
use support::storage::beginner_win;

fn seconds(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

fn under_way() -> Snapshot {
    let mut connector = on_board("*..*..*.");
    connector.is_bomb(1).unwrap();
    connector.to_snapshot()
}

#[test]
fn play_keeps_its_game_when_the_properties_are_impossible() {
    let mut play = Play::new(on_board("*.*."), &Outbox::default(), &Workers::default());
    assert_eq!(play.make(Move::Turn(1)), Some(2));
    play.set_properties(Properties { rows: 300, ..play.properties() });
    play.reconstruction();
    assert_eq!((play.refusal(), play.connector().shape()), (Some(SetupError::Rows), (1, 4)));
}

#[test]
fn the_pointer_asks_for_a_move_and_makes_none() {
    let (game, mut pointer) = (under_way().game, Pointer::new(&Outbox::default()));
    let aim = Aim { game: &game, card: Some(4), flag_mode: false, click_chords: true, click_flags: false };
    assert_eq!(pointer.use_mouse(Action::Press(Button::Left), aim), None);
    assert_eq!(pointer.pending(), Some(Move::Turn(4)));
    assert_eq!(pointer.use_mouse(Action::Release(Button::Left), aim), Some(Intent::Play(Move::Turn(4))));
    assert_eq!(Aim { flag_mode: true, ..aim }.tap(), Some(Intent::Play(Move::Mark(4))));
    assert_eq!(Aim { card: Some(1), ..aim }.tap(), Some(Intent::Play(Move::Chord(1))));
}

#[test]
fn the_advisor_counts_odds_as_help_and_drops_them_when_hidden() {
    let (game, workers) = (under_way().game, Workers::default());
    let mut advisor = Advisor::new(&Outbox::default(), &workers);
    advisor.set_wants_odds(true);
    advisor.update_odds(&game, None, false);
    workers.wake_channel().recv_blocking().unwrap();
    assert!(advisor.take_answers(Duration::ZERO) && advisor.odds().unwrap().chances[0] == 0.5);
    advisor.set_hidden(true);
    advisor.update_odds(&game, None, false);
    assert!(advisor.odds().is_none() && !workers.are_busy());
}

#[test]
fn only_the_last_work_of_a_job_is_answered() {
    let mut job = Workers::default().job();
    (1..=3).for_each(|number| job.start(move || number));
    assert_eq!((job.wait_for_answer(seconds(60)), job.take_answer()), (Some(3), None));
}

#[test]
fn a_page_pauses_while_it_is_open_and_an_absence_until_the_player_resumes() {
    let mut pauses = Pauses::default();
    pauses.set_page_open(true);
    assert!(pauses.update(true, false));
    pauses.set_page_open(false);
    assert_eq!([false, true, false].map(|is_away| pauses.update(true, is_away)), [false, true, true]);
}

#[test]
fn the_shortest_game_that_is_set_aside_makes_room() {
    let mut set_aside = SetAside::new(Vec::new(), None, &Outbox::default());
    let pushed_out = [30, 10, 50, 40, 20, 1].map(|time| {
        set_aside.add(Arc::new(Snapshot { elapsed: seconds(time), ..under_way() })).map(|game| game.elapsed)
    });
    assert_eq!((Vec::from_iter(pushed_out.into_iter().flatten()), set_aside.count()), (vec![seconds(10)], 5));
}

#[test]
fn a_win_is_compared_with_the_best_of_the_others() {
    let (mut records, mut statistics) = (Records::new(None, &Outbox::default()), Statistics::default());
    statistics.add(&beginner_win(9000));
    records.set_statistics(statistics);
    records.add(beginner_win(8000), None);
    records.add(Record { won: false, abandoned: true, ..beginner_win(100) }, None);
    assert_eq!((records.is_new_best(), records.best_other_milliseconds()), (true, Some(9000)));
    assert_eq!(records.take_unsaved().len(), 2);
}

#[test]
fn an_outcome_goes_before_the_warnings_and_replaces_the_last_one() {
    let outbox = Outbox::default();
    let (mut notices, warning) = (Notices::new(&outbox), Notice::UnknownTheme("plum".into()));
    [warning.clone(), Notice::Copied, warning.clone(), Notice::SetAside]
        .into_iter()
        .for_each(|notice| outbox.tell(notice));
    notices.collect();
    assert_eq!(notices.all(), [Notice::SetAside, warning]);
}

#[test]
fn a_preference_takes_only_a_value_that_the_file_would() {
    let outbox = Outbox::default();
    let mut settings = CurrentSettings::new(&outbox);
    let taken = [("volume", 40), ("volume", 400), ("loudness", 1)]
        .map(|(key, value)| settings.set_preference(key, value));
    assert_eq!((taken, i32::from(settings.preferences().volume)), ([true, false, false], 40));
    assert!(outbox.take_report().changes.contains(&Change::Preferences));
}

#[test]
fn an_idle_kiosk_resets_and_then_plays_until_it_blanks() {
    let rules = KioskRules::read("idle-reset = 10\ndemo = true\nblank-after = 15").unwrap();
    let mut kiosk = KioskIdle::new(rules, Settings::default(), Duration::ZERO, &Outbox::default());
    let steps = Vec::from_iter(std::iter::from_fn(|| kiosk.take_step(kiosk.next_wake()?)));
    assert_eq!(
        steps,
        [IdleStep::ResetForNextVisitor, IdleStep::StartDemo, IdleStep::PlayDemo, IdleStep::Blank]
    );
}
