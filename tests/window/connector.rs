use std::cell::RefCell;
use std::rc::Rc;

use flipmine::AnimType;
use flipmine::controller::{Launch, Properties};
use flipmine::window::markup::RefusedProperty;
use slint::Model;
use slint::platform::{Key, PointerEventButton};

use crate::{BACK, Player, on_board};

#[test]
fn properties_set_on_either_side_are_seen_by_the_other() {
    let mut player = on_board("*..");
    let markup = player.connector();
    markup.set_plat_rows(4);
    markup.set_plat_cols(7);
    markup.set_bomb_count(5);
    markup.set_anim_type((markup.get_anim_type() + 1) % 4);
    let effect = markup.get_anim_type();
    player.wait(0);
    let seen = player
        .game(|c| (c.plat_rows(), c.plat_cols(), c.bomb_count(), c.anim_type() as i32, c.anim_pinned()));
    assert_eq!(seen, (4, 7, 5, effect, true));

    player.app.act(|controller| {
        let play = &mut controller.mines.games.play;
        play.set_properties(Properties {
            rows: 6,
            cols: 3,
            bombs: 2,
            anim_type: AnimType::CentreToSides,
            ..play.properties()
        });
    });
    let markup = player.connector();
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
fn the_connectors_signals_open_the_dialogs() {
    let mut player = on_board("*.*.");
    player.connector().invoke_game_win();
    player.settle();
    assert!(player.sees("You cleared it!"));
}

/// Puts a counter in place of the backend behind each of the connector's calls.
fn count_calls(player: &Player) -> Rc<RefCell<Vec<String>>> {
    let (calls, connector) = (Rc::<RefCell<Vec<String>>>::default(), player.connector());
    let counter = |name: &'static str| {
        let calls = calls.clone();
        move |index: i32| {
            calls.borrow_mut().push(if index < 0 { name.into() } else { format!("{name} {index}") })
        }
    };
    let plain = |name| {
        let count = counter(name);
        move || count(-1)
    };
    let (turn, daily) = (counter("is-bomb"), counter("deal-daily"));
    connector.on_is_bomb(move |index| (turn(index), -2).1);
    connector.on_chord(counter("chord"));
    connector.on_cycle_mark(counter("cycle-mark"));
    connector.on_flag_around(counter("flag-around"));
    connector.on_follow_hint(plain("follow-hint"));
    connector.on_undo(plain("undo"));
    connector.on_reconstruction(plain("reconstruction"));
    connector.on_retry(plain("retry"));
    connector.on_deal_guide(plain("deal-guide"));
    connector.on_deal_daily(move |_, _, _, level| daily(level));
    calls
}

/// With the connector cut off, each input makes its one call, and the game stays as it was: there is no other way in.
#[test]
fn every_move_and_every_new_game_goes_through_the_connector() {
    let folder = tempfile::tempdir().unwrap();
    let mut player =
        Player::launched(Launch { on_device: true, ..Launch::in_folder(folder.path()) }, 1024, 600);
    player.load("*..*..*.");
    player.connector().invoke_is_bomb(1);
    player.connector().invoke_cycle_mark(0);
    player.settle();
    let calls = count_calls(&player);
    type Input = fn(&mut Player);
    let inputs: [(Input, &str); 20] = [
        (|player| player.click(0, 4), "is-bomb 4"),
        (|player| player.click(0, 1), "chord 1"),
        (|player| player.click_at(player.card(0, 1), PointerEventButton::Middle), "chord 1"),
        (|player| player.right_click(0, 3), "cycle-mark 3"),
        (|player| player.holding(Key::Control, |player| player.click(0, 6)), "cycle-mark 6"),
        (|player| player.hold(player.card(0, 3), 600), "cycle-mark 3"),
        (|player| player.tap(0, 4), "is-bomb 4"),
        (|player| player.keys(&[Key::RightArrow, Key::Space]), "is-bomb 5"),
        (|player| player.key("f"), "cycle-mark 5"),
        (|player| player.key("c"), "chord 5"),
        // On a device, Return is a remote's OK.
        (|player| player.key(Key::Return), "is-bomb 5"),
        (|player| player.choose(&["Hint", "Turn it"]), "follow-hint"),
        (|player| player.key("h"), "follow-hint"),
        (|player| player.key("u"), "undo"),
        (|player| player.key("r"), "retry"),
        (|player| player.key("n"), "reconstruction"),
        (|player| player.choose(&["New"]), "reconstruction"),
        (|player| (player.key("l"), player.choose(&["Expert"])).1, "reconstruction"),
        (|player| player.choose(&["Menu", "Daily board", "Expert"]), "deal-daily 2"),
        (|player| player.choose(&["Menu", "Learn", "Guided game"]), "deal-guide"),
    ];
    for (input, call) in inputs {
        input(&mut player);
        player.settle();
        assert_eq!((calls.take(), player.picture().as_str()), (vec![call.to_owned()], "F1......"));
    }
}

#[test]
fn the_backends_globals_import_nothing_from_the_screens() {
    for file in
        std::fs::read_dir("ui/backend").unwrap().flatten().filter(|file| file.file_name() != "exports.slint")
    {
        // `Look` is only a struct, which the backend fills from theme folders.
        let markup = std::fs::read_to_string(file.path()).unwrap().replace("../theme/look.slint", "");
        assert!(!markup.contains("from \"../"), "{file:?}");
    }
}
