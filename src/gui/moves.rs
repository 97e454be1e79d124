//! The markup's calls into the connector.

use super::App;
use super::convert::NO_VALUE;
use super::worker::Work;
use crate::mines::Move;
use crate::solver::DealOrder;
use crate::{Layout, MoveError, OperateConnector};

impl App {
    pub(super) fn bind_moves(&self) {
        let global = self.global();
        let play_at =
            |app: &Self, play: fn(usize) -> Move, index: i32| app.play(play(usize::try_from(index).ok()?));
        global.on_reconstruction(self.action(|app| {
            let refusal = app.with_connector(OperateConnector::reconstruction).err();
            app.global().set_refusal(refusal.map(Into::into).unwrap_or_default());
        }));
        global.on_is_bomb(
            self.handler(move |app, index| play_at(app, Move::Turn, index).map_or(NO_VALUE, i32::from)),
        );
        global.on_chord(self.handler(move |app, index| _ = play_at(app, Move::Chord, index)));
        global.on_cycle_mark(self.handler(move |app, index| _ = play_at(app, Move::Mark, index)));
        global.on_retry(self.action(|app| app.unless_watching(OperateConnector::retry)));
        global.on_undo(self.action(|app| app.unless_watching(OperateConnector::undo)));
        global.on_set_paused(self.handler(|app, paused: bool| {
            if app.is_watching() {
                return app.set_playing(!paused && app.viewer().get_playing());
            }
            let paused = paused || app.is_doing(Work::Dialog);
            let before = app.global().get_paused();
            app.with_connector(|connector| connector.set_paused(paused));
            if app.global().get_paused() != before {
                app.cards_changed();
                app.game_changed();
            }
        }));
        global.on_settle_for_opening(self.action(|app| {
            if let Some(first) = app.refused_first_card.take() {
                app.with_connector(OperateConnector::settle_for_opening);
                app.play(Move::Turn(first));
            }
        }));
        self.table().on_show(self.handler(|app, range| {
            app.table().set_range(app.with_shown_game(|game| app.cards.show(range, game)));
        }));
    }

    /// During a replay, `action` would change a game that is out of sight.
    fn unless_watching<T>(&self, action: impl FnOnce(&mut OperateConnector) -> T) {
        if !self.is_watching() {
            self.with_connector(action);
        }
    }

    /// Makes a move. Returns the value of the card that it was made on, if that is face up or promised blank.
    pub(super) fn play(&self, play: Move) -> Option<i8> {
        if self.is_doing(Work::Deal) || self.is_watching() {
            return None;
        }
        let order = self.connector.borrow_mut().order_for(play);
        match order {
            Some(order) if order.may_be_slow() => {
                self.start_work(Work::Deal, move || (order, order.deal()), Self::deliver);
                return Some(0);
            }
            Some(order) => self.deliver((order, order.deal())),
            None => self.with_connector(|connector| connector.play(play)).ok()?,
        }
        self.connector.borrow().cards().get(play.index())?.value
    }

    fn deliver(&self, (order, layout): (DealOrder, Option<Layout>)) {
        // Whoever plays on has no use for a word about the game before.
        self.withdraw_answers();
        if self.seeded.get() {
            self.connector.borrow_mut().mark_assisted();
        }
        if self.with_connector(|connector| connector.deliver(order, layout)) == Err(MoveError::NoFairBoard) {
            self.refused_first_card.set(Some(order.first));
            self.global().invoke_no_fair_board();
        }
    }
}
