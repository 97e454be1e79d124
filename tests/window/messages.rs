//! Hints and notices have a place of their own.

use flipmine::Deal;
use i_slint_core::items::AccessibleRole;
use support::dealt;
use support::tour::SIZES;

use crate::{Player, on_board};

/// Whether a message shows, clear of the board.
fn is_beside_the_board(player: &Player) -> bool {
    let with_role = |role| player.elements().into_iter().rfind(|element| element.role == role).unwrap();
    let (board, message) = (with_role(AccessibleRole::Table), with_role(AccessibleRole::Groupbox));
    message.position.y >= board.position.y + board.size.height
        || message.position.y + message.size.height <= board.position.y
}

#[test]
fn no_message_covers_or_moves_a_card_at_any_size() {
    let mut player = Player::new(dealt(1, 40, 60, 400, Deal::Opening), 800, 480);
    for (width, height, _) in SIZES {
        player.display.resize(width, height);
        player.connector().invoke_is_bomb(20 * 60 + 30);
        player.settle();
        let pitch = player.pitch();
        player.key("h");
        player.settle();
        assert!(is_beside_the_board(&player) && player.pitch() == pitch, "a hint at {width}x{height}");
        player.display.step(20_000);
        player.key("n");
        player.settle();
        assert!(
            (player.sees("last game is kept") || player.sees("moved to History"))
                && is_beside_the_board(&player),
            "a notice at {width}x{height}"
        );
    }
}

#[test]
fn a_click_on_a_message_or_its_key_shows_it_whole() {
    let mut player = on_board("..*...*.");
    player.display.resize(320, 240);
    player.settle();
    player.click(0, 0);
    player.click(0, 3);
    player.choose(&["Hint"]);
    let sentence = "A bomb · This 1 touches only one face-down card, so that is its bomb.";
    let cut_short = player.find(sentence).size.height;
    let is_whole = |player: &mut Player| {
        player.settle();
        assert!(is_beside_the_board(player));
        player.find(sentence).size.height > cut_short
    };
    player.choose(&[sentence]);
    assert!(is_whole(&mut player));
    player.key("i");
    assert!(!is_whole(&mut player));
    player.key("i");
    assert!(is_whole(&mut player));
}

#[test]
fn the_clock_stays_in_view_with_a_hint_at_any_size() {
    let mut player = on_board("..*...*.");
    [0, 3].into_iter().for_each(|col| player.click(0, col));
    player.choose(&["Hint"]);
    for (width, height, _) in SIZES {
        player.display.resize(width, height);
        player.settle();
        assert!(player.sees("A bomb") && player.sees("Time: "), "{width}x{height}");
    }
}

#[test]
fn a_hint_before_the_first_click_is_no_help() {
    let mut player = Player::new(dealt(1, 9, 9, 10, Deal::default()), 800, 480);
    player.choose(&["Hint"]);
    player.click(4, 4);
    player.settle();
    assert!(player.picture().contains('0') && !player.connector().get_assisted());
}

#[test]
fn a_badge_shows_from_the_first_help_until_the_next_game() {
    let mut player = on_board("..*...*.");
    player.click(0, 0);
    assert!(!player.sees("Assisted"));
    player.choose(&["Hint"]);
    assert!(player.sees("Assisted"));
    player.choose(&["New"]);
    assert!(!player.sees("Assisted"));
}
