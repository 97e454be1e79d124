//! Only the arrows, OK and Back, on a small panel.

use flipmine::controller::Launch;
use flipmine::window::markup::{GameKind, Screen, SnakeState};
use slint::ComponentHandle;
use slint::platform::Key::{self, DownArrow, Escape, LeftArrow, Return, RightArrow, UpArrow};
use slint::platform::WindowEvent;

use crate::Player;

fn with_remote(play: impl FnOnce(&mut Player)) {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::launched(
        Launch { on_device: true, kiosk: true, ..Launch::in_folder(folder.path()) },
        480,
        272,
    );
    player.load("*..*..*");
    player.settle();
    player.keys(&[LeftArrow; 7]);
    play(&mut player);
}

fn hold(player: &mut Player, key: Key, milliseconds: u64) {
    player.send(WindowEvent::KeyPressed { text: key.into() });
    for _ in 0..milliseconds / 100 {
        player.wait(100);
        player.send(WindowEvent::KeyPressRepeated { text: key.into() });
    }
    player.send(WindowEvent::KeyReleased { text: key.into() });
    player.wait(0);
}

/// Sweeps the page with the arrows, a row at a time, and presses OK on the control.
fn pick(player: &mut Player, label: &str) {
    let across = [[LeftArrow; 4], [RightArrow; 4]].concat();
    let sweep = |way: Key, rows| [&[way], &across[..]].concat().repeat(rows);
    let mut passed = std::collections::BTreeSet::new();
    for key in [sweep(DownArrow, 8), vec![DownArrow; 40], sweep(UpArrow, 30)].concat() {
        if player.focused().as_deref() == Some(label) {
            player.key(Return);
            return player.settle();
        }
        passed.extend(player.focused());
        player.key(key);
    }
    panic!("the arrows reach {passed:?}, but never {label:?}");
}

#[test]
fn ok_turns_a_card_and_held_flags_it() {
    with_remote(|player| {
        hold(player, Return, 900);
        player.key(RightArrow);
        hold(player, Return, 200);
        assert_eq!(player.picture(), "F1.....");
        hold(player, Return, 900);
        assert_eq!(player.picture(), "F11....", "on a number it chords");
    });
}

#[test]
fn the_menu_flags_and_hints_for_a_remote_that_cannot_hold_a_key() {
    with_remote(|player| {
        player.keys(&[Escape, Return, RightArrow]);
        player.look();
        player.key(Return);
        assert_eq!(player.picture(), "F1.....");
        player.keys(&[Escape, RightArrow, Return]);
        player.settle();
        player.keys(&[Key::Menu, RightArrow, Return]);
        assert_eq!(player.picture(), "F11....");
        assert!(player.connector().get_assisted());
    });
}

#[test]
fn the_menu_says_what_the_hint_on_show_would_do_and_opens_its_words() {
    with_remote(|player| {
        player.keys(&[RightArrow, Return, Escape]);
        assert!(!player.sees("Message"));
        pick(player, "Hint");
        player.key(Key::Menu);
        assert!(player.sees("Flag this card") && player.sees("Turn it"));
        pick(player, "Message");
        assert!(!player.sees("Close") && player.sees("Best guess · "));
    });
}

#[test]
fn a_key_that_is_held_opens_a_page_and_leaves_it_open() {
    with_remote(|player| {
        for key in [Escape, Key::Menu] {
            hold(player, key, 500);
            assert!(player.sees("New game"));
            hold(player, key, 600);
            assert!(!player.sees("New game"));
        }
    });
}

#[test]
fn the_arrows_reach_the_result_and_the_replay() {
    with_remote(|player| {
        player.keys(&[RightArrow, Return, RightArrow, Return, RightArrow, Return]);
        player.settle();
        pick(player, "Review");
        assert!(player.viewer().get_watching());
        player.key(UpArrow);
        pick(player, "Close the review");
        player.settle();
        pick(player, "Undo");
        assert_eq!(player.picture(), ".11....");
    });
}

#[test]
fn the_arrows_reach_the_settings_a_custom_board_and_the_other_games() {
    with_remote(|player| {
        player.key(Escape);
        ["Settings", "Flat flips, with no shadow"].iter().for_each(|label| pick(player, label));
        assert!(player.settings().get_values().flat_flips);
        player.keys(&[Escape, Escape]);
        ["Level", "Custom"].iter().for_each(|label| pick(player, label));
        let rows = player.connector().get_plat_rows();
        hold(player, UpArrow, 300);
        player.key(Return);
        assert_eq!(player.connector().get_setup().rows, rows + 4);

        player.key(Escape);
        pick(player, "More");
        pick(player, "Snake");
        assert_eq!(player.app.window().global::<Screen>().get_game(), GameKind::Snake);
        player.keys(&[UpArrow, Return]);
        assert_eq!(player.snake().get_state(), SnakeState::Paused);
    });
}
