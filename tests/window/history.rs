use std::fs;
use std::path::Path;

use flipmine::window::markup::{GameState, History, Page, Screen};
use slint::platform::Key;
use slint::{ComponentHandle, Model};

use crate::Player;
use crate::runs::{load, plain_run};

fn play(player: &mut Player, board: &str, cols: &[usize], milliseconds_each: u64) {
    load(player, board);
    for &col in cols {
        player.wait(milliseconds_each);
        player.click(0, col);
    }
    player.settle();
}

/// A win of 3 s, a misread of 4 s, a needless guess of 1 s, and a daily board that is lost with help.
fn four_games(player: &mut Player) {
    play(player, "*..*.", &[1, 2, 4], 1500);
    play(player, "..*...*.", &[0, 3, 2], 2000);
    play(player, "..*....*.", &[0, 3, 7], 500);
    player.connector().invoke_deal_daily(2026, 1, 5, 0);
    player.settle();
    player.click(4, 4);
    player.choose(&["Hint"]);
    let bomb = player.game(|game| game.map_bomb().unwrap().iter().position(|&value| value < 0).unwrap());
    player.connector().invoke_is_bomb(bomb as i32);
    player.settle();
    player.choose(&["Menu", "Statistics", "History"]);
}

fn rows(player: &Player) -> Vec<String> {
    let labels = player.elements().into_iter().map(|element| element.label);
    labels.filter(|label| label.contains(": ") && label.contains(" · ") && label.ends_with(" s")).collect()
}

fn widths(player: &Player) -> Vec<i32> {
    player.app.window().global::<History>().get_rows().iter().map(|game| game.setup.cols).collect()
}

fn replays_in(folder: &Path) -> usize {
    fs::read_dir(folder.join("replays")).unwrap().count()
}

#[test]
fn every_game_is_listed_with_what_lost_it_and_its_review_returns_to_the_list() {
    plain_run(tempfile::tempdir().unwrap().path(), |player| {
        four_games(player);
        player.shot("history");
        let listed = rows(player);
        assert!(listed[0].starts_with("Beginner · Daily: ") && listed[0].contains("Assisted"), "{listed:?}");
        assert_eq!(
            listed[1..],
            [
                "9×1 · 2: Needless guess · 33% cleared · 1.00 s",
                "8×1 · 2: Misread · 33% cleared · 4.00 s",
                "5×1 · 2: Won · 3.00 s"
            ]
        );
        player.choose(&[&listed[0]]);
        assert!(player.viewer().get_watching() && player.sees("Lost to"));
        player.key(Key::Escape);
        player.finish_work();
        assert_eq!((rows(player), player.focused()), (listed.clone(), Some(listed[0].clone())));
        assert!(player.sees("Costliest in your last 4 games: misreads and wrong flags."));
        player.choose(&["Drill it"]);
        assert!(
            player.app.window().global::<Screen>().get_page() == Page::Drill && player.sees("One number")
        );
    });
}

#[test]
fn the_list_is_filtered_sorted_and_paged() {
    plain_run(tempfile::tempdir().unwrap().path(), |player| {
        (0..3).for_each(|more| play(player, &format!("*.{}", ".".repeat(9 + more)), &[1, 0], 100));
        four_games(player);
        assert_eq!(widths(player), [9, 9, 8, 5, 13, 12]);
        player.choose(&["Next page"]);
        assert!(widths(player) == [11] && player.sees("History · 2/2"));
        player.choose(&["Newest", "Fastest"]);
        assert_eq!(widths(player)[0], 5);
        player.choose(&["All games", "Lost", "All levels", "Custom"]);
        assert_eq!(widths(player), [13, 12, 11, 9, 8]);
        player.choose(&["Lost", "Daily"]);
        assert!(player.sees("There is no game here yet."));
    });
}

#[test]
fn deleting_asks_first_and_clearing_keeps_only_what_is_pinned() {
    let folder = tempfile::tempdir().unwrap();
    plain_run(folder.path(), |player| {
        four_games(player);
        player.choose(&["Delete", "Keep"]);
        assert_eq!((widths(player), replays_in(folder.path())), (vec![9, 9, 8, 5], 4));
        player.choose(&["Delete", "Delete", "Pin"]);
        assert_eq!((widths(player), replays_in(folder.path())), (vec![9, 9, 8], 3));
        player.choose(&["Back"]);
        assert!(!player.sees("5×1 · 2 · Classic") && player.sees("8×1 · 2 · Classic"));
        player.choose(&["History", "Clear all records", "Delete"]);
    });
    plain_run(folder.path(), |player| {
        player.choose(&["Menu", "Statistics", "History"]);
        assert!(widths(player) == [8] && replays_in(folder.path()) == 1 && player.sees("Unpin"));
        player.choose(&[&rows(player)[0]]);
        player.key(Key::End);
        assert_eq!(player.connector().get_state(), GameState::Lost);
    });
}

#[test]
fn the_keys_still_work_after_the_list_is_cleared() {
    plain_run(tempfile::tempdir().unwrap().path(), |player| {
        four_games(player);
        player.choose(&["Clear all records", "Delete"]);
        player.settle();
        assert!(rows(player).is_empty());
        player.key(Key::Escape);
        assert_ne!(player.app.window().global::<Screen>().get_page(), Page::History);
    });
}

#[test]
fn a_game_that_waits_is_listed_as_under_way_until_it_is_gone() {
    let folder = tempfile::tempdir().unwrap();
    plain_run(folder.path(), |player| {
        play(player, "*..*.", &[1, 2], 1500);
        player.choose(&["New", "Menu", "Statistics", "History"]);
        assert!(rows(player)[0].starts_with("5×1 · 2: Under way"), "{:?}", rows(player));
    });
    fs::remove_file(folder.path().join("games-1.jsonl")).unwrap();
    plain_run(folder.path(), |player| {
        player.choose(&["Menu", "Statistics", "History"]);
        assert!(rows(player)[0].starts_with("5×1 · 2: Abandoned"), "{:?}", rows(player));
    });
}
