//! A kiosk in a waiting room.

use std::fs;
use std::path::Path;

use chrono::DateTime;
use flipmine::controller::Launch;
use flipmine::store::KioskRules;
use flipmine::system::calendar::Calendar;
use slint::platform::{Key, WindowEvent};

use crate::Player;

fn kiosk(folder: &Path, file: &str) -> Player {
    let rules = KioskRules::read(file).unwrap();
    Player::launched(Launch { on_device: true, kiosk: true, rules, ..Launch::in_folder(folder) }, 800, 480)
}

fn leave_alone(player: &mut Player, seconds: u64) {
    for _ in 0..seconds {
        player.display.step(1000);
        player.finish_work();
    }
}

fn is_fresh(player: &Player) -> bool {
    player.picture().chars().all(|card| card == '.' || card == '/')
}

#[test]
fn the_next_visitor_finds_what_the_operator_set() {
    let folder = tempfile::tempdir().unwrap();
    let mut player =
        kiosk(folder.path(), "idle-reset = 30\nlevel = 'beginner'\ntheme = 'daylight'\nlanguage = 'en'");
    let table = player.display.pixel(0.0, 0.0);
    player.choose(&["Menu", "Level", "Intermediate"]);
    player.settle();
    player.tap(3, 3);
    player.choose(&["Menu", "More", "2048"]);
    player.keys(&[Key::LeftArrow, Key::DownArrow, Key::RightArrow]);
    let tiles = |player: &Player| player.app.controller().minigames.twenty48().unwrap().tiles();
    let played = tiles(&player);
    player.choose(&["Menu", "Settings", "Midnight", "Language: English", "简体中文", "返回"]);

    leave_alone(&mut player, 25);
    player.hold(player.find("设置").centre(), 50);
    leave_alone(&mut player, 25);
    assert!(player.sees("设置"), "a touch did not put the reset off");
    leave_alone(&mut player, 8);
    assert!(player.sees("Beginner") && !player.sees("Settings") && is_fresh(&player));
    assert_eq!(player.display.pixel(0.0, 0.0), table);
    assert!(tiles(&player) != played && player.twenty48().get_score() == 0);
    assert!(!folder.path().join("settings.toml").exists());
    assert_eq!(player.app.controller().next_wake(), None);

    player.choose(&["Menu", "Earlier game"]);
    assert!(player.sees("Intermediate") && !is_fresh(&player), "whoever comes back has lost nothing");
}

#[test]
fn a_demonstration_wins_games_writes_nothing_and_ends_at_a_touch_that_makes_no_move() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = kiosk(folder.path(), "idle-reset = 5\ndemo = true\nlevel = '6x6x4'");
    let sizes =
        |files: fs::ReadDir| files.map(|file| file.unwrap().metadata().unwrap().len() + 1).sum::<u64>();
    let (mut has_won, files) = (false, || sizes(fs::read_dir(folder.path()).unwrap()));
    leave_alone(&mut player, 8);
    let files_before = files();
    for _ in 0..120 {
        leave_alone(&mut player, 1);
        has_won |= player.app.controller().mines.shown_game().status() == flipmine::Status::Won;
        assert!(player.sees("Touch to play") && !player.sees("New game"));
    }
    assert!(has_won && files() == files_before);
    while is_fresh(&player) {
        leave_alone(&mut player, 1);
    }
    player.shot("demonstration");
    player.hold(player.card(2, 2), 900);
    player.settle();
    assert!(is_fresh(&player) && !player.sees("Touch to play") && !player.connector().get_assisted());
    assert_eq!(player.app.controller().mines.games.set_aside.count(), 0);
    player.tap(2, 2);
    player.finish_work();
    assert!(!is_fresh(&player) && files() > files_before);
}

#[test]
fn a_demonstration_does_not_run_for_ever() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = kiosk(folder.path(), "idle-reset = 5\ndemo = true");
    leave_alone(&mut player, 20);
    player.display.step(3_600_000);
    player.settle();
    assert!(is_fresh(&player) && !player.sees("Touch to play"));
    assert_eq!(player.app.controller().next_wake(), None);
}

#[test]
fn a_blank_display_pauses_and_the_touch_or_key_that_wakes_it_does_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = kiosk(folder.path(), "blank-after = 10");
    let is_black = |player: &Player| player.board_pixels().iter().all(|&pixel| pixel == 0);
    leave_alone(&mut player, 11);
    assert!(is_black(&player));
    player.tap(2, 2);
    assert!(!is_black(&player) && is_fresh(&player));

    player.look();
    player.tap(2, 2);
    player.send(WindowEvent::KeyPressed { text: Key::RightArrow.into() });
    for _ in 0..12 {
        player.send(WindowEvent::KeyPressRepeated { text: Key::RightArrow.into() });
        leave_alone(&mut player, 1);
    }
    assert!(is_black(&player), "a stuck key is no visitor");
    player.key("p");
    assert!(!is_black(&player) && player.sees("Paused"));
}

#[test]
fn only_what_the_operator_offers_can_be_chosen() {
    let folder = tempfile::tempdir().unwrap();
    let file =
        "games = ['mines', 'snake']\nlevels = ['beginner', 'expert']\nlocked = ['theme', 'sound', 'deal']";
    let mut player = kiosk(folder.path(), file);
    let sees_none = |player: &Player, labels: &[&str]| labels.iter().all(|label| !player.sees(label));
    player.key("m");
    assert!(player.sees("Beginner") && player.settings().get_values().muted);
    player.choose(&["Menu", "More"]);
    assert!(player.sees("Snake") && !player.sees("2048"));
    player.choose(&["Back", "Level"]);
    assert!(
        player.sees("Expert") && sees_none(&player, &["Intermediate", "Fit screen", "Custom", "Classic"])
    );
    player.choose(&["Close", "Menu", "Settings"]);
    assert!(player.sees("Animation") && sees_none(&player, &["Daylight", "Loud", "Open start"]));
}

#[test]
fn a_page_with_nothing_to_choose_cannot_be_opened() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = kiosk(folder.path(), "games = 'mines'\nlevels = 'expert'\nlocked = 'all'");
    player.key("l");
    player.choose(&["Expert"]);
    assert!(!player.sees("Close"));
    player.choose(&["Menu"]);
    player.shot("locked-menu");
    assert!(player.sees("Help") && ["Level", "Settings", "More"].iter().all(|label| !player.sees(label)));
}

#[test]
fn visitors_are_not_told_of_a_mistyped_theme() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(kiosk(folder.path(), "theme = 'midnihgt'").app.controller().notices.all(), []);
}

#[test]
fn visitors_are_not_told_of_a_broken_theme() {
    let (folder, theme) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    fs::write(theme.path().join("theme.toml"), "table = 'no colour'").unwrap();
    let player = kiosk(folder.path(), &format!("theme = '{}'", theme.path().display()));
    assert_eq!(player.app.controller().notices.all(), []);
}

#[test]
fn a_board_that_does_not_know_the_date_offers_no_daily_board() {
    let (folder, calendar) =
        (tempfile::tempdir().unwrap(), Calendar::new(|| DateTime::UNIX_EPOCH.fixed_offset()));
    let mut player = Player::launched(Launch { calendar, ..Launch::in_folder(folder.path()) }, 800, 480);
    player.choose(&["Menu"]);
    assert!(player.sees("Learn") && !player.sees("Daily board"));
}
