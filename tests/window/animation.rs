use flipmine::controller::{Change, Report, Signal};
use flipmine::{AnimType, Event};

use crate::{BACK, FACE, Player, on_board};

const LONG: &str = "..........*./..........**";

/// Whether a pixel of a card's front is its blue digit, in light or in shade.
fn is_ink(pixel: u32) -> bool {
    let [_, red, _, blue] = pixel.to_be_bytes();
    blue.saturating_sub(red) > 0x40
}

/// How tall the card is in each column of pixels that it covers. The card has to be alone on its board's row.
fn outline(player: &Player, row: usize, col: usize) -> Vec<usize> {
    let (centre, pitch) = (player.card(row, col), player.pitch() as i32);
    let is_card = |x: i32, y: i32| {
        let [_, red, _, blue] = player.display.pixel(centre.x + x as f32, centre.y + y as f32).to_be_bytes();
        red.max(blue) > 0x60
    };
    let heights = (-pitch / 2..pitch / 2).map(|x| (-pitch..pitch).filter(|&y| is_card(x, y)).count());
    heights.filter(|&height| height > 0).collect()
}

struct Frame {
    square: Vec<Vec<u32>>,
    outline: Vec<usize>,
    digit_width: usize,
}

/// A wave's flip, with ten milliseconds from frame to frame.
fn film_a_flip(player: &mut Player) -> Vec<Frame> {
    player.prefer("wave", "columns");
    let turned = Signal::Connector(Event::BlankClearing { index: 1, board: 1, duration: 200 });
    player.app.show(&Report { changes: [Change::Move].into(), signals: vec![turned] });
    let frame = |_| {
        player.wait(10);
        let square = player.square(0, 1);
        let digit_width = (0..square.len()).filter(|&x| square.iter().any(|line| is_ink(line[x]))).count();
        Frame { square, outline: outline(player, 0, 1), digit_width }
    };
    (0..40).map(frame).collect()
}

/// How much taller one side of a card is than the other.
fn lean(outline: &[usize]) -> usize {
    outline[outline.len() / 4].abs_diff(outline[outline.len() * 3 / 4])
}

#[test]
fn a_card_turns_in_perspective_for_300_ms_and_its_digit_turns_with_it() {
    let mut player = on_board("*...");
    let frames = film_a_flip(&mut player);
    let at_rest = &frames[39];
    assert_eq!(frames.iter().rposition(|frame| frame.square != at_rest.square), Some(28));
    assert!(frames.iter().any(|frame| frame.outline.len() < at_rest.outline.len() / 4));
    assert!(frames.iter().filter(|frame| lean(&frame.outline) >= 6).count() >= 6);
    assert!(frames[13..].iter().any(|frame| (1..at_rest.digit_width * 2 / 3).contains(&frame.digit_width)));
    assert_eq!((lean(&at_rest.outline), player.colour(0, 1)), (0, FACE));
}

#[test]
fn a_flat_flip_narrows_with_no_perspective() {
    let mut player = on_board("*.");
    player.prefer("flat-flips", true);
    let frames = film_a_flip(&mut player);
    let wide = || frames.iter().map(|frame| &frame.outline).filter(|outline| outline.len() > 50);
    assert!((1..38).contains(&wide().count()) && wide().all(|outline| lean(outline) <= 1));
}

#[test]
fn the_clicked_number_can_be_read_within_120_ms() {
    let mut player = on_board("*..*");
    let ink =
        |player: &Player| player.square(0, 1).concat().into_iter().filter(|&pixel| is_ink(pixel)).count();
    player.click(0, 1);
    player.wait(120);
    let early = ink(&player);
    player.settle();
    assert!((8..13).contains(&(early * 10 / ink(&player))), "{early} pixels");
}

#[test]
fn a_wave_runs_in_rings_or_in_the_connectors_columns() {
    let mut game = flipmine::OperateConnector::new(1);
    game.load(flipmine::Layout::new(15, 15, [0]).unwrap());
    let mut player = Player::new(game, 800, 600);
    for (wave, far_above_waits) in [("rings", true), ("columns", false)] {
        player.prefer("wave", wave);
        player.connector().invoke_retry();
        player.settle();
        player.click(7, 7);
        player.wait(150);
        assert_eq!((player.colour(7, 14), player.colour(0, 7) == BACK), (BACK, far_above_waits));
    }
}

#[test]
fn the_wave_runs_outward_and_a_click_during_it_counts() {
    let mut player = on_board(LONG);
    player.click(0, 0);
    player.wait(250);
    player.shot("wave");
    assert!(player.colour(0, 1) != BACK && player.colour(0, 9) == BACK);
    player.click(0, 11);
    assert_eq!(player.picture(), "0000000002F3/0000000002FF");
}

#[test]
fn cards_that_wait_for_the_wave_are_not_repainted() {
    let mut player = Player::new(support::on_board(&format!("{0}./{0}*", ".".repeat(29))), 1024, 600);
    player.click(0, 0);
    player.wait(200);
    player.display.step(16);
    let right_edges = player.display.repainted.iter().map(|(corner, size)| corner.x + size.width as i32);
    assert!(right_edges.max().unwrap() < player.card(0, 9).x as i32, "{:?}", player.display.repainted);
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
    player.wait(300);
    assert_eq!(player.colour(0, 3), FACE);
}

#[test]
fn fast_animation_ends_sooner_and_off_shows_the_move_in_its_first_frame() {
    let mut player = on_board(LONG);
    for (speed, wait) in [("Fast", 400), ("Off", 0)] {
        player.choose(&["Menu", "Settings", speed, "Close"]);
        player.look();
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
    player.look();
    player.click(0, 3);
    assert_eq!(frames_in_five_seconds(&mut player), 0);
}

/// The frame in which each of 9x9 cards comes to rest.
fn landings(player: &mut Player, effect: AnimType) -> Vec<Vec<usize>> {
    let at_rest = player.square(4, 4);
    player.connector().set_anim_pinned(true);
    player.connector().set_anim_type(effect as i32);
    player.connector().invoke_reconstruction();
    let mut landings = vec![vec![0; 9]; 9];
    for frame in 1..=30 {
        player.wait(30);
        for (row, col) in (0..81).map(|card| (card / 9, card % 9)) {
            if player.square(row, col) != at_rest {
                landings[row][col] = frame;
            }
        }
    }
    landings
}

#[test]
fn the_four_deal_effects_differ_as_described() {
    let mut player = Player::new(flipmine::OperateConnector::new(1), 800, 420);
    let rises = |frames: &[usize]| frames.is_sorted() && frames[0] < frames[frames.len() - 1];
    let falls = |frames: &[usize]| rises(&frames.iter().rev().copied().collect::<Vec<_>>());
    let dips = |frames: &[usize]| falls(&frames[..5]) && rises(&frames[4..]);

    let frames = landings(&mut player, AnimType::LeftToRight);
    assert!(frames.iter().all(|row| rises(row)), "{frames:?}");
    let frames = landings(&mut player, AnimType::CentreToSides);
    assert!(frames.iter().all(|row| dips(row)), "{frames:?}");
    let frames = landings(&mut player, AnimType::CentreSpread);
    let middle_column: Vec<usize> = frames.iter().map(|row| row[4]).collect();
    assert!(dips(&frames[4]) && dips(&middle_column) && frames[0][0] > frames[0][4], "{frames:?}");
    let frames = landings(&mut player, AnimType::Random);
    assert!(frames.iter().filter(|row| rises(row) || dips(row)).count() < 3, "{frames:?}");
}
