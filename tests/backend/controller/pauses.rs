//! When the clock stops, and what starts it again.

use flipmine::controller::{Controller, DialogPurpose};
use flipmine::store::GameChoice;
use mines::{Deal, Move};
use support::dealt;

use super::{Run, make};

#[test]
fn a_page_stops_the_clock_only_while_it_is_open() {
    let mut run = Run::under_way();
    run.act(|this| this.mines.pauses.set_page_open(true));
    assert_eq!((run.wait(5), run.controller.mines.state().stays_paused), (0, false));
    run.act(|this| this.mines.pauses.set_page_open(false));
    assert_eq!(run.wait(5), 5);
    run.act(|this| this.mines.set_paused(true));
    run.act(|this| this.mines.pauses.set_page_open(true));
    run.act(|this| this.mines.pauses.set_page_open(false));
    assert_eq!(run.wait(5), 0);
}

#[test]
fn after_any_other_absence_the_game_waits_to_be_resumed() {
    let absences: [[fn(&mut Controller); 2]; 4] = [
        [Controller::went_out_of_sight, |_| ()],
        [|this| this.settings.set_game(GameChoice::Snake), |this| this.settings.set_game(GameChoice::Mines)],
        [|this| this.mines.view.study_blank(this.mines.shown_game().setup()), |this| this.mines.view.close()],
        [|this| this.sharing.choose_file(DialogPurpose::Open, || None), |_| ()],
    ];
    for [leave, come_back] in absences {
        let mut run = Run::under_way();
        run.act(leave);
        run.act(come_back);
        assert_eq!(run.wait(5), 0);
        run.act(|this| this.mines.set_paused(false));
        assert_eq!(run.wait(5), 5);
    }
}

#[test]
fn a_pause_that_begins_during_a_slow_deal_holds_once_the_cards_have_turned() {
    for pause in
        [|this: &mut Controller| this.mines.pauses.set_page_open(true), Controller::went_out_of_sight]
    {
        let mut run = Run::new(dealt(1, 30, 30, 200, Deal::NoGuess));
        assert_eq!(run.start(|this| make(this, Move::Turn(465))), Some(0));
        assert!(run.controller.mines.state().is_dealing);
        run.act(pause);
        assert!(run.picture().contains('0'));
        assert_eq!(run.wait(5), 0);
    }
}

#[test]
fn a_game_that_nobody_plays_is_paused_and_then_nothing_wakes() {
    let mut run = Run::under_way();
    assert_eq!(run.wait(1000), 601);
    assert_eq!(run.controller.next_wake(), None);
}
