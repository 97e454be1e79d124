//! What a win and a loss look like.

use flipmine::controller::Launch;
use support::display::Display;

use crate::{ACCENT, BACK, BLANK, FACE, Player, UNOPENED, on_board};

#[test]
fn the_board_stays_where_it_is_at_every_size() {
    let mut player = on_board("*...*/...../..*..");
    for (width, height) in [(1280, 800), (800, 480), (480, 272), (480, 800), (320, 240)] {
        player.display.resize(width, height);
        player.connector().invoke_retry();
        player.settle();
        let place = (player.card(0, 0), player.pitch());
        player.click(0, 0);
        for _ in 0..30 {
            player.wait(50);
            assert_eq!((player.card(0, 0), player.pitch()), place, "at {width}x{height}");
        }
        assert!(player.sees("That was a bomb"));
    }
}

#[test]
fn a_win_runs_across_the_flags_after_the_last_flip() {
    let mut player = on_board("*.*........*");
    for col in [5, 1] {
        player.settle();
        player.click(0, col);
    }
    let mut gilded_at = [None; 2];
    for frame in 0..40 {
        player.wait(50);
        for (col, at) in [0, 11].into_iter().zip(&mut gilded_at) {
            *at = at.or((player.count(0, col, BACK) == 0).then_some(frame * 50));
        }
    }
    assert!(gilded_at[0] >= Some(250) && gilded_at[1] > gilded_at[0].map(|near| near + 500), "{gilded_at:?}");
    assert_eq!([0, 2, 11].map(|col| player.colour(0, col)), [ACCENT; 3]);
}

#[test]
fn a_record_gives_the_old_best_and_the_margin() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::opening(Display::new(), flipmine::OperateConnector::new(1), 1000, 600);
    player.app.launch(Launch::in_folder(folder.path())).unwrap();
    for (milliseconds, title, note) in [
        (9000, "A new best time!", "Your first win at this level."),
        (12_000, "You cleared it!", "Your best is 9.00 s."),
        (6500, "A new best time!", "2.50 s faster than 9.00 s"),
    ] {
        player.key("n");
        player.click(4, 4);
        player.display.step(milliseconds);
        let values = player.game(|game| game.map_bomb().unwrap().to_vec());
        for card in (0..81).filter(|&card| values[card] >= 0) {
            player.connector().invoke_is_bomb(card as i32);
        }
        player.settle();
        assert!(player.sees(title) && player.sees(note), "{note}");
    }
}

#[test]
fn a_loss_starts_at_the_fatal_card_and_mutes_what_was_never_opened() {
    let mut player = Player::new(support::on_board("..*..............*"), 1000, 600);
    player.click(0, 0);
    player.settle();
    player.click(0, 2);
    player.wait(110);
    assert!(player.count(0, 2, BACK) == 0 && player.colour(0, 10) == BACK);
    player.settle();
    assert_eq!([0, 1, 3, 10].map(|col| player.colour(0, col)), [BLANK, FACE, UNOPENED, UNOPENED]);
    assert!(player.sees("column 4: 1"));
}
