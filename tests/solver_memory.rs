//! The solver's bound on memory. It counts the whole program's allocations, so it is a program of its own.

use formats::position;
use mines::solver::HintRequest;
use peak_alloc::PeakAlloc;

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

const BOUND: usize = 40_000_000;

#[test]
fn tangled_positions_get_odds_and_a_hint_within_40_mb() {
    let tangled = position::read(include_str!("fixtures/files/tangled-20x20.mine")).unwrap().position;
    assert!(!tangled.odds().unwrap().exact);

    let folder = tempfile::tempdir().unwrap();
    std::fs::copy("tests/fixtures/files/tangled-save.jsonl", folder.path().join("games-1.jsonl")).unwrap();
    let game = support::storage::open(folder.path()).2.current.unwrap();
    assert!(HintRequest::about(&game.game).hint().is_some());
    assert!(ALLOCATOR.peak_usage() < BOUND, "{} bytes", ALLOCATOR.peak_usage());
}
