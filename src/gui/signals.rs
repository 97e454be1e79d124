//! Keeps the markup's `OperateConnector` global and the Rust one in step.

use slint::{ModelRc, VecModel};

use super::App;
use super::convert::{self, NO_VALUE};
use super::worker::Work;
use crate::{AnimType, Event, OperateConnector};

impl App {
    pub(super) fn receive_properties(&self, connector: &mut OperateConnector) {
        let global = self.global();
        connector.set_bomb_count(global.get_bomb_count());
        connector.set_plat_rows(global.get_plat_rows());
        connector.set_plat_cols(global.get_plat_cols());
        connector.set_deal(global.get_deal().into());
        connector.set_question_marks(global.get_question_marks());
        connector.set_anim_pinned(global.get_anim_pinned());
        let effect = AnimType::ALL.into_iter().find(|&effect| effect as i32 == global.get_anim_type());
        if let Some(effect) = effect.filter(|&effect| effect != connector.anim_type()) {
            connector.set_anim_type(effect);
        }
    }

    pub(super) fn send_properties(&self) {
        let (global, connector) = (self.global(), self.connector.borrow());
        global.set_bomb_count(connector.bomb_count());
        global.set_plat_rows(connector.plat_rows());
        global.set_plat_cols(connector.plat_cols());
        global.set_deal(connector.deal().into());
        global.set_question_marks(connector.question_marks());
        global.set_anim_pinned(connector.anim_pinned());
        global.set_anim_type(connector.anim_type() as i32);
    }

    /// Sends the game's state, then its events. No borrow is held while a markup handler runs.
    pub(super) fn publish(&self) {
        let (global, live) = (self.global(), !self.is_watching());
        let events = {
            let mut connector = self.shown_connector().borrow_mut();
            global.set_state(convert::state(connector.game()));
            global.set_setup(connector.game().setup().into());
            global.set_paused(connector.paused());
            global.set_assisted(connector.assisted());
            global.set_can_undo(connector.game().can_undo());
            global.set_bombs_left(connector.bombs_left());
            global.set_seconds(connector.elapsed().as_secs() as i32);
            self.table().set_has_layout(connector.game().layout().is_some());
            global.set_summary(convert::summary(&connector));
            self.cards.mark_start(connector.game().start_card());
            self.schedule_clock((live && connector.clock_running()).then(|| connector.elapsed()));
            connector.take_events()
        };
        let mut cards_changed = false;
        for event in events {
            cards_changed |= matches!(
                event,
                Event::Dealt | Event::Restored | Event::Marked { .. } | Event::BlankClearing { .. }
            );
            if live && matches!(event, Event::GameWin | Event::GameFailure) {
                self.record_game();
            }
            match event {
                Event::Dealt => self.show_new_game(),
                Event::Restored => {
                    self.change_game();
                    global.invoke_restored();
                }
                Event::Marked { index, mark } => self.cards.update(index, |card| card.mark = mark.into()),
                Event::Exploded { index } => self.cards.update(index, |card| card.fatal = true),
                Event::BlankClearing { index, board, duration } => {
                    global.invoke_blank_clearing(index as i32, board.into(), duration as i32);
                }
                Event::GameWin => global.invoke_game_win(),
                Event::GameFailure => global.invoke_game_failure(),
                Event::BombCountChanged(_)
                | Event::PlatRowsChanged(_)
                | Event::PlatColsChanged(_)
                | Event::AnimTypeChanged(_) => {}
            }
        }
        if cards_changed && live {
            self.cards_changed();
            self.game_changed();
        }
    }

    pub(super) fn show_new_game(&self) {
        // Left on, the odds would mark the new game as assisted without being asked for.
        self.advisor().set_odds_shown(false);
        self.change_game();
        self.global().invoke_dealt();
    }

    fn change_game(&self) {
        self.leave_game();
        self.rebuild_table();
    }

    /// Drops whatever was under way for the game that is leaving the table.
    pub(super) fn leave_game(&self) {
        self.withdraw_hint();
        self.cancel_work(Work::Deal);
        self.refused_first_card.take();
    }

    /// Builds what the markup shows from the game's state alone.
    pub(super) fn rebuild_table(&self) {
        self.with_shown_game(|game| {
            let values = game.cards().iter().map(|card| card.value.map_or(NO_VALUE, i32::from));
            self.global().set_map_bomb(ModelRc::new(values.collect::<VecModel<i32>>()));
            self.table().set_focus_card(game.focus_card() as i32);
            self.table().set_range(self.cards.rebuild(game));
        });
        self.mouse.take();
    }
}
