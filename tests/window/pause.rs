use slint::ComponentHandle;

use crate::{FACE, on_board};

#[test]
fn pause_hides_the_board_stops_the_clock_and_refuses_moves() {
    let mut player = on_board("*..*.");
    player.click(0, 1);
    player.wait(2000);
    player.choose(&["Pause"]);
    player.wait(10_000);
    assert!(player.colour(0, 1) != FACE && !player.sees("column 2") && player.sees("Time: 0:02"));
    assert_eq!(player.connector().invoke_is_bomb(2), -2);
    player.choose(&["Resume"]);
    player.wait(1000);
    assert!(player.colour(0, 1) == FACE && player.sees("Time: 0:03"));
}

#[test]
fn ten_seconds_minimised_leave_the_clock_where_it_was() {
    let mut player = on_board("*..*.");
    player.click(0, 1);
    player.wait(2000);
    player.app.window().window().set_minimized(true);
    player.wait(10_000);
    player.app.window().window().set_minimized(false);
    player.wait(100);
    assert!(player.sees("Time: 0:02") && player.sees("Paused"));
}

#[test]
fn the_clock_waits_while_a_page_is_open() {
    let mut player = on_board("*..*.");
    player.click(0, 1);
    player.choose(&["Menu"]);
    player.wait(5000);
    player.choose(&["Help"]);
    player.wait(5000);
    player.choose(&["Close"]);
    player.wait(1000);
    assert!(player.sees("Time: 0:01") && !player.sees("Paused"));
    player.choose(&["Pause", "Menu", "Help", "Close"]);
    assert!(player.sees("Paused"));
}
