use std::path::Path;
use std::time::Duration;

use flipmine::{Deal, OperateConnector, Status};
use formats::replay::{MouseLog, Outcome, Replay};
use formats::{Document, rawvf};
use mines::{Flood, Game};
use proptest::prelude::*;
use support::{dealt, picture, seeded};

const GAME: &[u8] = include_bytes!("../../fixtures/files/game.rawvf");

fn played(replay: &Replay) -> Game {
    *Outcome::of(replay).game
}

fn with_events(events: &str) -> String {
    picture(&played(&with_header("", events)))
}

fn with_header(header: &str, events: &str) -> Replay {
    let text = format!("{header}\nWidth: 4\nHeight: 1\nBoard:\n0*00\nEvents:\n{}", events.replace(';', "\n"));
    rawvf::read(text.as_bytes()).unwrap()
}

fn recorded(game: &OperateConnector) -> Option<Replay> {
    Replay::of(&game.to_snapshot(), &MouseLog::default())
}

/// Writing works the result out afresh, so that alone can differ.
fn assert_survives_writing(replay: &Replay) {
    let again = rawvf::read(&rawvf::write(replay)).unwrap();
    assert!(again.claim.is_met_by(&Outcome::of(&again)));
    assert_eq!(&Replay { claim: replay.claim, ..again }, replay);
}

#[test]
fn with_super_click_a_plain_click_chords_and_the_plainest_rules_do_the_same() {
    let replay = with_header("SuperClick: On", "0 lr (40 8);1 rc (24 8);1 rr (24 8);2 lc (40 8);2 lr (40 8)");
    assert_eq!(picture(&played(&replay)), ".F10");
    assert_eq!(picture(&played(&replay.by_the_classic_rules(false))), ".F10");
    assert_survives_writing(&replay);
}

#[test]
fn a_note_cannot_become_a_line_of_the_header() {
    let replay = with_header("Player: a\u{1b}[2J\u{85}b\nWid\u{7}th: 9\nEvents: 3\nSkin:", "0 lr (40 8)");
    assert_eq!(replay.notes.iter().collect::<Vec<_>>(), [("Player", &b"a[2Jb"[..])]);
    assert_survives_writing(&replay);
}

#[test]
fn our_own_replays_give_their_true_mode() {
    let mode = |deal, is_assisted: bool| {
        let mut game = dealt(1, 9, 9, 10, deal);
        game.is_bomb(40).unwrap();
        is_assisted.then(|| game.retry());
        recorded(&game).unwrap().notes.mode().unwrap().name()
    };
    assert_eq!(
        [Deal::Classic, Deal::Opening, Deal::NoGuessHard].map(|deal| mode(deal, false)),
        ["Classic", "Win7", "NG"]
    );
    assert_eq!(mode(Deal::Classic, true), "Cheat");
}

#[test]
fn a_replay_is_played_by_the_classic_rules() {
    let flagged = "0 lc (40 8);0 lr (40 8);1 rc (24 8);1 rr (24 8);";
    assert_eq!(with_events("0 lc (8 8);0 lr (40 8)"), "..1.", "the release decides the card");
    assert_eq!(with_events("0 lc (8 8);0 lr (-1 8);0 lc (8 8);0 lr (8 16)"), "....");
    assert_eq!(
        with_events(&format!("{flagged}2 lc (40 8);2 lr (40 8)")),
        ".F1.",
        "a plain click never chords"
    );
    for chord in ["2 lc (40 8);2 rc (40 8);2 lr (40 8)", "2 mc (40 8);2 mr (40 8)", "2 sc (40 8);2 lr (40 8)"]
    {
        assert_eq!(with_events(&format!("{flagged}{chord}")), ".F10");
    }
    assert_eq!(with_events("0 rc (8 8);0 rr (8 8);0 mt;0 rc (8 8)"), "?...");
}

#[test]
fn the_result_and_the_time_come_from_playing() {
    let replay = rawvf::read(GAME).unwrap();
    let outcome = Outcome::of(&replay);
    assert_eq!((outcome.status, outcome.elapsed), (Status::Lost, Duration::from_millis(3250)));
    assert!(replay.notes.iter().any(|note| note == ("Program", b"Model-written sample")));
    assert_survives_writing(&replay);
}

#[test]
fn a_flood_follows_the_rule_of_the_program_that_wrote_the_replay() {
    let classic = include_str!("../../fixtures/faults/flag-in-flood.rawvf");
    let stored = classic.replace("Minesweeper Arbiter", "Flipmine");
    let vienna = classic.replace("Minesweeper Arbiter", "Vienna Minesweeper");
    for (text, status, seconds) in
        [(classic, Status::Lost, 3), (&stored, Status::Won, 2), (&vienna, Status::Won, 2)]
    {
        let read = Document::Replay(rawvf::read(text.as_bytes()).unwrap());
        let converted = ["a.rawvf", "a.evf"]
            .map(Path::new)
            .map(|name| formats::read(name, &formats::write(&read, name).unwrap()).unwrap());
        for (place, document) in [read].into_iter().chain(converted).enumerate() {
            let Document::Replay(replay) = document else { unreachable!() };
            let outcome = Outcome::of(&replay);
            assert_eq!((outcome.status, outcome.elapsed), (status, Duration::from_secs(seconds)));
            assert!(
                place == 0 || replay.flood == Flood::StopsAtFlags,
                "what we write follows the classic rule"
            );
        }
    }
}

#[test]
fn written_times_count_from_the_first_card_and_8x8_is_beginner() {
    let board = "*0000000\n".repeat(6) + &"**000000\n".repeat(2);
    let text = format!(
        "Width: 8\nHeight: 8\nBoard:\n{board}0 lc (24 8)\n0.083 lr (24 8)\n3.879 lc (8 8)\n3.879 lr (8 8)"
    );
    let written = String::from_utf8(rawvf::write(&rawvf::read(text.as_bytes()).unwrap())).unwrap();
    for line in [
        "Level: Beginner",
        "Time: 3.796",
        "-0.083 lc 2 1 (24 8)",
        "0.000 lr 2 1 (24 8)",
        "3.796 lr 1 1 (8 8)",
    ] {
        assert!(written.lines().any(|written| written == line), "no {line} in {written}");
    }
}

#[test]
fn an_assisted_game_is_written_in_a_mode_that_other_programs_play() {
    let replay = with_header("Mode: Cheat", "0 lr (40 8)");
    assert!(String::from_utf8(rawvf::write(&replay)).unwrap().contains("\nMode: UPK\nAssisted: On\n"));
    assert_survives_writing(&replay);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_game_is_written_so_that_it_replays_to_the_same_cards_and_time(
        seed in any::<u64>(),
        moves in prop::collection::vec((0..9u8, 0..30usize, 0..2000u64), 1..60),
    ) {
        let (mut game, mut now) = (dealt(seed, 5, 6, 4, Deal::Classic), Duration::ZERO);
        for (kind, card, wait) in moves {
            now += Duration::from_millis(wait);
            game.set_time(now);
            match kind {
                0 | 1 => _ = game.is_bomb(card),
                2 | 3 => _ = game.chord(card),
                4 | 5 => _ = game.cycle_mark(card),
                6 => (0..2).for_each(|_| _ = game.cycle_mark(card)),
                7 => game.set_question_marks(!game.question_marks()),
                _ => _ = game.undo(),
            }
        }
        let Some(replay) = recorded(&game) else { return Ok(()) };
        assert_survives_writing(&replay);
        prop_assert_eq!(picture(&played(&replay.by_the_classic_rules(false))), picture(game.game()).replace('?', "."));
        let again = played(&replay);
        prop_assert_eq!((picture(&again), again.status()), (picture(game.game()), game.status()));
        if game.status() != Status::Playing {
            prop_assert_eq!(Outcome::of(&replay).elapsed, game.elapsed());
        }
    }
}
