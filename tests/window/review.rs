use flipmine::window::markup::{Advisor, GameState, HintRole, Review};
use flipmine::{Deal, Status};
use mines::solver::{HintRequest, Reason};
use slint::platform::Key;
use slint::{ComponentHandle, Model};
use support::dealt;

use crate::advice::one_two_one;
use crate::replays::{open, shown};
use crate::runs::{load, plain_run};
use crate::{Player, on_board};

/// Clicks the cards of the top row, each a second after the last, and opens the review.
pub fn reviewed(mut player: Player, cols: &[usize]) -> Player {
    for &col in cols {
        player.wait(1000);
        player.click(0, col);
    }
    player.settle();
    player.choose(&["Review"]);
    player
}

/// The columns of the cards that have this stamp.
fn stamped(player: &Player, role: HintRole) -> Vec<i32> {
    let marks = player.app.window().global::<Advisor>().get_marks();
    marks.iter().filter(|mark| mark.role == role).map(|mark| mark.col).collect()
}

#[test]
fn a_loss_opens_at_its_fatal_move_and_is_explained_a_step_at_a_time() {
    let mut player = reviewed(on_board("..*...*."), &[0, 3, 6]);
    assert!(player.sees("Lost to a needless guess") && player.sees("The longest pause, 1.0 s"));
    assert_eq!((shown(&player).as_str(), stamped(&player, HintRole::Fatal)), ("01.1....", vec![6]));
    player.choose(&["Why?"]);
    assert!(player.sees("Needless guess") && player.sees("Its risk was 33%, while another card was sure"));
    assert_eq!(stamped(&player, HintRole::Safe), [0; 0], "the better move is still to be found");
    player.choose(&["Better move"]);
    assert!(player.sees("already touches its bomb") && stamped(&player, HintRole::Safe) == [4]);
    player.choose(&["Close the review"]);
    player.settle();
    assert!(player.sees("That was a bomb") && !player.connector().get_assisted());
}

#[test]
fn a_win_says_how_lucky_it_was_and_steps_through_its_notable_moves() {
    let mut player = reviewed(on_board("..*...*.*."), &[0, 3, 4, 7, 9]);
    assert!(player.viewer().get_playing() && player.sees("2 guesses; you get through them 48% of the time."));
    let moments = player.app.window().global::<Review>().get_moments();
    let mut stops = Vec::new();
    for _ in 0..=moments.row_count() {
        player.choose(&["Next notable move"]);
        stops.push(player.viewer().get_moves());
    }
    let notable: Vec<i32> = moments.iter().map(|moment| moment.r#move - 1).chain([5]).collect();
    assert!(stops == notable && (2..5).contains(&stops.len()), "{stops:?} {notable:?}");
    player.choose(&["Previous notable move"]);
    assert!(player.sees("Hard deduction") && player.viewer().get_moves() == stops[stops.len() - 2]);
}

#[test]
fn a_poor_guess_is_not_excused_on_the_result() {
    let mut player = on_board("*.......*");
    [1, 0].into_iter().for_each(|col| player.click(0, col));
    player.settle();
    assert!(player.sees("There was a safer guess."));
    player.choose(&["Review"]);
    assert!(player.sees("a risk of 50% where 17% was on offer"));
}

#[test]
fn a_lost_fifty_fifty_was_as_good_as_any_and_both_its_cards_are_marked() {
    let mut player = reviewed(on_board("*.."), &[1, 0]);
    player.choose(&["Why?"]);
    let marks = player.app.window().global::<Advisor>().get_marks();
    assert!(player.sees("50/50, so the guess was as good as any") && !player.sees("Try again"));
    assert_eq!(marks.iter().filter(|mark| mark.second).count(), 2);
}

#[test]
fn a_chord_on_a_guessed_flag_blames_the_flag_and_goes_back_to_it() {
    let mut player = on_board("*.......*");
    player.click(0, 1);
    [2, 8].into_iter().for_each(|col| player.right_click(0, col));
    let mut player = reviewed(player, &[1]);
    player.choose(&["Why?"]);
    assert!(player.sees("trusted a flag that was wrong") && stamped(&player, HintRole::WrongFlag) == [2]);
    player.choose(&["The flag"]);
    assert!(player.sees("The chance of a bomb was 50%") && player.viewer().get_moves() == 1);
}

#[test]
fn a_misread_is_proved_by_keys_and_its_result_agrees_with_itself() {
    let mut player = one_two_one(800, 520);
    player.wait(3000);
    player.click(1, 2);
    player.settle();
    assert!(player.sees("Time: 3.00 s") && player.sees("Cleared: 50%") && player.sees("Est. time: 6 s"));
    player.choose(&["Review"]);
    for words in ["Misread (pattern 1-2-1)", "Better move"] {
        player.key(Key::Return);
        player.finish_work();
        assert!(player.sees(words));
    }
    assert_eq!(stamped(&player, HintRole::Safe), [1]);
}

#[test]
fn trying_again_judges_each_card_and_returns_to_the_review() {
    let mut player = reviewed(Player::new(support::on_board("..*...*."), 480, 272), &[0, 3, 6]);
    player.choose(&["Why?", "Try again"]);
    player.look();
    player.tap(0, 7);
    player.finish_work();
    assert!(player.sees("Not that one") && player.sees("Its risk was 33%") && shown(&player) == "01.1....");
    player.keys(&[Key::LeftArrow, Key::LeftArrow, Key::LeftArrow, Key::Space]);
    player.finish_work();
    assert!(player.sees("Well found") && !player.app.window().global::<Review>().get_retrying());
    player.key(Key::Escape);
    assert!(player.connector().get_state() == GameState::Lost && !player.connector().get_assisted());
}

#[test]
fn trying_again_can_choose_a_card_that_had_a_wrong_flag() {
    let mut player = on_board("..*...*.");
    [0, 3].into_iter().for_each(|col| player.click(0, col));
    player.right_click(0, 4);
    let mut player = reviewed(player, &[6]);
    player.choose(&["Why?", "Try again"]);
    player.look();
    player.click(0, 4);
    player.finish_work();
    assert!(player.sees("Well found"));
}

#[test]
fn the_odds_and_a_hint_work_wherever_the_replay_is_paused() {
    let mut player = reviewed(on_board("..*...*."), &[0, 3, 6]);
    let risk = |player: &mut Player, col| {
        player.finish_work();
        player.table().get_cards().row_data(col).unwrap().risk
    };
    player.key("o");
    assert_eq!(risk(&mut player, 7), 33);
    player.viewer().invoke_step(-1);
    assert_eq!(risk(&mut player, 7), 20);
    player.key("p");
    assert_eq!(risk(&mut player, 7), -1);
    player.key("h");
    assert!(risk(&mut player, 7) == 20 && player.sees("No card is sure") && !player.viewer().get_playing());
}

#[test]
fn the_figures_run_with_the_replay() {
    let mut player = reviewed(on_board("..*...*."), &[0, 0, 3, 6]);
    player.choose(&["Figures"]);
    player.key(Key::End);
    for figure in
        ["3BV: 1/3", "3BV/s: 0.33", "Efficiency: 25%", "Wasted: 1", "Openings: 2", "Islands: 1", "ZiNi: 3"]
    {
        assert!(player.sees(figure), "{figure}");
    }
    player.key(Key::Home);
    assert!(player.sees("Efficiency: 100%") && player.sees("Wasted: 0") && player.sees("Bombs left: 2"));
}

#[test]
fn a_proof_over_three_numbers_goes_step_by_step_in_a_hint_and_in_the_review() {
    let mut game = dealt(1, 9, 9, 16, Deal::NoGuessHard);
    let hint = loop {
        let hint = HintRequest::about(game.game()).best_move().unwrap();
        if hint.reason == Reason::Group {
            break hint;
        }
        hint.cards.iter().for_each(|&card| _ = game.is_bomb(card));
        assert_eq!(game.status(), Status::Playing);
    };
    let bombs: Vec<usize> = game.game().layout().unwrap().bomb_cards().collect();
    hint.bombs.iter().for_each(|&bomb| _ = game.cycle_mark(bomb));
    let mut player = Player::new(game, 900, 560);
    let go_through = |player: &mut Player| {
        player.choose(&["Step by step"]);
        assert!(player.sees("Step 1 of") && player.sees("Suppose that this card is a bomb."));
        while !player.sees("So the first card is safe after all.") {
            let marks = player.app.window().global::<Advisor>().get_marks();
            let is_advice = |role| matches!(role, HintRole::Safe | HintRole::Bomb);
            assert!(marks.iter().all(|mark| mark.supposed == is_advice(mark.role)));
            player.shot(&format!("proof-{}", player.app.window().global::<Advisor>().get_hint().step.place));
            player.choose(&["Next"]);
        }
    };
    player.choose(&["Hint"]);
    go_through(&mut player);
    player.choose(&["Turn it"]);
    player.connector().invoke_is_bomb(*bombs.iter().find(|bomb| !hint.bombs.contains(bomb)).unwrap() as i32);
    player.settle();
    player.choose(&["Review", "Previous notable move"]);
    assert!(player.sees("Hard deduction"));
    go_through(&mut player);
}

#[test]
fn no_review_opens_while_a_game_on_its_board_can_still_set_a_record() {
    let folder = tempfile::tempdir().unwrap();
    let replay = folder.path().join("friend.rawvf");
    std::fs::write(&replay, "Width: 5\nHeight: 1\nBoard:\n*00*0\n0 lr (24 8)\n1 lc (8 8)\n1 lr (8 8)")
        .unwrap();
    plain_run(folder.path(), |player| {
        load(player, "*..*.");
        player.click(0, 1);
        for _ in ["on the table", "set aside"] {
            open(player, &replay);
            assert!(
                !player.viewer().get_watching() && player.sees("Finish your own game on that board first")
            );
            player.key("n");
        }
        player.key("b");
        player.choose(&["Resume"]);
        player.clear_the_board();
        open(player, &replay);
        assert!(player.viewer().get_watching());
        player.choose(&["Close the review"]);
        assert!(player.connector().get_state() == GameState::Won && !player.connector().get_assisted());
    });
}
