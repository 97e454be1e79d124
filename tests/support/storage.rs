//! A folder to save in, and the store as a caller that waits for it.

use std::path::Path;

use flipmine::Deal;
use flipmine::store::{BoardSize, Folders, Problem, Record, Reply, Request, SavedGames, Settings, Store};

pub const FILES: [&str; 3] = ["settings.toml", "games-1.jsonl", "records.jsonl"];
pub const MINIGAME_FILES: [&str; 2] = ["2048.jsonl", "snake.jsonl"];
const REPLAY: &str = "replays/1790000100-9x9x10-15020ms.rawvf";
pub const BEGINNER: BoardSize = BoardSize { rows: 9, cols: 9, bombs: 10 };

/// A new folder with the files of format version 1 in it.
pub fn version_1_folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("replays")).unwrap();
    for name in FILES.into_iter().chain(MINIGAME_FILES).chain([REPLAY]) {
        std::fs::copy(Path::new("tests/fixtures/v1").join(name), folder.path().join(name)).unwrap();
    }
    folder
}

pub fn open(folder: &Path) -> (Store, Settings, SavedGames, Vec<Problem>) {
    Store::open(Folders::all_in(folder.into()), Settings::default(), u64::MAX, || ()).unwrap()
}

pub fn ask(store: &Store, request: Request) -> Reply {
    store.send(request);
    loop {
        match store.try_reply() {
            Some(reply) => return reply,
            None => std::thread::sleep(std::time::Duration::from_micros(100)),
        }
    }
}

pub fn statistics() -> Request {
    Request { wants_statistics: true, ..Request::default() }
}

pub fn beginner_win(milliseconds: u64) -> Record {
    let BoardSize { rows, cols, bombs } = BEGINNER;
    Record {
        ended: 1_790_000_000,
        rows,
        cols,
        bombs,
        deal: Deal::NoGuess,
        won: true,
        assisted: false,
        milliseconds,
        three_bv: 12,
        clicks: 15,
        cleared: None,
        solved: None,
        pinned: false,
        fingerprint: 0,
        abandoned: false,
        later_try: false,
        archived: false,
        special: None,
        played_on: None,
        try_id: None,
    }
}

pub fn finished(record: Record) -> Request {
    Request { finished: vec![(record, None)], ..Request::default() }
}

/// The unassisted Beginner games in a reply.
pub fn played(reply: &Reply) -> usize {
    reply.statistics.as_ref().unwrap().tally(BEGINNER, Deal::NoGuess).played
}
