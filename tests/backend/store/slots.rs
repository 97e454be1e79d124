//! Copies of the game that share a folder, while it is deleted, cannot be written or is locked.

use std::fs::{self, File};
use std::path::Path;
use std::sync::Arc;

use flipmine::store::{OrphanedGames, Request, SavedGames, Store};
use support::storage::{ask, beginner_win, finished, open, played, statistics, version_1_folder};

/// A game that is known by its count of clicks.
fn game(clicks: u32) -> Request {
    let mut current = open(version_1_folder().path()).2.current.unwrap();
    Arc::make_mut(&mut current).clicks = clicks;
    Request { games: Some(SavedGames { current: Some(current), replaced: vec![] }), ..Request::default() }
}

fn save(store: &Store, clicks: u32) {
    assert_eq!(ask(store, game(clicks)).problems, []);
}

fn games_left_in(folder: &Path) -> Vec<u32> {
    let mut clicks: Vec<u32> = OrphanedGames::find(folder).games.iter().map(|game| game.clicks).collect();
    clicks.sort_unstable();
    clicks
}

#[test]
#[cfg_attr(windows, ignore = "a folder with an open file cannot be deleted")]
fn saving_goes_on_after_the_folder_is_deleted_whichever_copy_comes_first() {
    for second_starts_first in [false, true] {
        let parent = tempfile::tempdir().unwrap();
        let folder = parent.path().join("data");
        let first = open(&folder).0;
        save(&first, 1);
        fs::remove_dir_all(&folder).unwrap();
        if !second_starts_first {
            save(&first, 2);
        }
        let second = open(&folder).0;
        save(&second, 3);
        save(&first, 4);
        drop((first, second));
        assert_eq!(games_left_in(&folder), [3, 4]);
    }
}

#[test]
#[cfg_attr(windows, ignore = "a folder with an open file cannot be deleted")]
fn a_paused_game_whose_folder_is_deleted_is_saved_again_on_quitting() {
    let folder = tempfile::tempdir().unwrap();
    let store = open(folder.path()).0;
    save(&store, 1);
    fs::remove_dir_all(folder.path()).unwrap();
    drop(store);
    assert_eq!(games_left_in(folder.path()), [1]);
}

#[test]
fn any_number_of_copies_can_save() {
    let folder = tempfile::tempdir().unwrap();
    let copies = Vec::from_iter((1..=40).map(|clicks| (open(folder.path()).0, clicks)));
    copies.iter().for_each(|(store, clicks)| save(store, *clicks));
    drop(copies);
    assert_eq!(games_left_in(folder.path()), Vec::from_iter(1..=40));
}

#[test]
fn copies_that_start_while_nothing_can_be_written_each_get_a_slot_later() {
    for first_has_quit in [false, true] {
        let parent = tempfile::tempdir().unwrap();
        let folder = parent.path().join("data");
        // Unlike permissions, a file in the folder's place also stops root.
        fs::write(&folder, "").unwrap();
        let (first, second) = (open(&folder).0, open(&folder).0);
        fs::remove_file(&folder).unwrap();
        save(&first, 1);
        let first = (!first_has_quit).then_some(first);
        save(&second, 2);
        drop((first, second));
        assert_eq!(games_left_in(&folder), [1, 2]);
    }
}

#[test]
fn a_held_lock_delays_neither_the_game_nor_quitting_and_loses_no_record() {
    let folder = tempfile::tempdir().unwrap();
    let held = File::create(folder.path().join("records.lock")).unwrap();
    held.lock().unwrap();
    let store = open(folder.path()).0;
    let reply = ask(&store, Request { games: game(1).games, ..finished(beginner_win(9)) });
    assert!(reply.problems.is_empty() && played(&reply) == 1 && folder.path().join("games-1.jsonl").exists());
    assert!(!folder.path().join("records.jsonl").exists());
    drop(store);
    assert_eq!(played(&ask(&open(folder.path()).0, statistics())), 1);
}

#[test]
fn a_record_that_waited_for_a_lock_is_written_unasked_once_it_is_free() {
    let folder = tempfile::tempdir().unwrap();
    let held = File::create(folder.path().join("records.lock")).unwrap();
    held.lock().unwrap();
    let store = open(folder.path()).0;
    ask(&store, finished(beginner_win(9)));
    drop(held);
    let is_written = |_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        fs::read_to_string(folder.path().join("records.jsonl")).is_ok_and(|text| text.lines().count() == 2)
    };
    assert!((0..3000).any(is_written));
}

#[test]
fn a_rescue_writes_what_was_only_held() {
    let folder = tempfile::tempdir().unwrap();
    let store = open(folder.path()).0;
    store.hold(game(7));
    store.emergency_save().save_and_wait();
    assert_eq!(games_left_in(folder.path()), [7]);
}
