//! Positions that are edited: "What if" in a review, and a blank board.

use flipmine::OperateConnector;
use flipmine::window::markup::Advisor;
use slint::platform::Key;
use slint::{ComponentHandle, Model};

use crate::replays::shown;
use crate::review::reviewed;
use crate::{Player, on_board};

fn risks(player: &mut Player) -> Vec<i32> {
    player.finish_work();
    player.table().get_cards().iter().filter(|card| !card.face_up).map(|card| card.risk).collect()
}

#[test]
fn what_if_follows_flags_and_numbers_and_returns_to_the_review() {
    let mut player = reviewed(on_board("..*...*."), &[0, 3, 6]);
    player.choose(&["Why?", "More", "What if"]);
    player.look();
    assert_eq!(risks(&mut player), [100, 0, 33, 33, 33]);
    player.hold(player.card(0, 7), 600);
    assert_eq!(risks(&mut player), [100, 0, 0, 0, 100]);
    player.right_click(0, 7);
    player.click(0, 4);
    assert_eq!((risks(&mut player), shown(&player).as_str()), (vec![100, 0, 50, 50], "01.10..."));
    player.click(0, 4);
    assert_eq!(risks(&mut player), [100, 100, 0, 0]);
    player.choose(&["Set up", "+1", "Close"]);
    assert_eq!(risks(&mut player), [100, 100, 50, 50]);
    player.choose(&["Set up", "Undo my changes"]);
    assert_eq!(risks(&mut player), [100, 0, 33, 33, 33]);
    ["n", "b", "r"].into_iter().for_each(|key| player.key(key));
    assert_eq!(risks(&mut player), [100, 0, 33, 33, 33]);
    player.key(Key::Escape);
    assert!(player.viewer().get_watching() && player.sees("Needless guess") && shown(&player) == "01.1....");
}

#[test]
fn a_blank_board_is_typed_in_and_an_impossible_one_rings_the_numbers_that_conflict() {
    let mut player = Player::new(OperateConnector::new(3), 480, 272);
    player.choose(&["Menu", "More", "Open and share", "Set up a position"]);
    assert!(risks(&mut player).iter().all(|&risk| risk == 12));
    player.key("1");
    player.keys(&[Key::Home]);
    player.key("2");
    player.keys(&[Key::End, Key::LeftArrow]);
    player.key("0");
    player.keys(&[Key::RightArrow]);
    player.key("1");
    player.finish_work();
    let marks = player.app.window().global::<Advisor>().get_marks();
    let mut ringed: Vec<_> = marks.iter().map(|mark| mark.col).collect();
    ringed.sort();
    assert!(player.sees("No bombs fit the 2 numbers in square rings together.") && ringed == [7, 8]);
    player.key(Key::Delete);
    player.choose(&["Set up", "−10", "Close"]);
    assert!(player.sees("This needs at least 3 bombs."));
}

#[test]
fn a_number_that_is_typed_goes_under_the_cursor_after_a_wider_board() {
    let mut player = on_board("*.........");
    player.keys(&[Key::RightArrow, Key::End]);
    player.app.act(|controller| controller.paste("4x3x1\nHHHH\nHHHH\nHHHH"));
    player.settle();
    player.key("1");
    assert_eq!(shown(&player), "......1.....");
}
