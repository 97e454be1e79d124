//! The designer's keys and studio. tests/checks/design tries the build that has them.

use flipmine::window::markup::Designer;
use flipmine::window::studio::{self, Animation, State};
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

fn in_the_studio() -> Player {
    let mut player = Player::new(support::dealt(1, 9, 9, 10, flipmine::Deal::default()), 800, 520);
    player.app.window().global::<Designer>().set_present(true);
    player.settle();
    player
}

#[test]
fn the_studio_jumps_to_each_state_in_turn() {
    let mut player = in_the_studio();
    for (state, sign) in [
        (State::Record, "A new best time!"),
        (State::Review, "Close the review"),
        (State::Playing, "Bombs left: 7"),
        (State::Won, "You cleared it!"),
        (State::Hint, "Assisted"),
        (State::Lost, "That was a bomb"),
        (State::Dealing, "Bombs left: 10"),
    ] {
        studio::stage(&player.app, state);
        player.settle();
        assert!(player.sees(sign) && !player.sees("is kept"), "{state:?}");
    }
}

#[test]
fn the_scrubber_holds_each_animation_at_any_moment_and_lets_it_go() {
    let mut player = in_the_studio();
    for (animation, state, effect, curve) in [
        (Animation::Flip, State::Playing, "tumble", "tilt"),
        (Animation::Wave, State::Lost, "columns", "4 away"),
        (Animation::Deal, State::Dealing, "centre-spread", "spin"),
        (Animation::Celebration, State::Won, "", "lift"),
    ] {
        studio::stage(&player.app, state);
        studio::choose(&player.app, animation, effect);
        let mut picture_at = |progress| {
            studio::hold(&player.app, animation, progress);
            player.settle();
            player.settle();
            player.board_pixels()
        };
        let [rest, early, late, early_again, rest_again] =
            [None, Some(0.3), Some(0.6), Some(0.3), None].map(&mut picture_at);
        assert!(rest != early && early != late && late != rest, "{animation:?}");
        assert!(early == early_again && rest == rest_again, "{animation:?}");
        assert!(studio::curves(player.app.window(), animation).iter().any(|drawn| drawn.name == curve));
    }
}
