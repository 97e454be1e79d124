//! Hints and odds, and what else makes a game assisted.

use flipmine::OperateConnector;
use flipmine::controller::{Controller, Notice};
use mines::Deal;
use support::dealt;

use super::{Run, press_hint, retry, undo};

#[test]
fn each_kind_of_help_makes_the_game_assisted() {
    let helps: [fn(&mut Controller); 5] = [
        press_hint,
        |this| this.mines.advisor.set_wants_odds(true),
        |this| this.copy_code(|_| true),
        undo,
        retry,
    ];
    for help in helps {
        let mut run = Run::under_way();
        assert!(!run.is_assisted());
        run.act(help);
        assert!(run.is_assisted());
    }
}

#[test]
fn help_that_never_arrives_or_comes_after_the_end_does_not_count() {
    let mut run = Run::under_way();
    run.act(|this| this.copy_code(|_| false));
    assert_eq!(run.controller.notices.all(), [Notice::NoClipboard]);
    run.turn(0);
    assert_eq!(run.controller.mines.advisor.loss(), Some(review::Loss::PoorGuess));
    run.act(|this| this.mines.review_this_game());
    run.act(|this| this.mines.advisor.set_wants_odds(true));
    run.act(press_hint);
    run.act(|this| this.copy_code(|_| true));
    assert!(run.controller.mines.advisor.odds().is_some() && run.controller.mines.advisor.hint().is_some());
    run.act(|this| this.mines.view.close_all());
    assert!(!run.is_assisted());
}

#[test]
fn a_retry_assists_the_first_try_only_by_showing_more_than_it_had() {
    for (turned_in_the_retry, is_assisted) in
        [(None, false), (Some(1), false), (Some(4), true), (Some(0), true)]
    {
        let mut run = Run::under_way();
        run.act(retry);
        if let Some(card) = turned_in_the_retry {
            run.turn(card);
        }
        run.act(|this| this.mines.games.bring_back());
        assert_eq!((run.picture().as_str(), run.is_assisted()), (".1......", is_assisted));
    }
}

#[test]
fn an_answer_about_cards_that_have_changed_since_is_dropped() {
    let mut run = Run::under_way();
    run.start(press_hint);
    run.turn(4);
    assert!(run.controller.mines.advisor.hint().is_none() && !run.is_assisted());
}

#[test]
fn help_in_a_retry_assists_the_first_try_too_and_sharing_says_so_beforehand() {
    for help in [press_hint, |this: &mut Controller| this.mines.advisor.set_wants_odds(true)] {
        let mut run = Run::under_way();
        run.act(retry);
        run.turn(1);
        assert!(run.controller.mines.state().sharing_costs_a_record);
        run.act(help);
        assert!(!run.controller.mines.state().sharing_costs_a_record);
        run.act(|this| this.mines.games.bring_back());
        assert!(run.is_assisted());
    }
}

#[test]
fn a_hint_hides_during_a_pause_and_is_there_again_after_it() {
    let mut run = Run::under_way();
    run.act(press_hint);
    for page_is_open in [true, false] {
        run.act(|this| this.mines.pauses.set_page_open(page_is_open));
        assert_eq!(run.controller.mines.advisor.hint().is_none(), page_is_open);
    }
}

#[test]
fn a_guess_is_made_only_once_it_could_be_read() {
    let mut run = Run::under_way();
    (0..3).for_each(|_| run.act(press_hint));
    assert_eq!(run.picture(), ".1......");
    run.wait(1);
    run.act(press_hint);
    assert_ne!(run.picture(), ".1......");
}

#[test]
fn the_no_help_mode_hides_a_hint_that_could_not_be_followed() {
    let mut run = Run::new(OperateConnector::new(1));
    run.act(press_hint);
    run.act(|this| this.settings.set_preference("no-help", true));
    assert!(run.controller.mines.advisor.hint().is_none());
}

#[test]
fn one_boards_odds_are_never_shown_on_another() {
    let mut run = Run::under_way();
    run.act(|this| this.mines.advisor.set_wants_odds(true));
    run.start(|this| this.paste("3x1x1\nH1H"));
    assert!(run.controller.mines.advisor.odds().is_none());
}

#[test]
fn a_hint_wastes_no_click() {
    let mut run = Run::new(dealt(1, 16, 16, 40, Deal::NoGuess));
    run.turn(40);
    for _ in 0..200 {
        run.wait(1);
        run.act(press_hint);
    }
    let own = run.controller.mines.own();
    assert_eq!((own.status(), own.clicks() as usize), (mines::Status::Won, own.game().moves().len()));
}
