//! Which games get credit: help, tries and abandoning.

use super::Run;
use crate::controller::Controller;
use crate::mines::{Deal, Level};
use crate::store::Tally;

impl Run {
    /// Deals a board and turns its first card.
    pub(super) fn begin_game(&mut self) {
        self.act(Controller::new_game);
        self.turn(40);
    }

    pub(super) fn win(&mut self) {
        self.act(|this| this.set_paused(false));
        self.turn(40);
        let values = self.controller.connector().map_bomb().unwrap().to_vec();
        (0..values.len()).filter(|&card| values[card] >= 0).for_each(|card| self.turn(card));
    }

    pub(super) fn tally(&mut self) -> Tally {
        self.act(Controller::read_records);
        self.controller
            .statistics()
            .unwrap()
            .tally(Level::Beginner.setup(Deal::NoGuess).into(), Deal::NoGuess)
    }
}

#[test]
fn the_odds_of_one_game_do_not_follow_another_to_the_table() {
    let mut run = Run::new(crate::OperateConnector::new(1));
    (0..2).for_each(|_| run.begin_game());
    run.act(|this| this.set_wants_odds(true));
    assert!(run.is_assisted());
    run.act(Controller::bring_back);
    run.act(|this| this.set_paused(false));
    assert!(run.controller.odds().is_none() && !run.is_assisted());
}

#[test]
fn odds_that_were_asked_for_before_the_no_help_mode_never_arrive() {
    let mut run = Run::new(crate::OperateConnector::new(1));
    run.act(|this| this.set_wants_odds(true));
    run.act(|this| this.settings_mut().no_help = true);
    run.turn(40);
    assert!(run.controller.odds().is_none() && !run.is_assisted());
}

#[test]
fn a_game_that_is_brought_back_and_won_with_help_is_not_abandoned() {
    let folder = tempfile::tempdir().unwrap();
    let mut run = Run::launched(folder.path());
    run.win();
    (0..2).for_each(|_| run.begin_game());
    run.act(Controller::bring_back);
    run.act(|this| this.set_paused(false));
    run.act(Controller::ask_for_hint);
    run.win();
    let tally = run.tally();
    assert_eq!(
        (tally.streak, tally.assisted, tally.abandoned),
        (1, 1, 1),
        "only the game in between is abandoned"
    );
}
