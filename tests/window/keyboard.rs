use flipmine::Deal;
use flipmine::window::markup::Screen;
use slint::ComponentHandle;
use slint::platform::Key::{self, End, Escape, Home, PageDown, Return, RightArrow, Space, Tab};
use support::dealt;

use crate::{Player, on_board};

#[test]
fn a_game_is_played_to_the_next_one_with_keys_alone() {
    let mut player = on_board("*..*.");
    player.key(Space);
    assert_eq!(player.picture(), ".....", "the first key only shows the cursor");
    player.keys(&[Home, RightArrow, Space, Home]);
    player.key("F");
    player.keys(&[Space, Return, RightArrow]);
    assert_eq!(player.picture(), "F1...");
    player.key("c");
    player.key("u");
    assert_eq!(player.picture(), "F1...");
    player.keys(&[Space, End, Return]);
    for _ in 0..10 {
        player.wait(200);
        player.key(Return);
        assert_eq!(player.picture(), "F11F1", "Enter keeps coming as the dialog appears");
    }
    player.settle();
    player.key(Return);
    assert!(!player.picture().contains('F'));
}

#[test]
fn a_flagged_card_is_opened_by_neither_mouse_key_nor_touch() {
    let mut player = on_board("*..*.");
    player.right_click(0, 2);
    player.click(0, 2);
    player.tap(0, 2);
    player.keys(&[Space, Space, Return]);
    assert_eq!(player.picture(), "..F..");
    player.key("f");
    player.key(Space);
    assert_eq!(player.picture(), "..1..");
}

#[test]
fn the_cursor_shows_and_the_view_follows_it() {
    let mut player = Player::new(dealt(1, 60, 60, 300, Deal::Opening), 480, 272);
    player.key(End);
    (0..8).for_each(|_| player.key(PageDown));
    let (corner, pitch) = (player.card(59, 59), player.pitch());
    assert_eq!(player.display.pixel(corner.x - pitch / 2.0, corner.y), 0xffc145);
    player.key("+");
    assert!(player.pitch() > pitch && player.card(59, 59).x < 400.0 && player.card(59, 59).y < 272.0);
    (0..3).for_each(|_| player.key("-"));
    assert_eq!(player.pitch(), 20.0);
    player.key("0");
    assert_eq!(player.pitch(), pitch);
}

#[test]
fn dialogs_take_tab_enter_and_escape_and_give_the_keys_back() {
    let mut player = on_board("*..*.");
    player.key("l");
    player.key("n");
    player.keys(&[Key::UpArrow, Key::LeftArrow, Tab, Return]);
    assert_eq!(player.connector().get_setup().cols, 30);
    player.key(Key::F1);
    assert!(player.sees("How to play") && player.sees("Right click: Flag"));
    player.key(Escape);
    player.key("h");
    player.finish_work();
    player.key("h");
    assert!(player.picture().contains('0'));
    player.key("n");
    assert!(!player.picture().contains('0'));
}

#[test]
fn tab_stays_inside_a_sheet() {
    let mut player = on_board("*..*.");
    player.key("l");
    // Five levels, three deals and the close button, so five steps from Custom lead round to the first level.
    player.keys(&[Tab; 5]);
    player.key(Space);
    assert_eq!(player.connector().get_setup().cols, 9);
}

#[test]
fn the_lose_dialog_is_reached_by_tab() {
    let mut player = on_board("*..*.");
    player.keys(&[Home, Space]);
    player.settle();
    player.keys(&[Tab, Tab, Return, RightArrow, Space]);
    assert_eq!(player.picture(), ".1...");
}

#[test]
fn f11_switches_full_screen_on_any_page() {
    let mut player = on_board("*..*.");
    player.key(Key::F11);
    assert!(player.app.window().window().is_fullscreen());
    player.keys(&[Escape, Key::F11]);
    assert!(!player.app.window().global::<Screen>().get_full());
}

#[test]
fn f1_opens_the_help_from_the_board_and_from_a_page() {
    let mut player = on_board("*..*.");
    player.key(Key::F1);
    assert!(player.sees("How to play"));
    player.keys(&[Escape, Key::Menu]);
    assert!(!player.sees("How to play"));
    player.key(Key::F1);
    assert!(player.sees("How to play"));
}

#[test]
fn control_shift_z_does_not_undo() {
    let mut player = crate::on_board("*..*..*.");
    let redo = |player: &mut crate::Player| {
        player.holding(Key::Control, |player| player.holding(Key::Shift, |player| player.key("Z")))
    };
    [1, 2, 4].into_iter().for_each(|col| player.click(0, col));
    player.holding(Key::Control, |player| player.key("z"));
    redo(&mut player);
    assert_eq!(player.picture(), ".11.....");

    player.choose(&["Menu", "More", "2048"]);
    player.keys(&[Key::LeftArrow, Key::DownArrow, Key::RightArrow]);
    let tiles = player.app.controller().minigames.twenty48().cloned();
    redo(&mut player);
    assert_eq!(player.app.controller().minigames.twenty48().cloned(), tiles);
}

#[test]
fn control_v_works_over_a_page_and_in_another_game() {
    for way in [&["Menu"][..], &["Menu", "Settings"], &["Menu", "More", "Snake"]] {
        std::thread::spawn(move || {
            let mut player = crate::on_board("*..*..*.");
            player.choose(way);
            player.display.clipboard.replace("*..\n...".into());
            player.holding(Key::Control, |player| player.key("v"));
            player.settle();
            player.click(0, 1);
            assert_eq!(player.picture(), ".1./...", "{way:?}");
        })
        .join()
        .unwrap();
    }
}

#[test]
fn a_focus_ring_goes_when_a_page_takes_the_focus() {
    let mut player = crate::on_board("*..*..*.");
    let toolbar = |player: &crate::Player| player.display.pixels[..70 * player.display.width()].to_vec();
    let at_rest = toolbar(&player);
    for tabs in 1..=4 {
        player.keys(&[Key::Tab].repeat(tabs));
        assert!(toolbar(&player) != at_rest, "{:?} has no ring", player.focused());
        player.keys(&[Key::F1, Key::Escape]);
        player.settle();
        assert!(toolbar(&player) == at_rest, "a ring stays after {tabs} tabs");
    }
}
