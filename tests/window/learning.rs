//! The guided game and the drills.

use std::path::Path;

use flipmine::controller::Launch;
use flipmine::store::KioskRules;
use flipmine::window::markup::{Advisor, GameState, HintAdvice, HintRole, Learning};
use slint::platform::{Key, PointerEventButton};
use slint::{ComponentHandle, Model};

use crate::Player;
use crate::runs::run_on_panel;

const OFFER: &str = "New to Minesweeper?";

fn in_folder(folder: &Path, play: impl FnOnce(&mut Player) + Send) {
    run_on_panel(Launch::in_folder(folder), play);
}

/// The first card that the guide marks in that way.
fn marked(player: &Player, role: HintRole) -> (usize, usize) {
    let marks = player.app.window().global::<Advisor>().get_marks();
    let mark = marks.iter().find(|mark| mark.role == role);
    mark.map(|mark| (mark.row as usize, mark.col as usize)).unwrap()
}

#[test]
fn the_first_launch_offers_a_guided_game_that_teaches_each_move_by_touch() {
    let folder = tempfile::tempdir().unwrap();
    in_folder(folder.path(), |player| {
        assert!(player.sees(OFFER));
        player.shot("offer");
        player.choose(&["Show me how"]);
        player.settle();
        assert!(player.sees("Begin with the star") && player.pitch() >= 40.0);
        player.tap(4, 7);
        player.settle();
        player.shot("guide-read");
        assert!(player.sees("This 1 has one bomb among them."));
        player.choose(&["Next"]);
        let (row, col) = marked(player, HintRole::Bomb);
        player.tap(row, col);
        player.settle();
        assert!(
            player.sees("Stop: that card is a bomb") && player.connector().get_state() == GameState::Playing
        );
        for (words, role, milliseconds) in [
            ("To flag a bomb", HintRole::Bomb, 500),
            ("with a tick", HintRole::Safe, 50),
            ("To flag", HintRole::Bomb, 500),
        ] {
            assert!(player.sees(words), "{words}");
            let (row, col) = marked(player, role);
            player.hold(player.card(row, col), milliseconds);
            player.settle();
        }
        player.shot("guide-chord");
        assert!(player.sees("Here is a shortcut"));
        let number =
            player.app.controller().mines.guide.guidance().unwrap().hint.as_ref().unwrap().numbers[0];
        player.tap(number / 8, number % 8);
        assert!(player.sees("That is the whole game.") && !player.sees("Assisted"));
        player.clear_the_board();
        assert!(!player.sees("3BV") && !player.sees("Share"));
        player.choose(&["Lesson 1"]);
        assert!(player.sees("One number") && player.sees("Example"));
        player.choose(&["Close"]);
        player.settle();
        player.choose(&["New game"]);
        assert_eq!(player.connector().get_setup().rows, 9);
    });
    assert!(!folder.path().join("records.jsonl").exists());
    in_folder(folder.path(), |player| assert!(!player.sees(OFFER)));
}

#[test]
fn the_offer_never_blocks_and_is_made_only_once_and_only_to_someone_who_chose_nothing() {
    let ways_out: [fn(&mut Player); 3] =
        [|player| player.click(4, 4), |player| player.choose(&["Dismiss"]), |player| player.key(Key::Escape)];
    for way_out in ways_out {
        let folder = tempfile::tempdir().unwrap();
        in_folder(folder.path(), |player| {
            assert!(player.sees(OFFER));
            way_out(player);
            assert!(!player.sees(OFFER) && player.sees("Bombs left: 10"));
        });
        in_folder(folder.path(), |player| assert!(!player.sees(OFFER)));
    }
    let folder = tempfile::tempdir().unwrap();
    run_on_panel(Launch { seeded: true, ..Launch::in_folder(folder.path()) }, |player| {
        assert!(!player.sees(OFFER))
    });
}

fn drill_card(player: &Player, card: usize) -> slint::LogicalPosition {
    let cols = player.app.window().global::<Learning>().get_drill().cols as usize;
    let name = format!("Row {}, column {}:", card / cols + 1, card % cols + 1);
    player.elements().iter().rfind(|element| element.label.starts_with(&name)).unwrap().centre()
}

/// The cards that are left to mark, each with whether it is a bomb.
fn answers(player: &Player) -> Vec<(usize, bool)> {
    let controller = player.app.controller();
    let attempt = controller.drills.attempt().unwrap();
    attempt.left().map(|card| (card, format!("{:?}", attempt.drill.cells[card]) == "Bomb")).collect()
}

#[test]
fn a_lesson_begins_with_an_example_that_is_worked_on_the_cards_and_does_not_count() {
    in_folder(tempfile::tempdir().unwrap().path(), |player| {
        player.choose(&["Menu", "Learn", "1-2-1"]);
        assert!(player.sees("Example · The 2 needs two bombs") && !player.sees("Show me one"));
        let mut explained = 0;
        while !player.sees("Your turn") {
            player.choose(&["Next"]);
            explained += usize::from(player.app.window().global::<Learning>().get_drill().hint.shown);
        }
        player.choose(&["Your turn"]);
        assert!(explained >= 2 && player.sees("sure cards"));
        player.choose(&["Back"]);
        assert!(player.sees("Guided game") && !player.sees("1 of 3"));
    });
}

fn solve(player: &mut Player) {
    for (card, is_bomb) in answers(player) {
        player.choose(&[if is_bomb { "Bomb" } else { "Safe" }]);
        player.hold(drill_card(player, card), 50);
    }
    player.settle();
}

#[test]
fn a_kiosks_next_visitor_begins_the_lessons_afresh() {
    let folder = tempfile::tempdir().unwrap();
    let rules = KioskRules::read("idle-reset = 300").unwrap();
    run_on_panel(Launch { kiosk: true, rules, ..Launch::in_folder(folder.path()) }, |player| {
        player.choose(&["Menu", "Learn", "1-2-1", "Skip"]);
        player.look();
        solve(player);
        assert!(player.sees("1 of 3"));
        player.display.step(301_000);
        player.settle();
        player.choose(&["Menu", "Learn", "1-2-1"]);
        assert!(player.sees("Example"));
    });
    assert!(!folder.path().join("learning.jsonl").exists());
}

#[test]
fn a_drill_explains_a_mistake_and_three_clean_ones_complete_its_lesson_for_good() {
    let folder = tempfile::tempdir().unwrap();
    in_folder(folder.path(), |player| {
        player.choose(&["Menu", "Learn", "1-2-1", "Skip"]);
        player.look();
        let safe = answers(player).into_iter().find(|(_, is_bomb)| !is_bomb).unwrap().0;
        player.click_at(drill_card(player, safe), PointerEventButton::Right);
        player.settle();
        player.shot("drill-wrong");
        assert!(player.sees("No: it is safe") && player.sees("so its other cards are safe."));
        assert_eq!(player.app.window().global::<Learning>().get_drill().hint.advice, HintAdvice::Safe);
        solve(player);
        assert!(player.sees("A drill counts when"));
        for praise in ["1 of 3", "2 of 3", "Lesson complete!"] {
            player.key(Key::Return);
            player.settle();
            solve(player);
            assert!(player.sees(praise), "{praise}");
        }
        player.shot("drill-done");
    });
    in_folder(folder.path(), |player| {
        player.choose(&["Menu", "Learn"]);
        let lessons = player.app.window().global::<Learning>().get_lessons();
        assert_eq!(
            lessons.iter().map(|lesson| lesson.solved).collect::<Vec<_>>(),
            [0, 0, 0, 3, 0, 0, 0, 0, 0]
        );
    });
}

#[test]
fn h_shows_a_hint_in_a_drill_until_it_is_solved() {
    let folder = tempfile::tempdir().unwrap();
    in_folder(folder.path(), |player| {
        let shows_hint = |player: &Player| player.app.window().global::<Learning>().get_drill().hint.shown;
        player.choose(&["Menu", "Learn", "1-2-1", "Skip"]);
        player.look();
        solve(player);
        player.key('h');
        assert!(player.sees("Well done!") && !shows_hint(player));
        player.choose(&["Next drill"]);
        player.look();
        player.key(Key::RightArrow);
        player.key('H');
        assert!(shows_hint(player));
        solve(player);
        assert!(player.sees("A drill counts when"));
    });
}

#[test]
fn a_needless_guess_comes_back_as_a_drill_that_the_keyboard_can_solve() {
    let folder = tempfile::tempdir().unwrap();
    in_folder(folder.path(), |player| {
        player.load("..*...*.");
        player.settle();
        [0, 3, 6].into_iter().for_each(|col| player.click(0, col));
        player.settle();
        assert_eq!(player.connector().get_state(), GameState::Lost);
        assert!(player.sees("The safe move is now a drill."));
    });
    in_folder(folder.path(), |player| {
        player.choose(&["Menu", "Learn", "Your guesses"]);
        assert!(player.sees("Mark the one sure card"));
        for _ in 0..=answers(player)[0].0 {
            player.key(Key::RightArrow);
        }
        player.key(Key::Space);
        assert!(player.sees("Lesson complete!"));
        player.choose(&["Back to the lessons", "Your guesses"]);
        assert!(player.sees("Guided game"), "there is none left to open");
    });
}

#[test]
fn a_small_window_names_the_guided_game_and_not_its_size() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::launched(Launch::in_folder(folder.path()), 820, 560);
    player.choose(&["Show me how"]);
    assert!(player.sees("Guided game") && !player.sees("Custom"));
}
