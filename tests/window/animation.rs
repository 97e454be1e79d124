use flipmine::AnimType;

use crate::{BACK, FACE, Player, on_board};

const LONG: &str = "..........*./..........**";

#[test]
fn a_card_narrows_changes_side_and_has_turned_after_its_duration() {
    let mut player = on_board("*.*.");
    let full = player.drawn_width(0, 1);
    player.click(0, 1);
    let widths = [50, 40, 20, 40, 50].map(|milliseconds| {
        player.wait(milliseconds);
        player.drawn_width(0, 1)
    });
    assert!(
        widths[0] < full && widths[1] < full / 4 && widths[2] < full / 4 && widths[3] > full / 2,
        "{widths:?}"
    );
    assert_eq!((widths[4], player.colour(0, 1)), (full, FACE));
}

#[test]
fn the_wave_runs_outward_and_a_click_during_it_counts() {
    let mut player = on_board(LONG);
    player.click(0, 0);
    player.wait(400);
    player.shot("wave");
    assert!(player.colour(0, 1) != BACK && player.colour(0, 9) == BACK);
    player.click(0, 11);
    assert_eq!(player.picture(), "0000000002F3/0000000002FF");
}

#[test]
fn a_wave_repaints_its_two_fronts_and_not_the_cards_between_them() {
    let mut game = flipmine::OperateConnector::new(1);
    game.load(flipmine::Layout::new(16, 30, [0]).unwrap());
    let mut player = Player::new(game, 1024, 600);
    player.click(8, 15);
    (0..25).for_each(|_| player.wait(16));
    for _ in 0..4 {
        player.display.step(16);
        let middle = player.card(8, 15).x as i32;
        let spans_middle = |(corner, size): &(slint::PhysicalPosition, slint::PhysicalSize)| {
            (corner.x..corner.x + size.width as i32).contains(&middle)
        };
        assert!(
            player.display.repainted.len() >= 2 && !player.display.repainted.iter().any(spans_middle),
            "{:?}",
            player.display.repainted
        );
    }
}

#[test]
fn a_new_game_during_a_wave_leaves_nothing_behind() {
    let mut player = on_board(LONG);
    player.click(0, 10);
    player.wait(300);
    player.connector().invoke_retry();
    for _ in 0..20 {
        player.wait(100);
        assert!(!player.display.pixels.contains(&slint::Rgb8Pixel::new(0xf7, 0xf2, 0xe7)));
    }
    assert!(!player.sees("That was a bomb"));
    assert!((0..12).all(|col| player.colour(0, col) == BACK));
}

#[test]
fn a_click_during_the_deal_counts() {
    let mut player = on_board("*.*.");
    player.connector().invoke_retry();
    player.click(0, 3);
    player.wait(200);
    assert_eq!(player.colour(0, 3), FACE);
}

#[test]
fn fast_animation_ends_sooner_and_off_shows_the_move_in_its_first_frame() {
    let mut player = on_board(LONG);
    for (speed, wait) in [("Fast", 450), ("Off", 0)] {
        player.choose(&["Menu", "Settings", speed, "Close"]);
        player.connector().invoke_retry();
        player.wait(wait);
        assert_eq!(player.colour(0, 9), BACK);
        player.click(0, 0);
        player.wait(wait);
        assert_eq!(player.colour(0, 9), FACE);
    }
}

#[test]
fn at_rest_only_a_running_clock_draws_frames() {
    let mut player = on_board("*.*.");
    let frames_in_five_seconds = |player: &mut Player| {
        player.settle();
        assert!(!player.display.window.has_active_animations());
        (0..100).filter(|_| player.display.step(50)).count()
    };
    assert_eq!(frames_in_five_seconds(&mut player), 0);
    player.tap(0, 1);
    assert_eq!(frames_in_five_seconds(&mut player), 5);
    player.key("p");
    assert_eq!(frames_in_five_seconds(&mut player), 0);
    player.key("p");
    player.click(0, 3);
    assert_eq!(frames_in_five_seconds(&mut player), 0);
}

/// The width of each of 9x9 cards, part-way through a deal.
fn mid_deal(player: &mut Player, effect: AnimType) -> Vec<Vec<usize>> {
    player.connector().set_anim_pinned(true);
    player.connector().set_anim_type(effect as i32);
    player.connector().invoke_reconstruction();
    player.wait(280);
    player.shot(&format!("deal-{effect:?}"));
    (0..9).map(|row| (0..9).map(|col| player.drawn_width(row, col)).collect()).collect()
}

#[test]
fn the_four_deal_effects_differ_as_described() {
    let mut player = Player::new(flipmine::OperateConnector::new(1), 800, 520);
    let rises = |widths: &[usize]| widths.is_sorted() && widths[0] < widths[widths.len() - 1];
    let falls = |widths: &[usize]| rises(&widths.iter().rev().copied().collect::<Vec<_>>());
    let peaks = |widths: &[usize]| rises(&widths[..5]) && falls(&widths[4..]);
    let rows_alike = |widths: &[Vec<usize>]| widths.iter().all(|row| *row == widths[0]);

    let widths = mid_deal(&mut player, AnimType::LeftToRight);
    assert!(rows_alike(&widths) && falls(&widths[0]), "{widths:?}");
    let widths = mid_deal(&mut player, AnimType::CentreToSides);
    assert!(rows_alike(&widths) && peaks(&widths[0]), "{widths:?}");
    let widths = mid_deal(&mut player, AnimType::CentreSpread);
    let middle_column: Vec<usize> = widths.iter().map(|row| row[4]).collect();
    assert!(peaks(&widths[4]) && middle_column == widths[4] && widths[0][0] == 0, "{widths:?}");
    let widths = mid_deal(&mut player, AnimType::Random);
    assert!(!rows_alike(&widths) && !widths.iter().any(|row| falls(row) || peaks(row)), "{widths:?}");
}
