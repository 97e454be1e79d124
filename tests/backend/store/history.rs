use std::fs;

use flipmine::Deal;
use flipmine::store::{HistoryEdit, Record, Request, Store};
use support::storage::{BEGINNER, ask, beginner_win, finished, open, statistics};

fn history_after(store: &Store, edit: Option<HistoryEdit>) -> Vec<Record> {
    ask(store, Request { history_edits: Vec::from_iter(edit), wants_history: true, ..Request::default() })
        .history
        .unwrap()
}

fn deleting(record: Record) -> Option<HistoryEdit> {
    Some(HistoryEdit::Delete([record.id()].into()))
}

#[test]
fn a_game_that_was_abandoned_and_finished_is_listed_once_and_deleted_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (store, ..) = open(folder.path());
    let won = Record { fingerprint: 7, try_id: Some(1), ..beginner_win(9000) };
    let (left, other) =
        (Record { won: false, abandoned: true, milliseconds: 2000, ..won }, beginner_win(5000));
    [left, other, won].into_iter().for_each(|record| _ = ask(&store, finished(record)));
    assert_eq!(history_after(&store, None), [won, other]);
    assert_eq!(history_after(&store, deleting(won)), [other]);
    assert_eq!(fs::read_to_string(folder.path().join("records.jsonl")).unwrap().lines().count(), 2);
}

#[test]
fn another_copy_sees_a_deletion_even_if_the_file_is_as_long_as_before() {
    let folder = tempfile::tempdir().unwrap();
    let ((first, ..), (second, ..)) = (open(folder.path()), open(folder.path()));
    let best = |store| ask(store, statistics()).statistics.unwrap().tally(BEGINNER, Deal::NoGuess).best;
    ask(&first, finished(beginner_win(1000)));
    assert_eq!(best(&second), [beginner_win(1000)]);
    history_after(&first, deleting(beginner_win(1000)));
    ask(&first, finished(beginner_win(2000)));
    assert_eq!(best(&second), [beginner_win(2000)]);
}
