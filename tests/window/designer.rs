//! The designer's keys. tests/checks/design tries the build that has them.

use flipmine::window::markup::Designer;
use slint::ComponentHandle;
use slint::platform::Key;

use crate::{BACK, FACE, Player, UNOPENED, on_board};

fn designing(board: &str) -> Player {
    let mut player = on_board(board);
    player.app.window().global::<Designer>().set_present(true);
    player.connector().invoke_retry();
    player.settle();
    player
}

#[test]
fn f5_shows_the_last_deal_move_or_loss_again_and_changes_nothing() {
    let mut player = designing("*.*..");
    let deals = player.table().get_deals();
    player.key(Key::F5);
    player.settle();
    assert_eq!(player.table().get_deals(), deals + 1);
    for (clicked, watched, colour) in [(1, 1, FACE), (0, 3, UNOPENED)] {
        player.click(0, clicked);
        player.settle();
        let position = player.picture();
        player.key(Key::F5);
        assert!(player.colour(0, watched) == BACK && !player.sees("That was a bomb"));
        player.settle();
        assert_eq!((player.colour(0, watched), player.picture()), (colour, position));
    }
    assert!(player.sees("That was a bomb"));
}

#[test]
fn f6_slows_a_flip_down_for_a_designer_only() {
    let mut player = designing("*.*.*.");
    for (present, col) in [(false, 1), (true, 3)] {
        player.app.window().global::<Designer>().set_present(present);
        player.key(Key::F6);
        player.click(0, col);
        player.wait(400);
        assert_eq!((player.colour(0, col) != FACE, player.sees("Slow motion")), (present, present));
    }
}
