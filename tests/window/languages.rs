//! What changes with the language, beyond the words.

use flipmine::controller::Launch;
use flipmine::store::Language;
use flipmine::window::markup::Daily;
use slint::ComponentHandle;

use crate::runs::run_on_panel;
use crate::{Player, on_board};

#[test]
fn a_language_is_chosen_by_its_own_name_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    run_on_panel(Launch::in_folder(folder.path()), |player| {
        player.choose(&["Menu", "Settings", "Language: English"]);
        assert!(Language::all().all(|(_, name)| player.sees(name)));
        player.choose(&["Português (Brasil)"]);
        player.wait(1000);
    });
    let saved = std::fs::read_to_string(folder.path().join("settings.toml")).unwrap();
    assert!(saved.contains("language = \"pt-br\""), "{saved}");
    run_on_panel(Launch::in_folder(folder.path()), |player| assert!(player.sees("Iniciante")));
}

#[test]
fn a_time_has_the_decimal_mark_of_its_language() {
    let mut player = on_board("*..*.");
    player.click(0, 1);
    player.display.step(12_340);
    player.clear_the_board();
    for (language, time) in [("de", "12,34"), ("ja", "12.34"), ("ru", "12,34"), ("en", "12.34")] {
        player.prefer("language", language);
        player.settle();
        assert!(player.sees(time), "{language}");
    }
}

#[test]
fn russian_has_three_plural_forms_and_declines_the_month_of_a_date() {
    let mut player = on_board("*..*.");
    player.choose(&["Menu", "Daily board"]);
    player.prefer("language", "ru");
    player.settle();
    for (days, words) in [(21, "21 день"), (3, "3 дня"), (11, "11 дней")] {
        player.app.window().global::<Daily>().set_streak(days);
        assert!(player.sees(words), "{words}");
    }
    let january = (0..12).any(|_| {
        player.app.window().global::<Daily>().invoke_step_month(-1);
        player.wait(0);
        player.sees("Январь") && player.sees(", 2 января")
    });
    assert!(january);
}

#[test]
fn the_same_characters_are_drawn_in_each_regions_own_forms() {
    let mut player = on_board("*..*.");
    player.display.resize(480, 272);
    player.settle();
    player.choose(&["Menu", "Settings"]);
    let title_in = |player: &mut Player, language: &str| {
        player.prefer("language", language);
        player.settle();
        assert!(player.sees("設定"));
        (0..60 * 44).map(|at| player.display.pixel((at % 60) as f32, (at / 60) as f32)).collect::<Vec<_>>()
    };
    let [japanese, chinese, again] = ["ja", "zh_TW", "ja"].map(|language| title_in(&mut player, language));
    assert!(japanese != chinese && japanese == again);
}
