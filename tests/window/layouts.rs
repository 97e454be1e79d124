//! Keyboards other than the US one, and modifier keys.

use slint::Model;
use slint::platform::{Key, WindowEvent};

use crate::{Player, on_board};

fn tiles(player: &Player) -> Vec<(i32, i32, i32)> {
    player.twenty48().get_tiles().iter().map(|tile| (tile.row, tile.col, tile.value)).collect()
}

#[test]
fn letters_on_a_russian_layout_act_as_on_a_us_one() {
    let mut player = on_board("*..*..");
    player.keys(&[Key::Home, Key::RightArrow, Key::Space, Key::Home]);
    player.key_at("f", "а");
    assert_eq!(player.picture(), "F1....");
    player.holding(Key::Control, |player| player.key_at("z", "я"));
    assert_eq!(player.picture(), ".1....");
    player.key_at("h", "Р");
    player.finish_work();
    assert!(player.sees("Turn it") || player.sees("Flag it"));
    player.key_at("n", "т");
    assert!(!player.picture().contains('1'));
    player.choose(&["Menu", "More", "Snake"]);
    player.key_at("w", "ц");
    player.wait(200);
    assert_eq!(player.snake().get_head().row, 5);
}

#[test]
fn a_latin_layout_keeps_its_own_letters() {
    let mut player = on_board("*..*..");
    player.click(0, 1);
    // On Dvorak, P is where R is on a US keyboard.
    player.key_at("r", "p");
    assert!(player.sees("Paused") && player.picture() == ".1....");
}

#[test]
fn on_azerty_the_key_in_ws_place_slides_up_and_only_undoes_with_ctrl() {
    let mut player = on_board("*.");
    player.choose(&["Menu", "More", "2048"]);
    player.keys(&[Key::DownArrow, Key::LeftArrow, Key::DownArrow]);
    let (before, score) = (tiles(&player), player.twenty48().get_score());
    player.key_at("z", "w");
    assert_eq!(tiles(&player), before);
    player.key_at("w", "z");
    let total = |player: &Player| -> i32 {
        player.twenty48().get_tiles().iter().filter(|tile| !tile.absorbed).map(|tile| tile.value).sum()
    };
    let slid = total(&player);
    assert!(tiles(&player).iter().any(|tile| tile.0 == 0) && player.twenty48().get_score() >= score);
    player.holding(Key::Control, |player| player.key_at("w", "z"));
    assert!(total(&player) < slid);
}

#[test]
fn keys_with_super_belong_to_the_desktop() {
    let mut player = on_board("*..*..");
    player.click(0, 1);
    player.holding(Key::Meta, |player| "nrup".chars().for_each(|key| player.key(key)));
    assert!(player.picture() == ".1...." && !player.sees("Paused"));
}

#[test]
fn ctrl_q_and_ctrl_w_quit_from_any_game_and_page() {
    use slint::ComponentHandle;

    let (mut player, quits) = (on_board("*."), std::rc::Rc::new(std::cell::Cell::new(0)));
    let counter = quits.clone();
    player
        .app
        .window()
        .global::<flipmine::window::markup::Screen>()
        .on_quit(move || counter.update(|n| n + 1));
    for place in [&[][..], &["Menu"], &["More", "Snake"]] {
        player.choose(place);
        player.holding(Key::Control, |player| {
            player.key("q");
            player.key_at("w", "ц");
        });
        player.key("q");
    }
    assert_eq!(quits.get(), 6);
}

#[test]
fn ctrl_click_flags_and_so_does_f_under_the_pointer() {
    let mut player = on_board("*..*..");
    player.holding(Key::Control, |player| player.click(0, 0));
    player.send(WindowEvent::PointerMoved { position: player.card(0, 3) });
    player.key("f");
    assert_eq!(player.picture(), "F..F..");
    player.click(0, 1);
    player.keys(&[Key::End]);
    player.key("f");
    assert_eq!(player.picture(), "F1.F.F", "a cursor that shows comes before the pointer");
}

#[test]
fn enter_and_space_obey_flag_mode() {
    let mut player = on_board("*..*..");
    player.choose(&["Flag mode"]);
    player.keys(&[Key::Home, Key::Return, Key::RightArrow, Key::Space]);
    assert_eq!(player.picture(), "FF....");
}
