use std::collections::HashSet;

use slint::LogicalPosition;
use slint::platform::PointerEventButton::{Left, Middle, Right};

use crate::{BACK, BLANK, FACE, on_board};

#[test]
fn a_game_is_clicked_to_the_win_dialog_and_on_to_a_new_game() {
    let mut player = on_board("...*./...../.....");
    player.click(2, 0);
    player.wait(2500);
    assert_eq!([player.colour(0, 0), player.colour(0, 2), player.colour(0, 4)], [BLANK, FACE, BACK]);
    assert!(player.sees("Time: 0:02"));
    player.click(0, 4);
    player.settle();
    assert!(player.sees("You cleared it!") && player.sees("Time: 2.50 s") && player.sees("Bombs left: 0"));
    player.choose(&["New game"]);
    player.settle();
    assert!(!player.sees("You cleared it!") && player.sees("Time: 0:00"));
    assert_eq!(player.colour(0, 0), BACK);
}

#[test]
fn a_loss_tells_its_cards_apart_and_can_be_retried() {
    let mut player = on_board("***../.....");
    player.right_click(0, 1);
    player.right_click(0, 4);
    player.click(0, 0);
    player.settle();
    player.shot("loss");
    assert!(player.sees("That was a bomb"));
    assert_eq!(HashSet::from([0, 1, 2, 4].map(|col| player.colour(0, col))).len(), 4);
    assert_ne!(player.colour(0, 4), player.colour(1, 4));
    player.choose(&["Same board"]);
    player.click(1, 1);
    assert_eq!(player.picture(), "...../.3...");
}

#[test]
fn both_buttons_in_each_order_chord_once() {
    let mut player = on_board("*..*/..../...*");
    for (first, second) in [(Left, Right), (Right, Left)] {
        for (first_up, second_up) in [(Left, Right), (Right, Left)] {
            player.connector().invoke_retry();
            player.click(0, 1);
            player.right_click(0, 0);
            let number = player.card(0, 1);
            player.press(number, first);
            player.press(number, second);
            player.release(number, first_up);
            player.release(player.card(0, 3), second_up);
            assert_eq!(player.picture(), "F11./112./....");
        }
    }
}

#[test]
fn a_release_that_never_arrives_leaves_no_button_stuck() {
    let mut player = on_board("*..*");
    player.press(player.card(0, 1), Left);
    player.press(player.card(0, 1), Right);
    player.release(player.card(0, 1), Left);
    player.release(LogicalPosition::new(1.0, 1.0), Right);
    player.wait(0);
    player.click(0, 2);
    assert_eq!(player.picture(), "..1.");
}

#[test]
fn a_left_click_chords_unless_that_is_switched_off_and_middle_always_does() {
    let mut player = on_board("*..*..*");
    player.click(0, 1);
    player.click(0, 4);
    player.right_click(0, 0);
    player.right_click(0, 3);
    player.click(0, 1);
    assert_eq!(player.picture(), "F11F1..");
    player.prefer("left-click-chord", false);
    player.click(0, 4);
    assert_eq!(player.picture(), "F11F1..");
    player.click_at(player.card(0, 4), Middle);
    assert_eq!(player.picture(), "F11F11F");
}

#[test]
fn cards_look_pressed_while_a_button_is_held() {
    let mut player = on_board("*...*");
    let pressed = |player: &mut crate::Player| {
        player.wait(0);
        (0..5).filter(|&col| player.colour(0, col) != BACK).collect::<Vec<_>>()
    };
    player.press(player.card(0, 1), Left);
    assert_eq!(pressed(&mut player), [1]);
    player.press(player.card(0, 3), Right);
    assert_eq!(pressed(&mut player), [2, 3, 4]);
    player.release(player.card(0, 3), Left);
    assert_eq!(pressed(&mut player), [0; 0]);
}
