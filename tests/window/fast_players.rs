//! The settings for fast players, and the logic levels.

use flipmine::controller::Launch;
use flipmine::window::markup::{DealKind, GameState};
use slint::platform::{Key, WindowEvent};

use crate::runs::run_on_panel;
use crate::{BLANK, FACE, on_board};

#[test]
fn a_click_on_a_number_can_flag_its_sure_bombs_as_one_click() {
    let mut player = on_board("*.*..*..");
    player.click(0, 1);
    player.click(0, 1);
    assert_eq!(player.picture(), ".2......");
    player.prefer("click-flags", true);
    [1, 4, 4, 3].into_iter().for_each(|col| player.click(0, col));
    assert_eq!(player.picture(), "F2F11...");
    player.clear_the_board();
    assert!(!player.connector().get_assisted());
}

#[test]
fn a_finished_number_can_dim_and_comes_back_with_its_flag_gone() {
    let mut player = on_board("..*..*");
    player.click(0, 0);
    player.right_click(0, 2);
    let mut paper_after = |change: fn(&mut crate::Player)| {
        change(&mut player);
        player.settle();
        player.colour(0, 1)
    };
    assert_eq!(paper_after(|_| ()), FACE);
    assert_eq!(paper_after(|player| player.prefer("dim-finished", true)), BLANK);
    assert_eq!(paper_after(|player| player.right_click(0, 2)), FACE);
}

#[test]
fn in_the_no_help_mode_no_stray_key_costs_the_record() {
    let mut player = on_board("..*...*.");
    player.prefer("no-help", true);
    [0, 3].into_iter().for_each(|col| player.click(0, col));
    "hou".chars().for_each(|key| player.key(key));
    player.connector().invoke_undo();
    player.choose(&["Hint", "Odds"]);
    assert!(player.sees("The no-help mode is on.") && !player.connector().get_assisted());
    assert_eq!(player.picture(), "01.1....");
    player.click(0, 6);
    player.wait(6000);
    player.settle();
    player.choose(&["Review", "Hint"]);
    assert!(player.sees("already touches its bomb"));
}

#[test]
fn a_logic_level_has_its_own_records_and_a_new_game_ends_its_streak() {
    let folder = tempfile::tempdir().unwrap();
    run_on_panel(Launch::in_folder(folder.path()), |player| {
        player.choose(&["Dismiss", "Menu", "Level"]);
        player.choose_further_down(&["Hard"]);
        player.choose(&["Close"]);
        player.look();
        player.click(4, 4);
        assert!(player.connector().get_placing_bombs());
        player.settle();
        player.clear_the_board();
        player.choose(&["New game"]);
        player.look();
        player.click(4, 4);
        player.settle();
        player.key(slint::platform::Key::F2);
    });
    run_on_panel(Launch::in_folder(folder.path()), |player| {
        assert_eq!(player.connector().get_deal(), DealKind::NoGuessHard);
        player.choose(&["Menu", "Statistics", "Beginner · Hard logic"]);
        assert!(
            ["Played: 1", "Streak: 0", "Best streak: 1", "Abandoned: 1"].iter().all(|text| player.sees(text))
        );
    });
}

#[test]
fn space_turns_the_card_under_the_pointer_and_then_starts_the_next_game() {
    let mut player = on_board("..*...*.");
    for (col, state) in [(3, GameState::Playing), (2, GameState::Lost)] {
        player.send(WindowEvent::PointerMoved { position: player.card(0, col) });
        player.key(Key::Space);
        player.settle();
        assert_eq!(player.connector().get_state(), state);
    }
    player.key(Key::Space);
    assert_eq!(player.connector().get_state(), GameState::Ready);
}

#[test]
fn each_level_keeps_its_zoom_across_a_restart() {
    let (folder, mut pitches) = (tempfile::tempdir().unwrap(), Vec::new());
    let mut visit = |player: &mut crate::Player, level: &str, zooms: bool| {
        player.choose(&["Menu", "Level", level]);
        player.settle();
        if zooms {
            player.key('+');
        }
        player.settle();
        pitches.push(player.pitch());
    };
    run_on_panel(Launch::in_folder(folder.path()), |player| {
        visit(player, "Beginner", false);
        visit(player, "Expert", false);
        visit(player, "Expert", true);
    });
    run_on_panel(Launch::in_folder(folder.path()), |player| {
        visit(player, "Beginner", false);
        visit(player, "Expert", false);
    });
    assert!(pitches[2] > pitches[1] && pitches[3..] == [pitches[0], pitches[2]], "{pitches:?}");
}
