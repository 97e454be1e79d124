use std::fs;
use std::path::Path;

use flipmine::store::{Folders, Record, Request, Settings, Store};
use formats::rawvf;
use support::storage::{ask, beginner_win, open};

/// Each of these replays takes one block.
fn with_room_for(replays: u64, folder: &Path) -> Store {
    Store::open(Folders::all_in(folder.into()), Settings::default(), replays * 4096, || ()).unwrap().0
}

fn loss(number: u64, cleared: u8) -> Record {
    Record { ended: 1_800_000_000 + number, won: false, cleared: Some(cleared), ..beginner_win(500) }
}

fn save(store: &Store, records: impl IntoIterator<Item = Record>) {
    let replay = rawvf::read(include_bytes!("../../fixtures/files/game.rawvf")).unwrap();
    for record in records {
        ask(store, Request { finished: vec![(record, Some(replay.clone()))], ..Request::default() });
    }
}

fn count(folder: &Path) -> usize {
    fs::read_dir(folder.join("replays")).unwrap().count()
}

#[test]
fn every_replay_is_kept_while_there_is_room() {
    let folder = tempfile::tempdir().unwrap();
    save(&open(folder.path()).0, (0..105).map(|number| loss(number, 3)));
    assert_eq!(count(folder.path()), 105);
}

#[test]
fn the_least_interesting_replays_go_first() {
    let folder = tempfile::tempdir().unwrap();
    let worth_keeping = [
        beginner_win(9000),
        loss(0, 99),
        Record { pinned: true, milliseconds: 7, ..loss(0, 1) },
        Record { abandoned: true, archived: true, fingerprint: 1, ..loss(1, 1) },
    ];
    save(
        &with_room_for(20, folder.path()),
        worth_keeping.into_iter().chain((2..106).map(|number| loss(number, 3))),
    );
    for record in worth_keeping.into_iter().chain((96..106).map(|number| loss(number, 3))) {
        assert!(record.replay_in(folder.path()).exists(), "{record:?}");
    }
    assert!((18..=20).contains(&count(folder.path())));
}

#[test]
fn a_file_that_no_sound_record_names_is_never_deleted() {
    let folder = tempfile::tempdir().unwrap();
    save(&with_room_for(2, folder.path()), [beginner_win(1234)]);
    let records = folder.path().join("records.jsonl");
    fs::write(&records, fs::read_to_string(&records).unwrap().replace("1234", "12#4")).unwrap();
    let ours = loss(0, 3).replay_in(folder.path());
    let names =
        ["1700000000-9x9x10-500ms.rawvf", "1800000000-9x9x10-500ms2.rawvf", "1800000000-9x9x10-500ms.rawvf1"];
    let others = names.map(|name| ours.with_file_name(name));
    others.iter().for_each(|path| fs::write(path, "mine").unwrap());

    save(&with_room_for(2, folder.path()), (0..30).map(|number| loss(number, 3)));
    assert!(!ours.exists() && beginner_win(1234).replay_in(folder.path()).exists());
    assert!(others.iter().all(|path| path.exists()));
}

#[test]
fn no_replay_is_deleted_while_the_records_cannot_be_read() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("records.jsonl"), "{\"version\":2}\n").unwrap();
    save(&with_room_for(2, folder.path()), (0..5).map(|number| loss(number, 3)));
    assert_eq!(count(folder.path()), 5);
}
