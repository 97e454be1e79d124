//! The board's picture, which the backend lays out from what the markup's `FlipBook` describes.

use flipmine::window::markup::{CardData, CardMark, FlipBook, GameState, Layer, Pose};
use flipmine::{Deal, OperateConnector};
use slint::{ComponentHandle, Model, ModelRc, Rgba8Pixel, SharedPixelBuffer};

use crate::{BACK, Player, on_board};

fn book(player: &Player) -> FlipBook<'_> {
    player.app.window().global()
}

/// What the markup says that a card at rest shows.
pub fn layers_of(player: &Player, card: &CardData, size: f32) -> Vec<Layer> {
    let side = book(player).invoke_side(card.clone(), card.face_up, false, 0.0, size);
    side.layers.iter().filter(|layer| layer.width > 0.0).collect()
}

fn drawn_afresh(
    player: &Player,
    layers: &[Layer],
    size: f32,
    pose: Pose,
) -> Option<SharedPixelBuffer<Rgba8Pixel>> {
    book(player)
        .invoke_page(ModelRc::from(layers), size, pose, book(player).get_lighting())
        .picture
        .to_rgba8()
}

/// The size at which every card on the board's picture is what the markup describes, drawn with no cache. It panics if
/// there is none.
pub fn card_size(player: &Player) -> f32 {
    let (book, pitch) = (book(player), player.pitch() as usize);
    let patches = (0..).zip(book.get_patches().iter().collect::<Vec<_>>());
    let patches = Vec::from_iter(patches.filter_map(|(slot, patch)| {
        Some((patch.x as i64, patch.y as i64, book.invoke_patch_picture(slot, patch.revision).to_rgba8()?))
    }));
    let pixel_at = |x: i64, y: i64| {
        patches.iter().find_map(|(left, top, pixels)| {
            let (x, y, width) = (x - left, y - top, i64::from(pixels.width()));
            let is_inside = (0..width).contains(&x) && (0..i64::from(pixels.height())).contains(&y);
            is_inside.then(|| pixels.as_slice()[(y * width + x) as usize])
        })
    };
    let is_shown = |card: &CardData, size: usize, gilded| {
        let side = book.invoke_side(card.clone(), card.face_up, gilded, 0.0, size as f32);
        let layers: Vec<_> = side.layers.iter().collect();
        let wanted = drawn_afresh(player, &layers, size as f32, Pose::default()).unwrap();
        let [left, top] = [card.col, card.row].map(|place| place as usize * pitch + (pitch - size) / 2);
        // The part of a card that is out of view is on no patch.
        wanted.as_slice().iter().enumerate().filter(|(_, pixel)| pixel.a == 255).all(|(place, pixel)| {
            pixel_at((left + place % size) as i64, (top + place / size) as i64)
                .is_none_or(|shown| shown == *pixel)
        })
    };
    let cards = player.table().get_cards();
    let is_won = player.connector().get_state() == GameState::Won;
    let fits = |&size: &usize| {
        cards.iter().all(|card| is_shown(&card, size, false) || is_won && is_shown(&card, size, true))
    };
    assert!(!patches.is_empty(), "the board has no picture");
    (pitch / 2..=pitch).rev().find(fits).expect("a card on the board is not as the markup describes it")
        as f32
}

fn table_colour(player: &Player) -> u32 {
    book(player).get_seams().table.as_argb_encoded() & 0xff_ffff
}

#[test]
fn a_lifted_card_reaches_over_the_cards_above_and_below_and_darkens_the_lower() {
    let mut player = on_board("*../.../..*");
    let at_rest = [(0, 1), (1, 0), (1, 2), (2, 1)].map(|(row, col)| (row, col, player.square(row, col)));
    let (mut changed, mut shaded) = ([false; 4], false);
    player.click(1, 1);
    for _ in 0..20 {
        player.wait(10);
        for (side, (row, col, square)) in at_rest.iter().enumerate() {
            changed[side] |= player.square(*row, *col) != *square;
        }
        let (now, before) = (player.square(2, 1).concat(), at_rest[3].2.concat());
        let is_darker = |(now, before): (&u32, &u32)| *before == BACK && (0x80..0xd0).contains(&(now & 0xff));
        shaded |= now.iter().zip(&before).filter(|&pair| is_darker(pair)).count() > 100;
    }
    assert!(changed[0] && changed[3] && shaded, "{changed:?} {shaded}");
    player.settle();
    assert!(at_rest.iter().all(|(row, col, square)| player.square(*row, *col) == *square));
}

#[test]
fn a_card_of_the_top_row_hops_above_the_board() {
    let mut player = Player::new(support::on_board("*./.."), 400, 800);
    let (centre, pitch) = (player.card(0, 0), player.pitch());
    let above = |player: &Player| player.display.pixel(centre.x, centre.y - pitch * 0.6);
    assert_eq!(above(&player), table_colour(&player));
    [(0, 1), (1, 1), (1, 0)].into_iter().for_each(|(row, col)| player.click(row, col));
    let hopped = (0..150).any(|_| {
        player.wait(10);
        above(&player) != table_colour(&player)
    });
    assert!(hopped);
}

#[test]
fn a_cards_picture_spins_with_it() {
    let player = on_board("*.");
    let flagged = CardData { mark: CardMark::Flag, risk: -1, ..Default::default() };
    let layers = layers_of(&player, &flagged, 60.0);
    let middle = |spin| {
        let pose = Pose { spin, ..Default::default() };
        let page =
            book(&player).invoke_page(ModelRc::from(&layers[..]), 60.0, pose, book(&player).get_lighting());
        let pixels = page.picture.to_rgba8().unwrap();
        let rows = pixels.as_slice().chunks(pixels.width() as usize).skip((10.0 - page.y) as usize).take(40);
        Vec::from_iter(
            rows.flat_map(|row| row[(10.0 - page.x) as usize..][..40].iter().map(|pixel| pixel.r > 0x90)),
        )
    };
    let (upright, upside_down) = (middle(0.0), middle(180.0));
    let differences = |other: Vec<bool>| upright.iter().zip(other).filter(|(a, b)| *a != b).count();
    assert!(differences(upside_down.iter().rev().copied().collect()) < 10);
    assert!(differences(upside_down) > 100);
}

#[test]
fn a_pose_past_all_reason_draws_a_bounded_picture_or_none() {
    let player = on_board("*.");
    let layers = layers_of(&player, &player.table().get_cards().row_data(0).unwrap(), 40.0);
    for wild in [f32::INFINITY, f32::NEG_INFINITY, f32::NAN, 1e30, -1e30] {
        let rest = Pose::default;
        for pose in [
            Pose { grow: wild, ..rest() },
            Pose { angle: wild, tilt: wild, ..rest() },
            Pose { spin: wild, ..rest() },
            Pose { lift: wild, shade: wild, ..rest() },
        ] {
            let pixels =
                drawn_afresh(&player, &layers, 40.0, pose).map_or(0, |pixels| pixels.as_slice().len());
            assert!(pixels < 1000 * 1000, "{pixels} pixels for {wild}");
        }
    }
}

#[test]
fn a_quick_restart_shows_every_card_in_its_first_frame_and_a_later_one_is_dealt() {
    let mut player = Player::new(OperateConnector::new(1), 800, 480);
    let is_whole = |player: &Player| (0..81).all(|card| player.colour(card / 9, card % 9) == BACK);
    player.key("n");
    player.settle();
    for _ in 0..3 {
        player.click(4, 4);
        player.finish_work();
        player.wait(150);
        player.key("n");
        for _ in 0..10 {
            player.wait(16);
            assert!(is_whole(&player));
        }
    }
    player.wait(30_000);
    player.key("n");
    player.wait(16);
    assert!(!is_whole(&player));
}

#[test]
fn the_risk_that_most_cards_share_is_given_once() {
    let mut player = Player::new(support::dealt(3, 16, 30, 99, Deal::Opening), 1024, 600);
    player.click(8, 15);
    player.finish_work();
    player.choose(&["Odds"]);
    player.settle();
    let size = card_size(&player);
    let face_down = Vec::from_iter(player.table().get_cards().iter().filter(|card| !card.face_up));
    let has_figure =
        |card: &&CardData| layers_of(&player, card, size).iter().any(|layer| layer.picture.size().width > 0);
    let (with, without): (Vec<_>, Vec<_>) = face_down.iter().partition(has_figure);
    let common = without[0].risk;
    assert!(without.len() > 300 && without.iter().all(|card| card.risk == common));
    assert!(!with.is_empty() && with.iter().all(|card| card.risk != common));
    assert!(player.sees(&format!("Cards with no figure: {common}%")));
}
