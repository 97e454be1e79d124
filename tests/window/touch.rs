use flipmine::Deal;
use i_slint_core::input::TouchPhase::{Cancelled, Ended, Moved, Started};
use slint::LogicalPosition;
use slint::platform::PointerEventButton::Left;
use support::dealt;

use crate::{Player, on_board};

fn large() -> Player {
    Player::new(dealt(1, 40, 40, 200, Deal::Opening), 480, 272)
}

fn untouched(player: &Player) -> bool {
    player.picture().chars().all(|card| card == '.' || card == '/')
}

fn shifted(from: LogicalPosition, dx: f32, dy: f32) -> LogicalPosition {
    LogicalPosition::new(from.x + dx, from.y + dy)
}

#[test]
fn a_tap_turns_a_long_press_flags_and_a_tap_on_a_number_chords() {
    let mut player = on_board("*..*.");
    player.prefer("left-click-chord", false);
    player.tap(0, 1);
    player.hold(player.card(0, 0), 450);
    assert_eq!(player.picture(), "F1...");
    player.tap(0, 0);
    player.hold(player.card(0, 1), 900);
    assert_eq!(player.picture(), "F11..");
}

#[test]
fn the_long_press_time_is_adjustable() {
    let mut player = on_board("*..*.");
    player.choose(&["Menu", "Settings"]);
    player.choose_further_down(&["0.9 s"]);
    player.choose(&["Close"]);
    player.look();
    player.hold(player.card(0, 1), 800);
    player.hold(player.card(0, 0), 950);
    assert_eq!(player.picture(), "F1...");
}

#[test]
fn a_long_press_shows_its_progress_outside_the_fingertip() {
    let mut player = large();
    let finger = player.card(20, 20);
    let lit = |player: &Player| {
        let on_ring = |degrees: &i32| {
            let (sin, cos) = (*degrees as f32).to_radians().sin_cos();
            player.display.pixel(finger.x + 48.0 * sin, finger.y - 48.0 * cos) == 0xffc145
        };
        (0..360).filter(on_ring).count()
    };
    player.touch(0, Started, finger);
    let progress = [50, 150, 150, 100].map(|milliseconds| {
        player.wait(milliseconds);
        player.shot(&format!("hold-{}", lit(&player)));
        lit(&player)
    });
    assert!(
        progress[0] == 0 && progress[1] > 90 && progress[2] > progress[1] + 90 && progress[3] == 0,
        "{progress:?}"
    );
}

#[test]
fn in_flag_mode_no_tap_or_click_turns_its_card_over() {
    let mut player = on_board("*..*.");
    player.hold(player.find("Flag mode").centre(), 50);
    player.tap(0, 0);
    player.click(0, 1);
    player.hold(player.card(0, 2), 900);
    player.tap(0, 4);
    player.tap(0, 4);
    assert_eq!(player.picture(), "FFF..");
}

#[test]
fn a_drag_of_a_second_pans_and_makes_no_move() {
    let mut player = large();
    let start = player.card(20, 20);
    player.touch(0, Started, start);
    for step in 1..=10 {
        player.wait(100);
        player.touch(0, Moved, shifted(start, step as f32 * 8.0, step as f32 * -3.0));
    }
    player.touch(0, Ended, shifted(start, 80.0, -30.0));
    assert_eq!(player.card(20, 20), shifted(start, 80.0, -30.0));

    player.press(start, Left);
    player.wait(1000);
    player.release(shifted(start, -80.0, 30.0), Left);
    assert!(player.card(20, 20) == start && untouched(&player));
}

#[test]
fn a_drag_on_a_board_that_fits_makes_no_move_either() {
    let mut player = on_board("*..*.");
    player.touch(0, Started, player.card(0, 1));
    player.touch(0, Moved, player.card(0, 2));
    player.wait(1000);
    player.touch(0, Ended, player.card(0, 2));
    assert!(untouched(&player));
}

#[test]
fn a_pinch_zooms_about_the_fingers_and_makes_no_move() {
    for (spread, lifted_first) in [(0.0, 0), (0.0, 1), (40.0, 0), (40.0, 1)] {
        std::thread::spawn(move || {
            let mut player = large();
            let (middle, pitch) = (player.card(19, 21), player.pitch());
            let finger = |id: u64, extra: f32| shifted(middle, (id as f32 * 2.0 - 1.0) * (30.0 + extra), 0.0);
            player.touch(0, Started, finger(0, 0.0));
            player.touch(1, Started, finger(1, 0.0));
            for step in 1..=8 {
                (0..2).for_each(|id| player.touch(id, Moved, finger(id, spread * step as f32 / 8.0)));
            }
            player.touch(lifted_first, Ended, finger(lifted_first, spread));
            player.wait(if lifted_first == 0 { 30 } else { 900 });
            player.touch(1 - lifted_first, Ended, finger(1 - lifted_first, spread));
            assert!(untouched(&player));
            assert!(
                (player.pitch() / pitch - if spread > 0.0 { 2.0 } else { 1.0 }).abs() < 0.1,
                "{}",
                player.pitch()
            );
            assert!((player.card(19, 21).x - middle.x).abs() < 12.0);
            player.tap(19, 21);
            assert!(!untouched(&player));
        })
        .join()
        .unwrap();
    }
}

#[test]
fn tapping_on_as_the_win_dialog_appears_presses_no_button() {
    let mut player = Player::new(support::on_board(".*"), 480, 272);
    player.tap(0, 0);
    player.settle();
    let button = player.find("New game").centre();
    player.connector().invoke_retry();
    player.settle();
    player.tap(0, 0);
    player.wait(500);
    for _ in 0..10 {
        player.hold(button, 60);
        player.wait(200);
        player.click_at(button, Left);
        assert_eq!(player.picture(), "1F");
    }
    player.wait(600);
    player.hold(button, 60);
    assert!(untouched(&player));
}

#[test]
fn a_cancelled_touch_does_nothing_to_a_card_a_button_or_a_page() {
    let mut player = on_board("*..*.");
    let brush = |player: &mut Player, at| {
        for milliseconds in [20, 200] {
            player.touch(0, Started, at);
            player.wait(milliseconds);
            player.touch(0, Cancelled, at);
            player.wait(600);
        }
    };
    for at in [player.card(0, 1), player.find("Menu").centre()] {
        brush(&mut player, at);
    }
    assert!(untouched(&player) && !player.sees("Settings") && player.colour(0, 1) == crate::BACK);
    player.choose(&["Menu"]);
    for at in [player.find("Settings").centre(), LogicalPosition::new(5.0, 5.0)] {
        brush(&mut player, at);
    }
    player.choose(&["Statistics", "Close"]);
    player.look();
    player.tap(0, 1);
    assert_eq!(player.picture(), ".1...");
}

#[test]
fn a_contact_resting_beside_the_board_or_on_it_swallows_no_tap() {
    for is_on_board in [false, true] {
        let check = move || {
            let mut player = on_board("*..*..*");
            let rest = if is_on_board { player.card(0, 6) } else { LogicalPosition::new(3.0, 300.0) };
            player.touch(1, Started, rest);
            player.touch(1, Moved, shifted(rest, 0.0, 70.0));
            player.wait(600);
            player.touch(1, Moved, shifted(rest, 6.0, 64.0));
            player.tap(0, 1);
            player.hold(player.card(0, 0), 450);
            player.tap(0, 4);
            player.touch(1, Ended, rest);
            player.tap(0, 5);
            assert_eq!(player.picture(), "F1..11.");
        };
        std::thread::spawn(check).join().unwrap();
    }
}

#[test]
fn jitter_drops_no_tap_and_a_large_card_forgives_more() {
    let jittery_tap = |player: &mut Player, at: LogicalPosition, reach: f32| {
        player.touch(0, Started, at);
        for (dx, dy) in [(reach, 0.0), (-reach, reach), (0.0, -reach)] {
            player.wait(20);
            player.touch(0, Moved, shifted(at, dx, dy));
        }
        player.touch(0, Ended, at);
        player.settle();
    };
    let mut player = on_board("*..*.");
    let (card, pitch) = (player.card(0, 1), player.pitch());
    assert!(pitch > 56.0);
    jittery_tap(&mut player, card, pitch * 0.6);
    assert_eq!(player.picture(), ".....");
    jittery_tap(&mut player, card, pitch * 0.45);
    assert_eq!(player.picture(), ".1...");

    player.display.resize(480, 272);
    player.settle();
    player.choose(&["Menu", "Settings"]);
    let daylight = player.find("Daylight").centre();
    jittery_tap(&mut player, daylight, 14.0);
    assert_eq!(
        player.app.controller().settings.choices().theme.0,
        "daylight",
        "a page that scrolls took it for a drag"
    );
}
