//! Each level, won from the first card to the last with each kind of input.

use flipmine::{OperateConnector, Status};
use slint::platform::Key;

use crate::{Player, on_board};

#[derive(Clone, Copy)]
enum Input {
    Mouse,
    Keys { cursor: (usize, usize) },
    Touch,
}

fn play_card(player: &mut Player, input: &mut Input, (row, col): (usize, usize), flag: bool) {
    match input {
        Input::Mouse if flag => player.right_click(row, col),
        Input::Mouse => player.click(row, col),
        Input::Touch if flag => player.hold(player.card(row, col), 500),
        Input::Touch => player.tap(row, col),
        Input::Keys { cursor } => {
            let down = if row > cursor.0 { Key::DownArrow } else { Key::UpArrow };
            let across = if col > cursor.1 { Key::RightArrow } else { Key::LeftArrow };
            player.keys(&vec![down; row.abs_diff(cursor.0)]);
            player.keys(&vec![across; col.abs_diff(cursor.1)]);
            player.key(if flag { "f" } else { " " });
            *cursor = (row, col);
        }
    }
}

/// Flags the bombs of two rows, and turns every safe card over.
fn win_each_level(new_input: fn(&mut Player) -> Input) {
    let mut player = Player::new(OperateConnector::new(3), 1024, 600);
    for level in ["Beginner", "Intermediate", "Expert"] {
        player.choose(&["Menu", "Level", level]);
        player.settle();
        let (rows, cols) = player.game(|game| game.shape());
        let mut input = new_input(&mut player);
        play_card(&mut player, &mut input, (rows / 2, cols / 2), false);
        let values = player.game(|game| game.map_bomb().unwrap().to_vec());
        for (index, &value) in values.iter().enumerate() {
            let face_down = player.game(|game| game.cards()[index].value.is_none());
            if face_down && (value >= 0 || index < 2 * cols) {
                play_card(&mut player, &mut input, (index / cols, index % cols), value < 0);
            }
        }
        player.settle();
        assert_eq!(player.game(|game| game.status()), Status::Won, "{level}");
        assert!(player.sees("Efficiency") && !player.connector().get_assisted());
    }
}

#[test]
fn the_mouse_wins_each_level() {
    win_each_level(|_| Input::Mouse);
}

#[test]
fn a_finger_wins_each_level() {
    win_each_level(|_| Input::Touch);
}

#[test]
fn the_keys_win_each_level() {
    win_each_level(|player| {
        player.keys(&[Key::UpArrow; 17]);
        player.keys(&[Key::LeftArrow; 31]);
        Input::Keys { cursor: (0, 0) }
    });
}

#[test]
fn a_refusal_stays_on_the_page_that_caused_it() {
    let mut player = on_board("..*...*.");
    player.key("l");
    player.choose(&["Custom", "0", "Start"]);
    assert!(player.sees("Rows must be"));
    player.key(Key::Escape);
    assert!(player.sees("Expert") && !player.sees("Rows must be"));
}
