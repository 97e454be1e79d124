use flipmine::Deal;
use slint::Model;

use crate::Player;
use crate::support::dealt;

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
        let cards = player.app.with_connector(|game| game.cards().to_vec());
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
fn a_sign_shows_where_the_view_is() {
    let mut player = Player::new(dealt(2, 100, 100, 900, Deal::Opening), 480, 272);
    let thumb =
        |player: &Player| (0..400).find(|&x| player.display.pixel(x as f32, 270.0) == 0xffc145).unwrap();
    let middle = thumb(&player);
    player.scroll(9999.0, 0.0);
    player.wait(0);
    assert!(thumb(&player) < 10 && (150..200).contains(&middle));
}
