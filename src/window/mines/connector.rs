//! The markup's `OperateConnector`: the properties of the next deal, the game's state, its moves and its signals.

use mines::{Game, Layout, Move, Status};
use slint::ComponentHandle;

use crate::controller::{Change, Controller, Job};
use crate::window::convert::{list, seconds};
use crate::window::markup::{self, AppWindow, GameState, GameSummary};
use crate::window::presenter::{Link, Presenter};
use crate::{AnimType, Event, OperateConnector};

/// What the markup gets for a face-down card, and for a move that turns nothing over.
const NO_VALUE: i32 = -2;

pub struct ConnectorPresenter;

impl ConnectorPresenter {
    pub fn bind(window: &AppWindow, link: &Link) -> Self {
        let global = window.global::<markup::OperateConnector>();
        global.on_reconstruction(link.action(Controller::reconstruction));
        global.on_is_bomb(
            link.handler(|controller, index| play(controller, Move::Turn, index).map_or(NO_VALUE, i32::from)),
        );
        global.on_chord(link.handler(|controller, index| _ = play(controller, Move::Chord, index)));
        global.on_cycle_mark(link.handler(|controller, index| _ = play(controller, Move::Mark, index)));
        global.on_retry(link.action(Controller::retry));
        global.on_undo(link.action(Controller::undo));
        global.on_set_paused(link.handler(Controller::set_paused));
        global.on_settle_for_opening(link.action(Controller::settle_for_opening));
        Self
    }
}

impl Presenter for ConnectorPresenter {
    fn read(&self, window: &AppWindow, controller: &mut Controller) {
        let (global, connector) = (window.global::<markup::OperateConnector>(), controller.connector_mut());
        connector.set_bomb_count(global.get_bomb_count());
        connector.set_plat_rows(global.get_plat_rows());
        connector.set_plat_cols(global.get_plat_cols());
        connector.set_deal(global.get_deal().into());
        connector.set_question_marks(global.get_question_marks());
        connector.set_anim_pinned(global.get_anim_pinned());
        let effect = AnimType::ALL.into_iter().find(|&effect| effect as i32 == global.get_anim_type());
        // Setting the effect also pins it, so it is set only when the markup has changed it.
        if let Some(effect) = effect.filter(|&effect| effect != connector.anim_type()) {
            connector.set_anim_type(effect);
        }
    }

    fn show(&self, window: &AppWindow, controller: &Controller, changes: &[Change]) {
        let (global, own) = (window.global::<markup::OperateConnector>(), controller.connector());
        global.set_bomb_count(own.bomb_count());
        global.set_plat_rows(own.plat_rows());
        global.set_plat_cols(own.plat_cols());
        global.set_deal(own.deal().into());
        global.set_question_marks(own.question_marks());
        global.set_anim_pinned(own.anim_pinned());
        global.set_anim_type(own.anim_type() as i32);
        global.set_refusal(controller.refusal().map(Into::into).unwrap_or_default());
        global.set_placing_bombs(controller.is_doing(Job::Deal));

        let shown = controller.shown_connector();
        global.set_state(state(shown.game()));
        global.set_setup(shown.game().setup().into());
        global.set_paused(shown.paused());
        global.set_assisted(shown.assisted());
        global.set_can_undo(shown.game().can_undo());
        global.set_bombs_left(shown.bombs_left());
        global.set_seconds(shown.elapsed().as_secs() as i32);
        if changes.iter().any(|change| matches!(change, Change::Signal(_))) {
            global.set_summary(summary(shown));
        }
        if changes.iter().any(|change| change.replaces_cards()) {
            let cards = controller.shown_game().cards().iter();
            global.set_map_bomb(list(cards.map(|card| card.value.map_or(NO_VALUE, i32::from))));
        }
    }

    fn signal(&self, window: &AppWindow, change: Change) {
        let global = window.global::<markup::OperateConnector>();
        match change {
            Change::Signal(Event::Dealt) => global.invoke_dealt(),
            Change::Signal(Event::Restored) => global.invoke_restored(),
            Change::Signal(Event::BlankClearing { index, board, duration }) => {
                global.invoke_blank_clearing(index as i32, board.into(), duration as i32);
            }
            Change::Signal(Event::GameWin) => global.invoke_game_win(),
            Change::Signal(Event::GameFailure) => global.invoke_game_failure(),
            Change::NoFairBoard => global.invoke_no_fair_board(),
            _ => {}
        }
    }
}

fn play(controller: &mut Controller, kind: fn(usize) -> Move, index: i32) -> Option<i8> {
    controller.play(kind(index.try_into().ok()?))
}

fn state(game: &Game) -> GameState {
    match game.status() {
        Status::Playing if game.started() => GameState::Playing,
        Status::Playing => GameState::Ready,
        Status::Won => GameState::Won,
        Status::Lost => GameState::Lost,
    }
}

/// Empty until the game ends, since the 3BV tells something about the hidden layout.
fn summary(connector: &OperateConnector) -> GameSummary {
    let game = connector.game();
    if game.status() == Status::Playing {
        return GameSummary::default();
    }
    // Whole milliseconds, as in the record, so that the two round alike.
    let (seconds, solved) = (seconds(connector.elapsed().as_millis() as u64), game.solved_three_bv() as f32);
    let three_bv = game.layout().map_or(0, Layout::three_bv);
    GameSummary {
        seconds,
        cleared: game.cleared_share(),
        three_bv: three_bv as i32,
        estimated_seconds: if solved > 0.0 { seconds * three_bv as f32 / solved } else { 0.0 },
        efficiency: solved / connector.clicks().max(1) as f32,
        three_bv_per_second: if seconds > 0.0 { solved / seconds } else { 0.0 },
    }
}
