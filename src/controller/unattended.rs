//! The steps of a kiosk that nobody is using: the reset for the next visitor, and the demonstration.

use mines::Status;

use super::{Controller, Drills, IdleState, IdleStep, Puzzles, Signal};
use crate::store::GameChoice;

impl Controller {
    pub(super) fn take_idle_step(&mut self) {
        let was_demo = self.kiosk.state() == IdleState::Demonstration;
        let step = self.kiosk.take_step(self.now);
        if was_demo && self.kiosk.state() != IdleState::Demonstration {
            self.end_demo();
        }
        match step {
            Some(IdleStep::ResetForNextVisitor) => self.reset_for_next_visitor(),
            Some(IdleStep::StartDemo) => self.start_demo(),
            Some(IdleStep::PlayDemo) => self.play_demo(),
            Some(IdleStep::Blank) => self.went_out_of_sight(),
            Some(IdleStep::EndDemo) | None => {}
        }
    }

    fn reset_for_next_visitor(&mut self) {
        self.deal_as_the_operator_set_it();
        self.load_minigame(GameChoice::Twenty48);
        self.load_minigame(GameChoice::Snake);
        self.minigames.start_both_again();
        self.drills = Drills::new(&self.outbox, &self.workers);
        self.puzzles = Puzzles::new(&self.outbox, &self.workers);
        self.settle();
        self.notices.dismiss_all();
        self.outbox.signal(Signal::NextVisitor);
    }

    fn deal_as_the_operator_set_it(&mut self) {
        self.mines.view.close_all();
        self.apply_settings(self.kiosk.operators_settings().clone());
        self.mines.games.play.deal_level();
    }

    fn start_demo(&mut self) {
        self.save_now();
        self.saver.set_suspended(true);
        self.settings.set_game(GameChoice::Mines);
        self.settings.set_preference("muted", true);
        self.settings.set_preference("no-help", false);
    }

    fn play_demo(&mut self) {
        let preferences = self.settings.preferences();
        if self.mines.own().status() != Status::Playing {
            self.mines.games.play.deal_level();
        } else if self.mines.advisor.hint().is_some() {
            self.mines.follow_hint(preferences);
        } else {
            self.mines.ask_for_hint(preferences);
        }
        if self.mines.own().status() != Status::Playing {
            self.kiosk.linger(self.now);
        }
    }

    pub(super) fn end_demo(&mut self) {
        self.deal_as_the_operator_set_it();
        // Dropping the demonstration's game keeps it from being set aside.
        self.mines.games.play.take_replaced();
        self.settle();
        self.saver.set_suspended(false);
    }
}
