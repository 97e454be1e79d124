//! What release 0.1 promised to a window: the connector's markup members, and the files that it stored.

use flipmine::Deal;
use flipmine::window::markup::{
    AnimationSpeed, DealKind, GameSetup, GameState, LevelKind, Refusal, RefusedProperty, Storage,
};
use slint::platform::Key;
use slint::{ComponentHandle, Model};
use support::dealt;

use crate::later_releases::data_folder_of;
use crate::runs::{load, plain_run};
use crate::{Player, on_board};

#[test]
fn the_properties_deal_a_game_or_are_refused() {
    let mut player = on_board("*..");
    let markup = player.connector();
    markup.set_plat_rows(16_i32);
    markup.set_plat_cols(16_i32);
    markup.set_bomb_count(256_i32);
    markup.set_deal(DealKind::Classic);
    markup.invoke_reconstruction();
    assert_eq!(markup.get_refusal(), Refusal { property: RefusedProperty::Bombs, max: 255_i32 });

    markup.set_bomb_count(40);
    markup.set_anim_type(2_i32);
    markup.set_anim_pinned(true);
    markup.invoke_reconstruction();
    player.settle();
    let markup = player.connector();
    let GameSetup { rows, cols, bombs, deal, level, .. } = markup.get_setup();
    assert_eq!((rows, cols, bombs, deal, level), (16, 16, 40, DealKind::Classic, LevelKind::Intermediate));
    assert_eq!(
        (markup.get_state(), markup.get_anim_type(), markup.get_bombs_left()),
        (GameState::Ready, 2, 40)
    );
    assert_eq!((markup.get_refusal().property, markup.get_placing_bombs()), (RefusedProperty::None, false));
}

#[test]
fn the_calls_play_a_game_and_the_properties_follow_it() {
    let mut player = on_board("*..*.");
    let markup = player.connector();
    markup.set_question_marks(true);
    assert_eq!(markup.invoke_is_bomb(1_i32), 1_i32);
    [0, 4, 4].into_iter().for_each(|index: i32| markup.invoke_cycle_mark(index));
    assert_eq!((player.picture().as_str(), markup.get_bombs_left()), ("F1..?", 1));
    assert_eq!((markup.get_state(), markup.get_can_undo()), (GameState::Playing, true));

    player.wait(2100);
    player.connector().invoke_set_paused(true);
    player.wait(3000);
    let markup = player.connector();
    assert_eq!((markup.get_paused(), markup.get_seconds()), (true, 2_i32));
    markup.invoke_set_paused(false);

    markup.invoke_is_bomb(3);
    assert_eq!((markup.get_state(), markup.get_assisted()), (GameState::Lost, false));
    markup.invoke_undo();
    markup.invoke_chord(1_i32);
    assert_eq!(markup.get_map_bomb().iter().collect::<Vec<i32>>(), [-2, 1, 1, -2, -2]);
    markup.invoke_is_bomb(4);
    let summary = markup.get_summary();
    assert_eq!((markup.get_state(), markup.get_assisted(), summary.three_bv), (GameState::Won, true, 3_i32));
    let figures: [f32; 4] =
        [summary.seconds, summary.cleared, summary.three_bv_per_second, summary.efficiency];
    assert!(figures.iter().all(|&figure| figure > 0.0), "{figures:?}");

    markup.invoke_retry();
    assert_eq!(player.picture(), ".....");
}

#[test]
fn every_signal_reaches_a_handler_of_its_own() {
    let mut player = Player::new(dealt(1, 2, 6, 1, Deal::NoGuess), 800, 520);
    let (tell, told) = std::sync::mpsc::channel();
    let handler = |name: &'static str| {
        let tell = tell.clone();
        move || tell.send(name).unwrap()
    };
    let (markup, turned) = (player.connector(), handler("blank-clearing"));
    markup.on_dealt(handler("dealt"));
    markup.on_restored(handler("restored"));
    markup.on_no_fair_board(handler("no-fair-board"));
    markup.on_game_win(handler("game-win"));
    markup.on_game_failure(handler("game-failure"));
    markup.on_blank_clearing(move |_index: i32, _board: i32, _duration: i32| turned());

    let signals = || {
        let mut signals: Vec<&str> = told.try_iter().collect();
        signals.dedup();
        signals
    };
    markup.invoke_is_bomb(0);
    player.finish_work();
    assert_eq!(signals(), ["no-fair-board"]);
    player.connector().invoke_settle_for_opening();
    assert!(signals().contains(&"blank-clearing"));

    load(&mut player, "*.");
    let markup = player.connector();
    markup.invoke_is_bomb(0);
    assert_eq!(signals(), ["dealt", "blank-clearing", "game-failure"]);
    markup.invoke_undo();
    markup.invoke_is_bomb(1);
    assert_eq!(signals(), ["restored", "blank-clearing", "game-win"]);
}

#[test]
fn its_whole_data_folder_opens_and_is_still_whole_at_the_next_start() {
    let folder = data_folder_of("0.1");
    for _ in 0..2 {
        plain_run(folder.path(), |player| {
            has_the_settings(player);
            has_both_games(player);
            has_the_records_and_a_replay(player);
            has_2048_and_snake(player);
            assert_eq!(player.app.window().global::<Storage>().get_notices().row_count(), 0);
        });
    }
}

fn has_the_settings(player: &Player) {
    let values = player.settings().get_values();
    assert_eq!(
        (values.animation, &*values.language, values.long_press_ms),
        (AnimationSpeed::Fast, "en", 600)
    );
    assert_eq!(player.app.theme_names()[player.settings().get_theme() as usize + 1], "card-table");
    assert_eq!((player.connector().get_anim_type(), player.connector().get_anim_pinned()), (1, true));
}

fn has_both_games(player: &mut Player) {
    assert!(player.sees("Paused"));
    for (first_rows, seconds) in [("F.100002F", 8), (".F100001F", 4)] {
        assert!(player.picture().starts_with(first_rows), "{}", player.picture());
        assert_eq!((player.connector().get_seconds(), player.connector().get_assisted()), (seconds, false));
        player.choose(&["Menu", "Earlier game"]);
    }
}

fn has_the_records_and_a_replay(player: &mut Player) {
    player.choose(&["Menu", "Statistics", "Beginner · No guess"]);
    assert!(player.sees("Played: 2") && player.sees("Win rate: 50%"));
    player.choose(&["1: 8.08 s"]);
    player.key(Key::End);
    assert_eq!(player.connector().get_state(), GameState::Won);
    player.keys(&[Key::Escape; 3]);
}

fn has_2048_and_snake(player: &mut Player) {
    player.choose(&["Menu", "More", "2048"]);
    assert!(player.sees("Score: 144") && player.sees("Best: 144") && player.twenty48().get_can_undo());
    player.choose(&["Menu", "Snake"]);
    let head = player.snake().get_head();
    assert!(player.sees("Paused.") && (head.col, head.row) == (3, 6));
    player.choose(&["Menu", "Minesweeper"]);
    player.wait(2000);
}
