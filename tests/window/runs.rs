//! Whole runs of the program, from its launch to its end.

use std::path::Path;

use flipmine::OperateConnector;
use flipmine::controller::Launch;
use support::display::Display;

use crate::Player;

/// One run of the program, on a thread of its own as Slint asks. What it holds is written when it ends.
pub fn run<T: Send>(
    folder: &Path,
    flags: impl FnOnce(&mut Launch) + Send,
    play: impl FnOnce(&mut Player) -> T + Send,
) -> T {
    let whole_run = || {
        let mut launch = Launch::in_folder(folder);
        launch.program = Some(env!("CARGO_BIN_EXE_flipmine").into());
        flags(&mut launch);
        let mut player = Player::opening(Display::new(), OperateConnector::new(1), 900, 700);
        player.app.launch(launch).unwrap();
        player.settle();
        play(&mut player)
    };
    std::thread::scope(|scope| scope.spawn(whole_run).join().unwrap())
}

pub fn plain_run<T: Send>(folder: &Path, play: impl FnOnce(&mut Player) -> T + Send) -> T {
    run(folder, |_| (), play)
}

pub fn load(player: &mut Player, board: &str) {
    player.load(board);
    player.settle();
}

/// The same on a 480x272 panel.
pub fn run_on_panel(launch: Launch, play: impl FnOnce(&mut Player) + Send) {
    std::thread::scope(|scope| _ = scope.spawn(|| play(&mut Player::launched(launch, 480, 272))));
}
