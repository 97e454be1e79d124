use flipmine::store::GameChoice;
use flipmine::window::markup::TilesState;
use slint::platform::{Key, PointerEventButton};
use slint::{LogicalPosition, Model};
use support::storage::version_1_folder;

use crate::Player;
use crate::runs::{plain_run, run};

/// The tiles that the screen names, row by row.
fn tiles(player: &Player) -> [u32; 16] {
    let mut tiles = [0; 16];
    for element in player.elements() {
        let numbers: Vec<u32> =
            element.label.split([' ', ',', ':']).filter_map(|word| word.parse().ok()).collect();
        if let (true, &[row, col, value]) = (element.label.starts_with("Row"), &numbers[..]) {
            assert_eq!(std::mem::replace(&mut tiles[(row * 4 + col - 5) as usize], value), 0);
        }
    }
    tiles
}

fn with_saved_game(play: impl FnOnce(&mut Player) + Send) {
    plain_run(version_1_folder().path(), |player| {
        player.choose(&["Menu", "More", "2048"]);
        player.settle();
        play(player);
    });
}

#[test]
fn it_is_won_goes_on_is_lost_and_is_undone() {
    with_saved_game(|player| {
        player.key("a");
        player.settle();
        assert!(
            player.sees("You made 2048!")
                && player.sees("Best: 21924")
                && tiles(player)[..3] == [2048, 256, 64]
        );
        player.choose(&["Keep going"]);
        player.slide_to_the_end();
        player.settle();
        assert!(player.sees("No move is left") && !tiles(player).contains(&0));
        player.choose(&["Undo"]);
        let before = tiles(player);
        assert!(!player.sees("No move is left"));
        player.choose(&["New game"]);
        assert_eq!(tiles(player).iter().filter(|&&tile| tile > 0).count(), 2);
        player.key("u");
        assert_eq!(tiles(player), before);
    });
}

#[test]
fn swiping_and_clicking_on_as_the_win_appears_presses_no_button() {
    with_saved_game(|player| {
        player.swipe(LogicalPosition::new(300.0, 300.0), -60.0, 5.0);
        player.wait(600);
        for button in ["Keep going", "New game"].repeat(5) {
            let at = player.find(button).centre();
            player.swipe(at, -30.0, 0.0);
            player.click_at(at, PointerEventButton::Left);
            player.key(Key::Return);
            player.wait(300);
        }
        assert_eq!(player.twenty48().get_state(), TilesState::Won);
        player.wait(600);
        player.key(Key::Return);
        assert_eq!((player.twenty48().get_state(), tiles(player)[0]), (TilesState::Playing, 2048));
    });
}

#[test]
fn tiles_slide_pop_and_grow_in() {
    with_saved_game(|player| {
        let (slid_from, side) = player
            .elements()
            .iter()
            .find(|tile| tile.label == "Row 1, column 4: 64")
            .map(|tile| (tile.position.x, tile.size.width))
            .unwrap();
        player.key(Key::LeftArrow);
        let new = player.twenty48().get_tiles().iter().last().unwrap();
        let new = format!("Row {}, column {}: {}", new.row + 1, new.col + 1, new.value);
        let frames: Vec<_> = (0..30)
            .map(|_| {
                player.display.step(10);
                let width = |label: &str| {
                    player
                        .elements()
                        .iter()
                        .find(|tile| tile.label == label)
                        .map_or(0.0, |tile| tile.size.width)
                };
                (player.find("Row 1, column 3: 64").position.x, width("Row 1, column 1: 2048"), width(&new))
            })
            .collect();
        let last = frames[29];
        assert!(frames[3].0 < slid_from && frames[3].0 > last.0, "{frames:?}");
        assert!(frames.iter().any(|frame| frame.1 > side * 1.1) && last.1 == side, "{frames:?}");
        assert!(
            frames.iter().any(|frame| frame.2 > 0.0 && frame.2 < side / 2.0) && last.2 == side,
            "{frames:?}"
        );
    });
}

#[test]
fn keys_that_come_faster_than_frames_are_all_played_and_saved() {
    let play = |pause: u64| {
        let folder = tempfile::tempdir().unwrap();
        let shown = run(
            folder.path(),
            |launch| launch.game = Some(GameChoice::Twenty48),
            |player| {
                for key in "asdsasdwasds".chars() {
                    player.send(slint::platform::WindowEvent::KeyPressed { text: key.into() });
                    (0..pause).for_each(|_| player.wait(300));
                }
                player.wait(1000);
                tiles(player)
            },
        );
        assert_eq!(plain_run(folder.path(), |player| tiles(player)), shown);
        shown
    };
    assert!(play(0) == play(1) && play(0).iter().sum::<u32>() >= 24);
}

#[test]
fn a_damaged_or_impossible_file_is_set_aside_and_a_newer_one_is_left() {
    let saved = std::fs::read_to_string("tests/fixtures/v1/2048.jsonl").unwrap();
    for (content, kept_as) in [
        (saved.replace("256", "255"), "2048.jsonl.damaged-1"),
        (saved[..90].into(), "2048.jsonl.damaged-1"),
        (saved.replace(":1}", ":3}"), "2048.jsonl"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("2048.jsonl"), &content).unwrap();
        plain_run(folder.path(), |player| {
            assert!(!player.sees("2048.jsonl"), "it is read only when it is shown");
            player.choose(&["Menu", "More", "2048"]);
            player.keys(&[Key::LeftArrow, Key::DownArrow]);
            player.settle();
            assert!(player.sees("2048.jsonl"));
        });
        assert_eq!(std::fs::read_to_string(folder.path().join(kept_as)).unwrap(), content);
    }
}

#[test]
fn a_file_that_a_newer_copy_writes_meanwhile_is_left_and_the_player_is_told() {
    let folder = tempfile::tempdir().unwrap();
    let (file, newer) = (folder.path().join("2048.jsonl"), "{\"version\":3}\n");
    crate::runs::plain_run(folder.path(), |player| {
        player.choose(&["Menu", "More", "2048"]);
        player.settle();
        std::fs::write(&file, newer).unwrap();
        player.keys(&[Key::LeftArrow, Key::DownArrow, Key::RightArrow]);
        player.settle();
        assert!(player.sees("from a newer Flipmine"));
    });
    assert_eq!(std::fs::read_to_string(file).unwrap(), newer);
}
