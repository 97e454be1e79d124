use flipmine::AnimType;
use flipmine::window::markup::RefusedProperty;
use slint::Model;

use crate::{BACK, FACE, on_board};

#[test]
fn properties_set_on_either_side_are_seen_by_the_other() {
    let player = on_board("*..");
    let markup = player.connector();
    markup.set_plat_rows(4);
    markup.set_plat_cols(7);
    markup.set_bomb_count(5);
    markup.set_anim_type((markup.get_anim_type() + 1) % 4);
    let seen = player.app.with_connector(|c| {
        (c.plat_rows(), c.plat_cols(), c.bomb_count(), c.anim_type() as i32, c.anim_pinned())
    });
    assert_eq!(seen, (4, 7, 5, markup.get_anim_type(), true));

    player.app.with_connector(|connector| {
        connector.set_plat_rows(6);
        connector.set_plat_cols(3);
        connector.set_bomb_count(2);
        connector.set_anim_type(AnimType::CentreToSides);
    });
    assert_eq!(
        (markup.get_plat_rows(), markup.get_plat_cols(), markup.get_bomb_count(), markup.get_anim_type()),
        (6, 3, 2, 2)
    );
}

#[test]
fn reconstruction_deals_the_properties_or_keeps_the_game() {
    let mut player = on_board("*..");
    player.connector().set_plat_rows(4);
    player.connector().set_plat_cols(7);
    player.connector().set_bomb_count(20);
    player.connector().invoke_reconstruction();
    let refusal = player.connector().get_refusal();
    assert_eq!(
        (refusal.property, refusal.max, player.picture().as_str()),
        (RefusedProperty::Bombs, 19, "...")
    );

    player.connector().set_bomb_count(5);
    player.connector().invoke_reconstruction();
    player.settle();
    assert_eq!((player.table().get_cards().row_count(), player.colour(3, 6)), (28, BACK));
    assert!(player.sees("Bombs left: 5"));
}

#[test]
fn is_bomb_returns_the_value_and_hidden_cards_stay_hidden() {
    let player = on_board("*.*.");
    let markup = player.connector();
    assert_eq!([1, 1, 4, -1].map(|index| markup.invoke_is_bomb(index)), [2, -2, -2, -2]);
    assert_eq!(markup.get_map_bomb().iter().collect::<Vec<_>>(), [-2, 2, -2, -2]);
    assert_eq!(player.table().get_cards().iter().map(|card| card.value).collect::<Vec<_>>(), [0, 2, 0, 0]);
    assert_eq!([0, 3].map(|index| markup.invoke_is_bomb(index)), [-1, -2]);
}

#[test]
fn signals_are_what_turn_cards_and_open_dialogs() {
    let mut player = on_board("*.*.");
    player.connector().invoke_blank_clearing(3, 1, 200);
    player.connector().invoke_game_win();
    player.settle();
    assert!(player.colour(0, 3) == FACE && player.sees("You cleared it!"));

    player.connector().invoke_retry();
    player.connector().on_blank_clearing(|_, _, _| ());
    player.settle();
    player.click(0, 1);
    player.settle();
    assert_eq!((player.picture().as_str(), player.colour(0, 1)), (".2..", BACK));
}
