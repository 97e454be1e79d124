//! When the markup asks for each sound. tests/desktop/sound.py records what the binary plays.

use std::cell::RefCell;
use std::rc::Rc;

use flipmine::controller::Launch;
use flipmine::window::markup::{Sound, Speaker};
use slint::ComponentHandle;
use slint::platform::Key;
use support::display::Display;

use crate::{Player, on_board};

type Heard = Rc<RefCell<Vec<(Sound, f32)>>>;

fn listen(player: &Player) -> Heard {
    let heard = Heard::default();
    let ear = heard.clone();
    player
        .app
        .window()
        .global::<Speaker>()
        .on_output(move |sound, volume| ear.borrow_mut().push((sound, volume)));
    heard
}

fn sounds(heard: &Heard) -> Vec<Sound> {
    heard.take().into_iter().map(|(sound, _)| sound).collect()
}

#[test]
fn each_kind_of_move_has_its_sound() {
    let mut player = on_board("*..*.........*.");
    let heard = listen(&player);
    player.click(0, 1);
    (0..3).for_each(|_| player.right_click(0, 0));
    player.click(0, 1);
    player.click(0, 8);
    player.click(0, 3);
    use Sound::*;
    assert_eq!(sounds(&heard), [Flip, Flag, Unflag, Flag, Chord, Wave, Loss]);
    player.key("u");
    player.click(0, 8);
    assert_eq!(sounds(&heard), []);
    player.click(0, 14);
    assert_eq!(sounds(&heard), [Flip, Win]);
}

#[test]
fn m_mutes_and_the_settings_set_the_volume() {
    let mut player = on_board("*.*.*.*.");
    let heard = listen(&player);
    player.key("m");
    player.click(0, 1);
    assert!(sounds(&heard).is_empty() && player.sees("Sound is off"));
    player.wait(2100);
    assert!(!player.sees("Sound is off"));
    player.key("m");
    player.choose(&["Menu", "Settings", "Soft", "Loud", "Close"]);
    player.look();
    player.click(0, 3);
    let volumes: Vec<f32> = heard.take().into_iter().map(|(_, volume)| volume).collect();
    assert!(volumes[1] < volumes[0] && volumes[2..] == [1.0, 1.0], "{volumes:?}");
}

#[test]
fn a_kiosk_is_silent_until_it_is_asked() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("settings.toml"), "muted = false").unwrap();
    let mut player = Player::opening(Display::new(), flipmine::OperateConnector::new(1), 800, 480);
    player.app.launch(Launch { kiosk: true, ..Launch::in_folder(folder.path()) }).unwrap();
    let heard = listen(&player);
    player.settle();
    player.click(4, 4);
    assert_eq!(sounds(&heard), []);
    player.choose(&["Menu", "Settings", "Medium"]);
    assert_eq!(sounds(&heard), [Sound::Flag]);
}

#[test]
fn the_other_games_have_sounds_too() {
    let mut player = on_board("*.");
    let heard = listen(&player);
    player.choose(&["Menu", "More", "2048"]);
    player.slide_to_the_end();
    let game = sounds(&heard);
    assert!(game.contains(&Sound::Slide) && game.contains(&Sound::Merge) && game.ends_with(&[Sound::Loss]));
    player.choose(&["Menu", "Snake"]);
    player.key(Key::UpArrow);
    player.wait(5000);
    assert!(sounds(&heard).ends_with(&[Sound::Loss]));
}
