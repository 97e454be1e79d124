//! Walks through every page at each supported size.

use flipmine::Deal;
use i_slint_core::items::AccessibleRole;
use slint::platform::{Key, WindowEvent};

use crate::Player;
use crate::display::Display;
use crate::support::dealt;

/// Controls are big enough for a finger, and nothing runs off the side.
fn check(player: &mut Player, page: &str) {
    player.settle();
    player.shot(page);
    let window = player.display.window.size().to_logical(player.display.window.scale_factor());
    for element in player.elements().into_iter().filter(|element| !element.label.starts_with("Row ")) {
        let is_control = matches!(
            element.role,
            AccessibleRole::Button | AccessibleRole::RadioButton | AccessibleRole::Switch
        );
        if is_control {
            assert!(element.size.width.min(element.size.height) >= 44.0, "{page}: {element:?} is too small");
        }
        if is_control || element.role == AccessibleRole::Text {
            let inside =
                element.position.x >= 0.0 && element.position.x + element.size.width <= window.width + 0.5;
            assert!(inside, "{page}: {element:?} is clipped");
        }
    }
}

fn turn_all(player: &mut Player, wanted: impl Fn(usize, i8) -> bool) {
    let values = player.app.with_connector(|game| game.map_bomb().unwrap().to_vec());
    for (index, _) in values.into_iter().enumerate().filter(|&(index, value)| wanted(index, value)) {
        player.connector().invoke_is_bomb(index as i32);
    }
}

fn tour(width: u32, height: u32, scale_factor: f32) {
    let (rows, cols, bombs) = if width >= 800 { (16, 30, 99) } else { (9, 9, 10) };
    let display = Display::new();
    let mut player = Player::opening(display, dealt(4, rows, cols, bombs, Deal::default()), width, height);
    player.send(WindowEvent::ScaleFactorChanged { scale_factor });
    player.display.resize(width, height);
    player.settle();
    player.click(rows / 2, cols / 2);
    let values = player.app.with_connector(|game| game.map_bomb().unwrap().to_vec());
    let bombs: Vec<usize> = (0..values.len()).filter(|&index| values[index] < 0).collect();
    player.connector().invoke_cycle_mark(bombs[1] as i32);
    check(&mut player, "game");
    for path in [
        &["Menu"][..],
        &["Menu", "Level"],
        &["Menu", "Level", "Custom"],
        &["Menu", "Settings"],
        &["Menu", "Help"],
    ] {
        player.choose(path);
        check(&mut player, &path[path.len() - 1].to_lowercase());
        player.key(Key::Escape);
        if path.len() > 2 {
            player.key(Key::Escape);
        }
    }
    player.choose(&["Hint"]);
    check(&mut player, "hint");
    player.choose(&["Dismiss", "Menu", "Show odds"]);
    check(&mut player, "odds");
    player.choose(&["Menu", "Hide odds"]);
    player.key("p");
    check(&mut player, "paused");
    player.key("p");
    player.connector().invoke_no_fair_board();
    check(&mut player, "no-fair-board");
    player.key(Key::Escape);
    player.connector().invoke_is_bomb(bombs[bombs.len() / 2] as i32);
    check(&mut player, "lost");
    player.choose(&["Show me why"]);
    check(&mut player, "why");
    player.choose(&["Dismiss"]);
    player.settle();
    player.choose(&["Fold away"]);
    check(&mut player, "folded");
    assert!(!player.sees("Show me why"));
    player.choose(&["Show the result"]);
    assert!(player.sees("Show me why"));
    player.connector().invoke_retry();
    player.settle();
    turn_all(&mut player, |_, value| value >= 0);
    check(&mut player, "won");
    assert!(player.sees("You cleared it!"));
    player.choose(&["New game", "Menu", "Level", "Fit screen", "Flag mode"]);
    player.key(Key::RightArrow);
    check(&mut player, "fit");
    let (setup, pitch) = (player.connector().get_setup(), player.pitch());
    let board = player.find(&format!("Board of {} rows and {} columns", setup.rows, setup.cols)).size;
    assert!(
        pitch >= 44.0
            && board.width - pitch * (setup.cols as f32) < pitch
            && board.height - pitch * (setup.rows as f32) < pitch
    );
}

macro_rules! tours {
    ($($name:ident: $size:expr,)+) => {
        $(#[test]
        fn $name() {
            let (width, height, scale_factor) = $size;
            tour(width, height, scale_factor);
        })+
    };
}

tours! {
    every_page_fits_320x240: (320, 240, 1.0),
    every_page_fits_480x272: (480, 272, 1.0),
    every_page_fits_800x480: (800, 480, 1.0),
    every_page_fits_480x800: (480, 800, 1.0),
    every_page_fits_1280x800: (1280, 800, 1.0),
    every_page_fits_1920x1080_at_2x: (1920, 1080, 2.0),
}
