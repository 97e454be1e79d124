//! The puzzles, from Learn.

use flipmine::controller::Launch;
use flipmine::window::markup::Puzzles;
use slint::ComponentHandle;
use slint::platform::Key;

use crate::Player;
use crate::runs::run_on_panel;

fn rating(player: &Player) -> i32 {
    player.app.window().global::<Puzzles>().get_rating()
}

fn open(player: &mut Player) {
    player.choose(&["Menu", "Learn"]);
    player.choose(&[&format!("Puzzles · Rating {}", rating(player))]);
    player.settle();
}

#[test]
fn each_answer_moves_the_rating_once_and_the_game_underneath_is_untouched() {
    let (folder, mut last) = (tempfile::tempdir().unwrap(), 0);
    run_on_panel(Launch::in_folder(folder.path()), |player| {
        player.click(4, 4);
        player.settle();
        let game = player.picture();
        open(player);
        let first = rating(player);
        assert!(player.sees("Our own scale"));
        player.answer_puzzle(true);
        let raised = rating(player);
        assert!(player.sees("Right!") && raised > first);
        player.answer_puzzle(false);
        assert!(player.sees("Right!") && rating(player) == raised);

        player.key(Key::Space);
        player.answer_puzzle(false);
        last = rating(player);
        assert!(last < raised && !player.sees("Right!"));
        while !player.app.window().global::<Puzzles>().get_puzzle().shows_solution {
            assert!(player.app.controller().mines.view.solving().unwrap().explanation().is_some());
            player.key('e');
        }
        player.choose(&["Close the puzzles", "Close"]);
        assert!(player.picture() == game && !player.connector().get_assisted());
    });
    run_on_panel(Launch::in_folder(folder.path()), |player| {
        open(player);
        assert_eq!(rating(player), last);
    });
}

#[test]
fn a_streak_ends_at_the_first_mistake_and_its_best_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    run_on_panel(Launch::in_folder(folder.path()), |player| {
        open(player);
        let before = rating(player);
        player.choose(&["Streak"]);
        for _ in 0..3 {
            player.answer_puzzle(true);
            player.choose(&["Next puzzle"]);
        }
        player.answer_puzzle(false);
        assert!(player.sees("Streak: 3 · Best: 3"));
        player.choose(&["New streak"]);
        assert!(player.sees("Streak: 0 · Best: 3") && rating(player) == before);
    });
    run_on_panel(Launch::in_folder(folder.path()), |player| {
        open(player);
        player.choose(&["Streak"]);
        assert!(player.sees("Best: 3"));
    });
}

#[test]
fn flag_mode_from_the_game_does_not_keep_a_puzzle_from_being_answered() {
    run_on_panel(Launch::in_folder(tempfile::tempdir().unwrap().path()), |player| {
        player.table().set_flag_mode(true);
        open(player);
        for _ in 0..4 {
            let (card, cols) = {
                let controller = player.app.controller();
                let solving = controller.mines.view.solving().unwrap();
                (solving.puzzle().answers[0], solving.connector().game().grid().cols())
            };
            player.tap(card / cols, card % cols);
            player.settle();
            assert!(player.sees("Right!"));
            player.choose(&["Next puzzle"]);
            player.settle();
        }
    });
}
