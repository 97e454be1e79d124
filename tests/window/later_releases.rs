//! The data folders that releases 0.2 and 0.3 wrote during the same sitting of play.

use std::fs;
use std::path::PathBuf;

use flipmine::learning::Progress;
use flipmine::store::load_shared_state;
use flipmine::window::markup::{GameState, Storage};
use slint::platform::Key;
use slint::{ComponentHandle, Model};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::Player;
use crate::runs::plain_run;

/// A copy of what that release left on disk.
pub fn data_folder_of(release: &str) -> TempDir {
    let original = PathBuf::from(format!("tests/fixtures/release-{release}"));
    let copy = tempfile::tempdir().unwrap();
    for entry in WalkDir::new(&original).into_iter().flatten().filter(|entry| entry.path().is_file()) {
        let place = copy.path().join(entry.path().strip_prefix(&original).unwrap());
        fs::create_dir_all(place.parent().unwrap()).unwrap();
        fs::copy(entry.path(), place).unwrap();
    }
    copy
}

struct Sitting {
    theme: &'static str,
    first_rows: [&'static str; 2],
    best_time: &'static str,
    score_in_2048: u32,
    snakes_row: i32,
    own_drills: usize,
}

#[test]
fn release_0_2_opens_whole() {
    let sitting = Sitting {
        theme: "midnight",
        first_rows: ["..1000000/.F2110000", ".F......."],
        best_time: "1: 4.73 s",
        score_in_2048: 36,
        snakes_row: 9,
        own_drills: 4,
    };
    opens_whole("0.2", &sitting);
}

#[test]
fn release_0_3_opens_whole() {
    let sitting = Sitting {
        theme: "plum",
        first_rows: [".F10001..", "0000001F."],
        best_time: "1: 5.10 s",
        score_in_2048: 64,
        snakes_row: 8,
        own_drills: 3,
    };
    opens_whole("0.3", &sitting);
}

/// The second start reads what this release has made of the files.
fn opens_whole(release: &str, sitting: &Sitting) {
    let folder = data_folder_of(release);
    for _ in 0..2 {
        plain_run(folder.path(), |player| {
            assert_eq!(player.settings().get_values().long_press_ms, 600);
            assert_eq!(player.app.theme_names()[player.settings().get_theme() as usize + 1], sitting.theme);
            has_its_games(player, sitting);
            assert_eq!(player.app.window().global::<Storage>().get_notices().row_count(), 0);
        });
        let progress = load_shared_state::<Progress>(folder.path()).0.unwrap();
        assert_eq!(progress.own_drills().len(), sitting.own_drills);
    }
}

fn has_its_games(player: &mut Player, sitting: &Sitting) {
    for first_rows in sitting.first_rows {
        assert!(player.picture().starts_with(first_rows), "{}", player.picture());
        assert!(player.connector().get_seconds() >= 7 && !player.connector().get_assisted());
        player.choose(&["Menu", "Earlier game"]);
    }
    player.choose(&["Menu", "Statistics", "Beginner · No guess"]);
    assert!(player.sees("Played: 3"));
    player.choose(&[sitting.best_time]);
    player.key(Key::End);
    assert_eq!(player.connector().get_state(), GameState::Won);
    player.keys(&[Key::Escape; 3]);

    player.choose(&["Menu", "More", "2048"]);
    assert!(player.sees(&format!("Score: {}", sitting.score_in_2048)) && player.twenty48().get_can_undo());
    player.choose(&["Menu", "Snake"]);
    assert_eq!(player.snake().get_head().row, sitting.snakes_row);
    player.choose(&["Menu", "Minesweeper"]);
    player.wait(2000);
}
