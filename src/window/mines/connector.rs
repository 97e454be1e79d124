//! The markup's `OperateConnector`, through which every move and every new game comes.

use chrono::NaiveDate;
use mines::{Game, Layout, Level, Move, Status};
use slint::{ComponentHandle, Model};

use crate::controller::{Controller, Minesweeper, Play, Properties, Signal};
use crate::window::Link;
use crate::window::convert::{list, seconds};
use crate::window::markup::{self, AppWindow, GameState, GameSummary};
use crate::{AnimType, Event, OperateConnector};

/// What the markup gets for a face-down card, and for a move that turns nothing over.
const NO_VALUE: i32 = -2;

pub fn bind(window: &AppWindow, link: &Link) {
    let global = window.global::<markup::OperateConnector>();
    global.on_is_bomb(
        link.handler(|controller, index| play(controller, Move::Turn, index).map_or(NO_VALUE, i32::from)),
    );
    global.on_chord(link.handler(|controller, index| _ = play(controller, Move::Chord, index)));
    let marking = link.clone();
    global.on_cycle_mark(move |index| {
        with_properties(&marking, |controller| _ = play(controller, Move::Mark, index))
    });
    global.on_flag_around(link.handler(|controller, index: i32| {
        controller
            .mines
            .playable()
            .zip(index.try_into().ok())
            .into_iter()
            .for_each(|(play, index)| play.flag_around(index));
    }));
    global.on_follow_hint(
        link.action(|Controller { mines, settings, .. }| mines.follow_hint(settings.preferences())),
    );
    global.on_undo(link.action(|Controller { mines, settings, .. }| mines.undo(settings.preferences())));
    global.on_set_paused(link.handler(|controller, paused| controller.mines.set_paused(paused)));
    global.on_settle_for_opening(link.action(|controller| controller.mines.games.play.settle_for_opening()));

    let [changing, dealing, retrying, daily] = std::array::from_fn(|_| link.clone());
    global.on_properties_changed(move || with_properties(&changing, |_| ()));
    global.on_reconstruction(move || {
        with_properties(&dealing, |controller| controller.mines.games.play.reconstruction())
    });
    global.on_retry(move || {
        with_properties(&retrying, |controller| controller.mines.playable().into_iter().for_each(Play::retry))
    });
    global.on_deal_guide(link.action(|controller| controller.mines.start_guide()));
    global.on_deal_daily(move |year, month, day, level| {
        let date = NaiveDate::from_ymd_opt(year, month as u32, day as u32);
        if let Some((date, &level)) = date.zip(Level::ALL.get(level as usize)) {
            daily.act(|controller| controller.mines.play_daily(date, level));
        }
    });
}

fn play(controller: &mut Controller, kind: fn(usize) -> Move, index: i32) -> Option<i8> {
    controller.mines.make(kind(index.try_into().ok()?))
}

/// Markup may set a property and make a call that depends on it before its `changed` handler has run, so such a call
/// takes the properties with it.
fn with_properties(link: &Link, action: impl FnOnce(&mut Controller)) {
    link.with_app(|app| {
        let global = app.window().global::<markup::OperateConnector>();
        let effect = AnimType::ALL.into_iter().find(|&effect| effect as i32 == global.get_anim_type());
        app.act(|controller| {
            let play = &mut controller.mines.games.play;
            play.set_properties(Properties {
                rows: global.get_plat_rows(),
                cols: global.get_plat_cols(),
                bombs: global.get_bomb_count(),
                deal: global.get_deal().into(),
                question_marks: global.get_question_marks(),
                anim_pinned: global.get_anim_pinned(),
                anim_type: effect.unwrap_or(play.properties().anim_type),
            });
            action(controller);
        });
    });
}

pub fn show_properties(window: &AppWindow, play: &Play) {
    let (global, properties) = (window.global::<markup::OperateConnector>(), play.properties());
    global.set_plat_rows(properties.rows);
    global.set_plat_cols(properties.cols);
    global.set_bomb_count(properties.bombs);
    global.set_deal(properties.deal.into());
    global.set_question_marks(properties.question_marks);
    global.set_anim_pinned(properties.anim_pinned);
    global.set_anim_type(properties.anim_type as i32);
    global.set_refusal(play.refusal().map(Into::into).unwrap_or_default());
}

pub fn show_game(window: &AppWindow, mines: &Minesweeper) {
    let (global, shown) = (window.global::<markup::OperateConnector>(), mines.shown_connector());
    global.set_state(state(shown.game()));
    global.set_setup(shown.game().setup().into());
    global.set_paused(shown.paused());
    global.set_assisted(shown.assisted());
    global.set_can_undo(shown.game().can_undo());
    global.set_bombs_left(shown.bombs_left());
    global.set_summary(summary(shown));
    global.set_placing_bombs(mines.state().is_dealing);
}

pub fn show_clock(window: &AppWindow, mines: &Minesweeper) {
    window
        .global::<markup::OperateConnector>()
        .set_seconds(mines.shown_connector().elapsed().as_secs() as i32);
}

pub fn show_all_values(window: &AppWindow, mines: &Minesweeper) {
    let values = mines.shown_game().cards().iter().map(|card| card.value.map_or(NO_VALUE, i32::from));
    window.global::<markup::OperateConnector>().set_map_bomb(list(values));
}

pub fn show_turned_values(window: &AppWindow, signals: &[Signal]) {
    let values = window.global::<markup::OperateConnector>().get_map_bomb();
    for signal in signals {
        if let Signal::Connector(Event::BlankClearing { index, board, .. }) = *signal {
            values.set_row_data(index, board.into());
        }
    }
}

pub fn signal(window: &AppWindow, event: Event) {
    let global = window.global::<markup::OperateConnector>();
    match event {
        Event::Dealt => global.invoke_dealt(),
        Event::Restored => global.invoke_restored(),
        Event::BlankClearing { index, board, duration } => {
            global.invoke_blank_clearing(index as i32, board.into(), duration as i32)
        }
        Event::GameWin => global.invoke_game_win(),
        Event::GameFailure => global.invoke_game_failure(),
        _ => {}
    }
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
        cleared: solved / three_bv.max(1) as f32,
        three_bv: three_bv as i32,
        estimated_seconds: if solved > 0.0 { seconds * three_bv as f32 / solved } else { 0.0 },
        efficiency: solved / connector.clicks().max(1) as f32,
        three_bv_per_second: if seconds > 0.0 { solved / seconds } else { 0.0 },
    }
}
