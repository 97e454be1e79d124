use slint::platform::{Key, WindowEvent};

use crate::{Player, on_board};

#[test]
fn the_levels_deal_their_boards() {
    let mut player = on_board("*..");
    for (level, shape, bombs) in
        [("Expert", (16, 30), 99), ("Intermediate", (16, 16), 40), ("Beginner", (9, 9), 10)]
    {
        player.choose(&["Menu", "Level", level]);
        assert_eq!(player.game(|game| (game.shape(), game.bombs_left())), (shape, bombs));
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
    assert_eq!(player.game(|game| (game.shape(), game.bombs_left())), ((5, 5), 1));
}

#[test]
fn custom_numbers_can_be_typed() {
    let mut player = on_board("*.*.");
    player.choose(&["Menu", "Level", "Custom"]);
    "12\t20\t33".chars().for_each(|key| player.key(key));
    player.key(Key::Return);
    assert_eq!(player.game(|game| (game.shape(), game.bombs_left())), ((12, 20), 33));
}

#[test]
fn settings_pin_the_deal_effect_and_allow_question_marks() {
    let mut player = on_board("*.*.");
    player.choose(&["Menu", "Settings"]);
    player.choose_further_down(&["Centre to sides", "Question marks"]);
    player.choose(&["Close"]);
    player.look();
    player.right_click(0, 0);
    player.right_click(0, 0);
    assert_eq!(player.picture(), "?...");
    for _ in 0..5 {
        player.choose(&["New"]);
        assert_eq!(player.table().get_deal_effect(), "centre-to-sides");
    }
}

#[test]
fn the_arrows_alone_reach_a_level() {
    let mut player = on_board("*..");
    player.keys(&[Key::Escape, Key::RightArrow, Key::RightArrow, Key::Return]);
    // From Custom, up to Expert, and then left to Intermediate.
    player.keys(&[Key::UpArrow, Key::LeftArrow, Key::Return]);
    assert_eq!(player.game(|game| game.shape()), (16, 16));
}

#[test]
fn a_resting_mouse_is_told_what_a_button_does() {
    let mut player = on_board("*..");
    let told = |player: &Player| {
        let under = player.find("Odds").centre();
        player.display.pixel(under.x, under.y + 30.0) == 0xeef3fb
    };
    player.send(WindowEvent::PointerMoved { position: player.find("Odds").centre() });
    player.wait(300);
    assert!(!told(&player));
    player.wait(500);
    player.shot("tip");
    assert!(told(&player));
    player.send(WindowEvent::PointerMoved { position: player.card(0, 1) });
    player.wait(100);
    assert!(!told(&player));
}

#[test]
fn in_the_level_page_the_arrows_start_from_the_present_level() {
    let mut player = on_board("*..");
    player.choose(&["Menu", "Level", "Expert"]);
    player.key("l");
    player.keys(&[Key::LeftArrow, Key::Return]);
    assert_eq!(player.game(|game| game.shape()), (16, 16));
}

#[test]
fn custom_bombs_keep_their_density_until_they_are_typed() {
    let mut player = on_board("*..");
    for (typed, bombs) in [("100\t100\n", 1562), ("20\t20\t50\t\t\t\t10\n", 50)] {
        player.choose(&["Menu", "Level", "Intermediate", "Menu", "Level", "Custom"]);
        typed.chars().for_each(|key| player.key(key));
        assert_eq!(player.connector().get_setup().bombs, bombs);
    }
}

#[test]
fn the_flip_is_chosen_from_the_markups_list_and_an_unknown_deal_effect_is_passed_over() {
    let folder = tempfile::tempdir().unwrap();
    let settings = folder.path().join("settings.toml");
    std::fs::write(&settings, "added-deal-effect = 'drop'\ndeal-effect = 'random'").unwrap();
    crate::runs::plain_run(folder.path(), |player| {
        assert_eq!(player.table().get_deal_effect(), "random");
        player.choose(&["Menu", "Settings"]);
        player.choose_further_down(&["Tumble"]);
        player.settle();
    });
    let saved = std::fs::read_to_string(&settings).unwrap();
    assert!(saved.contains("flip = \"tumble\"") && saved.contains("'drop'"), "{saved}");
}

#[test]
fn an_icon_on_a_page_has_its_tip() {
    let mut player = on_board("..*...*.");
    player.choose(&["Menu"]);
    player.settle();
    let icon = player.find("About").centre();
    let below_the_icon = |player: &Player| player.display.pixel(icon.x, icon.y + 31.0);
    let bare = below_the_icon(&player);
    player.send(WindowEvent::PointerMoved { position: icon });
    player.wait(1000);
    assert_ne!(below_the_icon(&player), bare);
}
