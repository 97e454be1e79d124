use std::fs;

use flipmine::window::markup::GameState;
use flipmine::{OperateConnector, Status};
use formats::rawvf;
use formats::replay::Outcome;
use slint::Model;
use slint::platform::{Key, PointerEventButton};

use crate::runs::{load, plain_run};
use crate::{BACK, FACE, Player, on_board};

const GAME: &str = "tests/fixtures/files/game.rawvf";

pub fn open(player: &mut Player, path: impl Into<std::path::PathBuf>) {
    player.app.act(|controller| controller.sharing.open_file(path.into()));
    player.finish_work();
}

/// What the table shows, which during a replay is not the player's own game.
pub fn shown(player: &Player) -> String {
    let symbol = |value| if value == -2 { '.' } else { formats::text_board::symbol(value as i8) };
    player.connector().get_map_bomb().iter().map(symbol).collect()
}

/// One move a second, of which the third is a needless guess and the fourth loses.
fn lost_game() -> Player {
    let mut player = on_board(".*..*.*.");
    for col in [0, 2, 5, 6] {
        player.click(0, col);
        player.wait(1000);
    }
    player.settle();
    player
}

#[test]
fn a_finished_game_plays_pauses_steps_scrubs_and_speeds_up() {
    let mut player = lost_game();
    player.choose(&["Review", "Play"]);
    player.wait(1500);
    assert_eq!((shown(&player).as_str(), player.colour(0, 2)), ("1.1.....", FACE));
    player.choose(&["Pause"]);
    player.wait(5000);
    player.click(0, 3);
    assert_eq!(shown(&player), "1.1.....");
    player.choose(&["More", "Next move"]);
    assert_eq!(shown(&player), "1.1..2..");
    player.holding(Key::Shift, |player| player.keys(&[Key::LeftArrow, Key::LeftArrow]));
    assert_eq!((shown(&player).as_str(), player.colour(0, 2)), ("1.......", BACK));
    let line = player
        .elements()
        .into_iter()
        .find(|element| element.role == i_slint_core::items::AccessibleRole::Slider)
        .unwrap();
    player.click_at(line.centre(), PointerEventButton::Left);
    assert_eq!(shown(&player), "1.1.....");
    player.choose(&["More", "4×", "Close", "Play"]);
    player.wait(400);
    assert_eq!((player.connector().get_state(), player.viewer().get_playing()), (GameState::Lost, false));
    player.settle();
    assert!(!player.sees("That was a bomb") && !player.display.step(100));
    player.choose(&["Close the review"]);
    player.settle();
    assert!(player.sees("That was a bomb") && player.sees("The numbers said so."));
}

#[test]
fn the_pointer_and_needless_guesses_are_shown() {
    let mut player = lost_game();
    player.choose(&["Review"]);
    player.viewer().invoke_seek(1.5);
    player.settle();
    let ringed = |player: &Player| player.display.pixels.contains(&slint::Rgb8Pixel::new(0xc9, 0x30, 0x2f));
    assert!(!ringed(&player));
    player.key(Key::End);
    player.settle();
    let tip = player.card(0, 6);
    assert!(
        player.count(0, 5, 0xc9302f) > 20 && player.display.pixel(tip.x + 10.0, tip.y + 18.0) == 0xffffff
    );
}

#[test]
fn play_from_here_goes_on_assisted_and_the_game_that_waited_can_be_brought_back() {
    let folder = tempfile::tempdir().unwrap();
    plain_run(folder.path(), |player| {
        load(player, "*..*.");
        player.click(0, 1);
        open(player, GAME);
        player.choose(&["Play"]);
        assert!(player.sees("Row 1, column 2: face down") && player.sees("Row 2, column 1"));
        player.connector().invoke_undo();
        player.connector().invoke_retry();
        player.wait(5000);
        assert_eq!(player.connector().get_state(), GameState::Lost);
    });
    assert!(!folder.path().join("records.jsonl").exists());
    plain_run(folder.path(), |player| {
        assert!(player.picture() == ".1..." && player.sees("Time: 0:00"), "watching changed the saved game");
        open(player, GAME);
        player.viewer().invoke_seek(2.1);
        player.wait(0);
        assert!(player.table().get_cards().iter().any(|card| card.pressed));
        player.choose(&["More", "Play from here"]);
        assert!(player.sees("last game is kept") && player.colour(3, 4) == BACK);
        player.wait(6000);
        assert!(!player.sees("last game is kept"));
        player.click(0, 0);
        assert!(player.picture().starts_with("1F100") && player.connector().get_assisted());
        assert_eq!(player.connector().get_plat_rows(), 1, "the replay's size became the next deal's");
        player.key("b");
        assert_eq!(player.picture(), ".1...");
    });
}

#[test]
fn a_resumed_game_of_taps_and_keys_is_kept_watched_from_the_records_and_exported() {
    let folder = tempfile::tempdir().unwrap();
    plain_run(folder.path(), |player| {
        load(player, "*..*.");
        player.tap(0, 1);
        player.wait(2000);
        player.hold(player.card(0, 0), 500);
        player.app.act(|controller| controller.save_now());
    });
    let exported = folder.path().join("out.rawvf");
    plain_run(folder.path(), |player| {
        player.choose(&["Resume"]);
        player.wait(1000);
        player.tap(0, 1);
        player.keys(&[Key::End, Key::Space]);
        player.settle();
        player.app.act(|controller| controller.sharing.save_file(exported.clone(), &controller.mines));
        player.finish_work();
        assert!(player.sees("Saved out.rawvf"));
        let outcome = Outcome::of(&rawvf::read(&fs::read(&exported).unwrap()).unwrap());
        let elapsed = player.game(|game| game.elapsed());
        assert_eq!((outcome.status, outcome.elapsed, outcome.moves.len()), (Status::Won, elapsed, 4));
        assert!((2000..2600).contains(&outcome.moves[1].milliseconds));
    });
    plain_run(folder.path(), |player| {
        player.choose(&["Menu", "Statistics", "5×1 · 2 · Classic"]);
        let row = player.elements().into_iter().find(|element| element.label.starts_with("1: 3.")).unwrap();
        player.choose(&[&row.label]);
        player.wait(4000);
        assert_eq!((shown(player).as_str(), player.connector().get_state()), (".11.1", GameState::Won));
    });
}

#[test]
fn a_code_carries_the_board_and_its_first_card() {
    let mut player = Player::new(OperateConnector::new(3), 800, 520);
    player.click(2, 6);
    let first = player.picture();
    player.send(slint::platform::WindowEvent::KeyPressed { text: Key::Control.into() });
    player.key("c");
    player.send(slint::platform::WindowEvent::KeyReleased { text: Key::Control.into() });
    assert!(player.sees("makes it assisted") && !player.connector().get_assisted());
    player.choose(&["Copy the code"]);
    assert!(player.sees("code is copied") && player.connector().get_assisted());
    assert!(player.display.clipboard.borrow().len() <= 24);
    player.choose(&["New", "Menu", "More", "Open and share", "Paste"]);
    assert!(player.sees("Row 3, column 7: face down, start here"));
    player.look();
    player.click(2, 6);
    let cut_short = player.display.clipboard.borrow()[..12].to_owned();
    for (text, message) in
        [(cut_short, "not a whole board code"), ("2024".into(), "no board"), ("hello".into(), "no board")]
    {
        player.display.clipboard.replace(text);
        player.choose(&["Menu", "More", "Open and share", "Paste"]);
        assert!(player.sees(message) && player.picture() == first);
    }
}

#[test]
fn a_bad_file_is_explained_and_the_game_is_kept() {
    let (folder, mut player) = (tempfile::tempdir().unwrap(), on_board("*..*."));
    player.click(0, 1);
    for (name, content, message) in [
        ("a.txt", &b"*..\n*."[..], "Cannot open a.txt. Line 2: This row has 2 cards, not 3."),
        ("a.mbf", &[2, 2, 0, 1, 2, 0], "Cannot open a.mbf. Offset 4: This bomb is off the board."),
        ("a.evf", b"", "Cannot open a.evf. Offset 0: The file ends too soon."),
        ("a.mvf", b"", "The .mvf format is not read."),
        ("a.mine", b"2x1x1\nH*", "H for face down"),
    ] {
        fs::write(folder.path().join(name), content).unwrap();
        open(&mut player, folder.path().join(name));
        assert!(player.sees(message) && player.picture() == ".1...", "{name}");
    }
    player.app.act(|controller| controller.sharing.save_file(folder.path().join("b.MBF"), &controller.mines));
    player.finish_work();
    open(&mut player, folder.path().join("b.MBF"));
    assert!(player.picture() == "....." && !player.sees("Saved"));
    player
        .app
        .act(|controller| controller.sharing.save_file(folder.path().join("none/b.txt"), &controller.mines));
    player.finish_work();
    assert!(player.sees("Cannot save b.txt. There is no such file or folder."));
}

#[test]
fn a_best_time_that_format_version_1_kept_can_be_watched() {
    plain_run(support::storage::version_1_folder().path(), |player| {
        player.choose(&["Menu", "Statistics", "Beginner · No guess", "1: 15.02 s"]);
        player.key(Key::End);
        assert!(player.connector().get_state() == GameState::Won && player.sees("15.0 / 15.0 s"));
    });
}

#[test]
fn a_real_players_replay_shows_their_name_and_plays_to_its_win() {
    let mut player = on_board("*..*.");
    open(&mut player, "tests/fixtures/files/game-2.rmv");
    player.wait(5000);
    player.settle();
    player.shot("replay-with-name");
    assert!(player.sees("Zoë") && player.connector().get_state() == GameState::Won);
}

#[test]
fn a_replay_follows_the_real_pointer_between_clicks() {
    let mut player = on_board("*..*.*../......../........");
    player.click(0, 1);
    player.wait(1000);
    player.send(slint::platform::WindowEvent::PointerMoved { position: player.card(2, 7) });
    player.wait(1000);
    player.click(0, 0);
    player.viewer().invoke_review_this_game();
    player.viewer().invoke_seek(1.3);
    let pointer = player.viewer().get_pointer();
    assert_eq!((pointer.x.floor(), pointer.y.floor()), (7.0, 2.0));
}

#[test]
fn a_pasted_position_shows_odds_and_a_hint_and_is_copied_back() {
    const POSITION: &str = "5x3x3\nF11HH\n111HH\n001HH\n";
    let mut player = Player::new(OperateConnector::new(3), 800, 520);
    player.click(2, 6);
    let own = player.picture();
    for (width, height) in [(800, 520), (480, 272)] {
        player.display.resize(width, height);
        player.settle();
        player.display.clipboard.replace(POSITION.into());
        player.choose(&["Menu", "More", "Open and share", "Paste"]);
        player.finish_work();
        player.settle();
        player.shot(&format!("position-{width}"));
        assert!(
            player.sees("Choose a card to set its number")
                && player.table().get_cards().iter().any(|card| card.risk == 100)
        );
        player.choose(&["Hint"]);
        player.finish_work();
        player.settle();
        player.shot(&format!("position-hint-{width}"));
        assert!(player.sees("Safe") && !player.sees("Choose a card"));
        let risks = Vec::from_iter(player.table().get_cards().iter().map(|card| card.risk));
        assert_eq!([risks[8], risks[9]], [100, 33]);
        player.display.clipboard.take();
        player.choose(&["Dismiss", "Menu", "More", "Open and share"]);
        player.shot(&format!("share-{width}"));
        player.choose(&["Copy the position", "Dismiss", "Dismiss", "Resume"]);
        assert_eq!(*player.display.clipboard.borrow(), POSITION);
        assert!(player.picture() == own && shown(&player).len() == 81 && !player.connector().get_assisted());
    }
}

#[test]
fn on_a_wide_screen_the_board_stays_where_it_is_for_a_replay() {
    let mut player = lost_game();
    let place = |player: &Player| (player.card(0, 0), player.pitch());
    let before = place(&player);
    player.choose(&["Review"]);
    player.settle();
    assert_eq!(place(&player), before);
}

#[test]
fn the_menu_offers_no_move_over_a_replay() {
    let mut player = lost_game();
    player.choose(&["Review"]);
    player.wait(1500);
    player.key(Key::Menu);
    player.choose(&["This game"]);
    for entry in ["Same board", "Undo", "Pause"] {
        player.choose(&[entry]);
        assert!(player.sees("Zoom in"), "{entry} closed the menu");
    }
}
