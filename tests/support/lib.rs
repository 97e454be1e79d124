//! Helpers that the tests, benchmarks and examples share.

#[cfg(feature = "gui")]
pub mod display;
#[cfg(feature = "gui")]
pub mod player;
pub mod storage;
#[cfg(feature = "gui")]
pub mod tour;

use std::collections::BTreeMap;
use std::path::PathBuf;

use flipmine::store::Language;
use flipmine::{Deal, Mark, OperateConnector};
use formats::text_board;
use mines::Game;
use proptest::test_runner::{Config, RngSeed};

/// The objects of a `.jsonl` fixture, or of the fuller reference file where there is one.
pub fn fixture(name: &str) -> Vec<serde_json::Value> {
    let folder = std::env::var_os("FLIPMINE_REFERENCE_DATA").map_or("tests/fixtures".into(), PathBuf::from);
    let text = std::fs::read_to_string(folder.join(name)).unwrap();
    let objects: Vec<_> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!objects.is_empty());
    objects
}

/// The folder of other programs' files. The tests that need it are ignored, and have `real_files` in their names.
pub fn reference_data() -> PathBuf {
    std::env::var_os("FLIPMINE_REFERENCE_DATA").expect("FLIPMINE_REFERENCE_DATA is not set").into()
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A game on a board whose rows are separated by `/`.
pub fn on_board(rows: &str) -> OperateConnector {
    let mut connector = OperateConnector::new(1);
    connector.load(text_board::read(&rows.replace('/', "\n")).unwrap());
    connector.take_events();
    connector
}

pub fn dealt(seed: u64, rows: usize, cols: usize, bombs: usize, deal: Deal) -> OperateConnector {
    let mut connector = OperateConnector::new(seed);
    connector.set_plat_rows(rows as i32);
    connector.set_plat_cols(cols as i32);
    connector.set_bomb_count(bombs as i32);
    connector.set_deal(deal);
    connector.reconstruction().unwrap();
    connector.take_events();
    connector
}

/// What the player sees, with `/` between rows.
pub fn picture(game: &Game) -> String {
    let symbol = |card: &flipmine::Card| match (card.value, card.mark) {
        (Some(value), _) => text_board::symbol(value),
        (None, Mark::None) => '.',
        (None, Mark::Flag) => 'F',
        (None, Mark::Question) => '?',
    };
    let rows = game.cards().chunks(game.grid().cols());
    rows.map(|row| row.iter().map(symbol).collect::<String>()).collect::<Vec<_>>().join("/")
}

/// Worked out apart from the crate's own grid.
pub fn neighbours(rows: usize, cols: usize, index: usize) -> Vec<usize> {
    let (row, col) = (index / cols, index % cols);
    let places = (row.max(1) - 1..rows.min(row + 2))
        .flat_map(|r| (col.max(1) - 1..cols.min(col + 2)).map(move |c| (r, c)));
    places.map(|(r, c)| r * cols + c).filter(|&other| other != index).collect()
}

/// A language's words for each English text that has no context. A plural gives its first form.
pub fn translations(language: Language) -> BTreeMap<String, String> {
    if language == Language::ENGLISH {
        return BTreeMap::new();
    }
    let catalog = std::fs::read_to_string(format!("ui/lang/{}/LC_MESSAGES/flipmine.po", language.folder()));
    let catalog = catalog.unwrap().replace('\r', "").replace("\"\n\"", "");
    let quoted = |entry: &str, key: &str| {
        Some(entry.lines().find(|line| line.starts_with(key))?.split('"').nth(1)?.to_owned())
    };
    let entries = catalog.split("\n\n").filter(|entry| !entry.contains("msgctxt"));
    let pairs = entries.filter_map(|entry| quoted(entry, "msgid ").zip(quoted(entry, "msgstr")));
    pairs.filter(|(_, translated)| !translated.is_empty()).collect()
}
