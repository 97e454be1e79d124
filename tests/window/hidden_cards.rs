//! No press counts on a card that was hidden when the player aimed.

use slint::platform::{Key, PointerEventButton};

use crate::Player;

/// Every card but two is a bomb, so any stray move shows.
fn among_bombs(width: u32, height: u32) -> Player {
    let rows = "..**********".to_owned() + &"/************".repeat(5);
    let mut player = Player::new(support::on_board(&rows), width, height);
    player.click(0, 0);
    player.settle();
    player
}

fn assert_double_press_is_safe(player: &mut Player, way_in: fn(&mut Player), button: &str) {
    let before = player.picture();
    let presses: [fn(&mut Player, slint::LogicalPosition); 2] =
        [|player, at| player.click_at(at, PointerEventButton::Left), |player, at| player.hold(at, 40)];
    for press in presses {
        way_in(player);
        player.settle();
        let at = player.find(button).centre();
        press(player, at);
        player.wait(300);
        // Wherever the button was, the card under it would be a bomb.
        press(player, player.card(2, 3));
        player.settle();
        assert_eq!(player.picture(), before, "{button}");
    }
}

#[test]
fn the_second_half_of_a_double_click_or_tap_turns_nothing() {
    let mut player = among_bombs(480, 272);
    assert_double_press_is_safe(&mut player, |player| player.key("p"), "Resume");
    assert_double_press_is_safe(&mut player, |player| player.key(Key::F1), "Close");
    player.click(0, 1);
    assert!(player.picture().starts_with("24"), "a click that is aimed counts");
}

#[test]
fn the_key_that_resumes_does_not_also_turn_the_card_under_the_cursor() {
    let mut player = among_bombs(800, 520);
    player.key(Key::DownArrow);
    player.key("p");
    player.keys(&[Key::Space, Key::Space, Key::Return]);
    assert!(!player.connector().get_paused() && !player.picture().contains('*'));
    player.look();
    player.key(Key::Space);
    assert!(player.picture().contains('*'));
}

#[test]
fn a_double_click_presses_nothing_that_its_first_half_uncovers() {
    let mut player = among_bombs(800, 520);
    let hint = player.find("Hint").centre();
    player.key(Key::Escape);
    for _ in 0..2 {
        player.click_at(hint, PointerEventButton::Left);
        player.wait(150);
    }
    player.settle();
    assert!(!player.sees("Settings") && !player.connector().get_assisted());
    player.click_at(hint, PointerEventButton::Left);
    player.settle();
    assert!(player.connector().get_assisted());
}

#[test]
fn a_pause_cancels_a_press() {
    let mut player = among_bombs(800, 520);
    player.press(player.card(2, 3), PointerEventButton::Left);
    (0..2).for_each(|_| player.key("p"));
    player.release(player.card(2, 3), PointerEventButton::Left);
    assert!(!player.picture().contains('*'));
}
