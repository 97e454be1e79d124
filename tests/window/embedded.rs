use flipmine::OperateConnector;
use flipmine::controller::Launch;
use flipmine::window::markup::Screen;
use slint::ComponentHandle;
use slint::platform::{Key, WindowEvent};
use support::display::Display;

use crate::Player;

fn started(folder: &tempfile::TempDir, on_device: bool, kiosk: bool) -> Player {
    let mut player = Player::opening(Display::new(), OperateConnector::new(1), 800, 480);
    let launch = Launch::in_folder(folder.path());
    player.app.launch(Launch { on_device, kiosk, ..launch }).unwrap();
    player.settle();
    player
}

#[test]
fn a_device_begins_on_fit_screen_keeps_it_and_can_quit() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = started(&folder, true, false);
    assert!(player.sees("Fit screen") && player.pitch() >= 44.0);
    player.choose(&["Menu", "Settings", "Daylight", "Close", "Menu"]);
    assert!(player.sees("Quit") && !player.sees("Window"));
    player.settle();
    let settings = std::fs::read_to_string(folder.path().join("settings.toml")).unwrap();
    assert!(settings.contains("level = \"fit-screen\""), "{settings}");
}

#[test]
fn a_kiosk_has_no_way_out_and_none_to_files() {
    for on_device in [false, true] {
        let check = move || {
            let folder = tempfile::tempdir().unwrap();
            let mut player = started(&folder, on_device, true);
            let board = player.picture();
            *player.display.clipboard.borrow_mut() = "*..*.".into();
            player.key(Key::F11);
            player.send(WindowEvent::CloseRequested);
            player.send(WindowEvent::KeyPressed { text: Key::Control.into() });
            player.key("v");
            player.send(WindowEvent::KeyReleased { text: Key::Control.into() });
            player.choose(&["Menu"]);
            assert!(
                player.app.window().global::<Screen>().get_full()
                    && player.app.window().window().is_visible()
            );
            assert!(player.picture() == board && !player.sees("Quit") && !player.sees("Window"));
            player.choose(&["More"]);
            assert!(player.sees("Snake") && !player.sees("Open and share"));
        };
        std::thread::spawn(check).join().unwrap();
    }
}
