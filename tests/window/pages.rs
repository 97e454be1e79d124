use slint::platform::Key;

use crate::on_board;

#[test]
fn the_levels_deal_their_boards() {
    let mut player = on_board("*..");
    for (level, shape, bombs) in
        [("Expert", (16, 30), 99), ("Intermediate", (16, 16), 40), ("Beginner", (9, 9), 10)]
    {
        player.choose(&["Menu", "Level", level]);
        assert_eq!(player.app.with_connector(|game| (game.shape(), game.bombs_left())), (shape, bombs));
    }
}

#[test]
fn custom_numbers_are_refused_with_their_range_and_the_game_is_kept() {
    let mut player = on_board("*.*.");
    player.click(0, 1);
    player.choose(&["Menu", "Level", "Custom", "3", "0", "0", "Start"]);
    assert!(player.sees("Rows must be from 1 to 255."));
    player.choose(&["5", "Columns", "5", "Bombs", "1", "7", "Start"]);
    assert!(player.sees("Bombs must be from 0 to 16"));
    assert_eq!(player.picture(), ".2..");
    player.choose(&["Erase", "Start"]);
    assert_eq!(player.app.with_connector(|game| (game.shape(), game.bombs_left())), ((5, 5), 1));
}

#[test]
fn custom_numbers_can_be_typed() {
    let mut player = on_board("*.*.");
    player.choose(&["Menu", "Level", "Custom"]);
    "12\t20\t33".chars().for_each(|key| player.key(key));
    player.key(Key::Return);
    assert_eq!(player.app.with_connector(|game| (game.shape(), game.bombs_left())), ((12, 20), 33));
}

#[test]
fn settings_pin_the_deal_effect_and_allow_question_marks() {
    let mut player = on_board("*.*.");
    player.choose(&["Menu", "Settings", "Centre to sides"]);
    player.key(Key::PageDown);
    player.choose(&["Question marks", "Close"]);
    player.right_click(0, 0);
    player.right_click(0, 0);
    assert_eq!(player.picture(), "?...");
    for _ in 0..5 {
        player.choose(&["New"]);
        assert_eq!(player.table().get_deal_effect(), 2);
    }
}
