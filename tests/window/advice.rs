use flipmine::window::markup::{DealKind, GameState};
use flipmine::{Deal, Status};
use mines::solver::HintRequest;
use slint::Model;
use support::dealt;

use crate::{ACCENT, BACK, Player, UNOPENED, on_board};

const DANGER: u32 = 0xc9302f;
const SECOND_ACCENT: u32 = 0xff6fc8;
const BOMB_FACE: u32 = 0x3a4a68;

#[test]
fn a_hint_explains_and_asking_again_makes_the_move() {
    let mut player = on_board("..*...*.");
    player.click(0, 0);
    player.click(0, 3);
    assert!(!player.connector().get_assisted());
    player.choose(&["Hint"]);
    assert!(player.sees("This 1 touches only one face-down card") && player.connector().get_assisted());
    assert_eq!((player.picture().as_str(), player.colour(0, 2)), ("01.1....", DANGER));
    player.choose(&["Flag it", "Hint"]);
    assert!(player.sees("This 1 already touches its bomb"));
    assert_ne!(player.colour(0, 2), BOMB_FACE, "a flag is drawn as a bomb that was turned over");
    assert_eq!(player.colour(0, 4), ACCENT);
    player.choose(&["Turn it"]);
    assert_eq!(player.picture(), "01F101..");
    assert!(!player.sees("already touches"));
}

#[test]
fn a_wrong_flag_is_pointed_out_and_a_move_ends_the_hint() {
    let mut player = on_board("..*...*.");
    player.click(0, 0);
    player.click(0, 3);
    player.right_click(0, 4);
    player.choose(&["Hint"]);
    assert!(player.sees("Wrong flag"));
    player.right_click(0, 4);
    assert!(!player.sees("Wrong flag") && player.sees("Hint"));
}

#[test]
fn the_odds_follow_the_game_and_mark_it() {
    let mut player = on_board("*.....*.");
    let risks = |player: &Player| {
        player
            .table()
            .get_cards()
            .iter()
            .filter(|card| !card.face_up)
            .map(|card| card.risk)
            .collect::<Vec<_>>()
    };
    player.click(0, 1);
    player.choose(&["Odds"]);
    assert_eq!((risks(&player), player.connector().get_assisted()), (vec![50, 50, 20, 20, 20, 20, 20], true));
    assert_ne!(player.colour(0, 0), player.colour(0, 7));
    player.click(0, 3);
    player.finish_work();
    assert_eq!(risks(&player), [100, 100, 0]);
    player.choose(&["Odds"]);
    assert_eq!((risks(&player), player.colour(0, 0)), (vec![-1; 3], BACK));
    player.choose(&["Odds", "New"]);
    player.click(0, 1);
    player.finish_work();
    assert!(!player.connector().get_assisted());
}

#[test]
fn a_loss_is_judged_and_undone() {
    let mut player = on_board("..*...*.");
    player.click(0, 0);
    player.click(0, 3);
    player.click(0, 6);
    player.settle();
    assert!(player.sees("There was a safe move."));
    assert_eq!(player.colour(0, 5), UNOPENED);
    player.choose(&["Undo"]);
    player.settle();
    assert_eq!((player.picture().as_str(), player.colour(0, 6)), ("01.1....", BACK));
    assert!(player.connector().get_assisted() && !player.sees("That was a bomb"));
}

#[test]
fn with_no_fair_board_an_opening_deal_is_offered_and_named() {
    let mut player = Player::new(dealt(1, 2, 6, 1, Deal::NoGuess), 900, 520);
    player.click(0, 0);
    player.finish_work();
    assert!(player.sees("No fair board was found") && player.connector().get_state() == GameState::Ready);
    player.choose(&["Play it anyway"]);
    assert!(player.picture().starts_with('0') && player.sees("Custom · Open start"));
    assert_eq!(player.connector().get_deal(), DealKind::NoGuess);
}

#[test]
fn the_window_stays_live_during_a_long_deal_and_a_new_game_drops_it() {
    let mut player = Player::new(dealt(1, 255, 255, 40_000, Deal::NoGuess), 480, 272);
    player.click(127, 127);
    assert!(player.connector().get_placing_bombs());
    for label in ["Menu", "Level", "Beginner"] {
        player.click_at(player.find(label).centre(), slint::platform::PointerEventButton::Left);
    }
    assert!(!player.app.controller().is_busy() && player.sees("Bombs left: 10"));
}

#[test]
fn a_dense_board_is_dealt_in_the_background() {
    let mut player = Player::new(dealt(1, 30, 30, 240, Deal::NoGuess), 480, 272);
    assert_eq!(player.connector().invoke_is_bomb(465), 0);
    player.finish_work();
    assert_eq!(player.connector().get_map_bomb().row_data(465), Some(0));
}

#[test]
fn with_the_odds_on_a_flag_keeps_its_colour_and_figures_are_percentages() {
    let mut player = on_board("..*...*.");
    player.click(0, 0);
    player.right_click(0, 2);
    player.choose(&["Odds"]);
    player.settle();
    assert_eq!(player.colour(0, 2), BACK);
    assert!(player.sees("20% risk"));
}

/// A 1-2-1 over its two bombs.
pub fn one_two_one(width: u32, height: u32) -> Player {
    let mut player = Player::new(support::on_board(".../*.*/.../*.."), width, height);
    (0..3).for_each(|col| player.click(0, col));
    player
}

#[test]
fn a_hint_about_two_numbers_shades_their_shared_cards_and_gives_the_counts() {
    let mut player = one_two_one(480, 272);
    player.choose(&["Hint"]);
    player.settle();
    player.shot("two-numbers");
    let sentence =
        "The 1 allows only one bomb in the shaded cards. The 2 needs 2, so its one other card is a bomb.";
    assert!(player.sees("(pattern 1-2-1)") && player.sees(sentence));
    let rings = [0, 1].map(|col| [ACCENT, SECOND_ACCENT].map(|ink| player.count(0, col, ink) > 20));
    assert_eq!(rings, [[false, true], [true, false]]);
    let shades = [player.colour(1, 0), player.colour(1, 1), player.colour(2, 0)];
    assert!(shades[0] == shades[1] && shades[0] != shades[2]);
}

#[test]
fn a_hint_names_a_number_as_the_theme_draws_it() {
    let mut player = one_two_one(800, 520);
    player.choose(&["Menu", "Settings", "Card table", "Close", "Hint"]);
    player.settle();
    player.shot("two-numbers");
    assert!(player.sees("The A allows only one bomb"));
    player.choose(&["Menu", "Settings", "High contrast", "Close"]);
    player.settle();
    assert!(player.sees("The 1 allows only one bomb"));
    player.shot("two-numbers-contrast");
}

#[test]
fn a_hint_that_passes_over_the_safest_card_says_why() {
    let stuck_at_a_riskier_card = |seed| {
        let mut game = dealt(seed, 16, 30, 99, Deal::Classic);
        while game.status() == Status::Playing {
            let hint = HintRequest::about(game.game()).best_move()?;
            if hint.risk > hint.least_risk + 0.02 {
                return Some((game, hint));
            }
            hint.cards.iter().for_each(|&card| _ = game.is_bomb(card));
        }
        None
    };
    let (game, hint) = (0..100).find_map(stuck_at_a_riskier_card).unwrap();
    let mut player = Player::new(game, 900, 560);
    player.choose(&["Hint"]);
    player.shot("riskier-hint");
    let (risk, least) = ((100.0 * hint.risk).round(), (100.0 * hint.least_risk).round());
    assert!(player.sees(&format!("This card's risk is {risk}%, and the safest card's is {least}%. But ")));
}
