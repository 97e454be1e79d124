use flipmine::Deal;
use slint::platform::PointerEventButton::Left;
use slint::{LogicalPosition, Model};
use support::dealt;

use crate::{ACCENT, BACK, Player};

#[test]
fn only_cards_in_view_exist_and_panning_starts_no_flip() {
    let mut player = Player::new(dealt(2, 255, 255, 5000, Deal::Opening), 480, 272);
    assert!(player.table().get_cards().row_count() < 130);
    player.click(127, 127);
    player.wait(100);
    player.shot("large");
    // The wave is still running as the first pan takes its cards out of view.
    for (dx, dy) in [(900.0, 0.0), (-50.0, 70.0), (13.0, -300.0), (9999.0, 9999.0), (-99999.0, -99999.0)] {
        player.scroll(dx, dy);
        player.wait(0);
        let board = |player: &Player| {
            player.display.pixels.chunks(480).map(|line| line[..400].to_vec()).collect::<Vec<_>>()
        };
        let first_frame = board(&player);
        player.wait(130);
        assert!(first_frame == board(&player), "cards moved after a pan of {dx}, {dy}");
        let cards = player.game(|game| game.cards().to_vec());
        for card in player.table().get_cards().iter() {
            assert_eq!(
                card.face_up.then_some(card.value as i8),
                cards[(card.row * 255 + card.col) as usize].value
            );
        }
    }
    assert!(player.sees("Row 255, column 255"));
}

#[test]
fn the_bars_show_where_the_view_is_and_can_be_dragged() {
    let mut player = Player::new(dealt(2, 100, 100, 900, Deal::Opening), 480, 272);
    let thumb =
        |player: &Player| (0..380).find(|&x| player.display.pixel(x as f32, 264.0) == ACCENT).unwrap();
    let (middle, top) = (thumb(&player), player.card(0, 0).y);
    player.press(LogicalPosition::new(middle as f32 + 9.0, 264.0), Left);
    player.release(LogicalPosition::new(-50.0, 200.0), Left);
    player.wait(0);
    assert!(thumb(&player) < 10 && (150..200).contains(&middle));
    assert_eq!(player.card(0, 0), LogicalPosition::new(4.0 + player.pitch() / 2.0, top));
    assert!(!player.picture().contains('0'));
}

#[test]
fn zooming_out_ends_in_an_overview_that_a_click_zooms_into() {
    let mut player = Player::new(dealt(2, 255, 255, 9000, Deal::Opening), 1024, 600);
    player.click(127, 127);
    let (pitch, position) = (player.pitch(), player.picture());
    (0..4).for_each(|_| player.key("-"));
    player.settle();
    player.shot("overview");
    let (first, last) = (player.card(0, 0), player.card(254, 254));
    assert!(first.x > 0.0 && first.y > 0.0 && last.x < 1024.0 && last.y < 600.0);
    assert!(player.colour(3, 3) == BACK && player.colour(127, 127) != BACK);
    assert!(player.sees("Choose a place to zoom in"));
    let place = player.card(200, 30);
    for _ in 0..2 {
        player.click_at(place, Left);
        player.wait(150);
    }
    player.settle();
    assert!(player.sees("Row 201, column 31") && player.pitch() == pitch && player.picture() == position);
    (0..4).for_each(|_| player.key("-"));
    player.key("n");
    assert!(player.sees("Row 128, column 128"), "a new game stays in the overview");
}

#[test]
fn the_overview_frames_the_part_that_was_in_view() {
    let mut player = Player::new(dealt(2, 255, 255, 9000, Deal::Opening), 1024, 600);
    (0..2).for_each(|_| player.key("-"));
    player.scroll(-1500.0, 900.0);
    player.settle();
    let view = player.table().get_range();
    player.key("-");
    player.settle();
    player.shot("overview-frame");
    let cards = (0..255 * 255).map(|card| (card / 255, card % 255));
    let frame: Vec<_> = cards.filter(|&(row, col)| player.colour(row, col) == ACCENT).collect();
    let ((top, left), (bottom, right)) = (frame[0], frame[frame.len() - 1]);
    // The view counts cards that show only in part, and the overview's message takes some of its height.
    let drawn = [top, left, bottom + 1, right + 1];
    let seen = [view.row, view.col, view.row + view.rows, view.col + view.cols];
    assert!(view.row < 100 && view.col > 150, "the view did not move: {view:?}");
    assert!(
        drawn.iter().zip(seen).all(|(edge, seen)| edge.abs_diff(seen as usize) <= 3),
        "{drawn:?}, {seen:?}"
    );
}

#[test]
fn a_board_that_fits_zooms_out_too() {
    let mut player = crate::on_board("*../...");
    let pitch = player.pitch();
    player.key("-");
    assert!(player.pitch() < pitch);
    player.key("+");
    assert_eq!(player.pitch(), pitch);
}
