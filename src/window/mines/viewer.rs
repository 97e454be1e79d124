//! The markup's `Viewer`: the replay on the table.

use std::time::Duration;

use slint::{ComponentHandle, LogicalPosition};

use crate::controller::{Controller, View, Watching};
use crate::window::Link;
use crate::window::convert::{list, row_and_col, seconds};
use crate::window::markup::{AppWindow, Guess, Viewer};

/// Each guess is an element on the screen.
const MOST_GUESSES: usize = 200;

pub fn bind(window: &AppWindow, link: &Link) {
    let viewer = window.global::<Viewer>();
    viewer.on_watch_this_game(link.action(|controller| controller.mines.watch_this_game()));
    viewer.on_set_playing(link.handler(|controller, playing| match playing {
        true => controller.mines.play_replay(),
        false => controller.mines.view.control_replay(Watching::pause),
    }));
    viewer.on_set_speed(link.handler(|controller, speed| controller.mines.view.set_replay_speed(speed)));
    viewer.on_seek(link.handler(|controller, seconds| {
        let time = Duration::try_from_secs_f32(seconds).unwrap_or_default();
        controller.mines.view.control_replay(|watching| watching.seek(time));
    }));
    viewer.on_step(link.handler(|controller, moves: i32| {
        controller.mines.view.control_replay(|watching| watching.step(moves as isize));
    }));
    viewer.on_take_over(link.action(|controller| controller.mines.take_over()));
    viewer.on_close(link.action(|controller| controller.mines.stop_watching()));
}

pub fn show(window: &AppWindow, view: &View) {
    let viewer = window.global::<Viewer>();
    viewer.set_watching(view.watching().is_some());
    viewer.set_shows_position(view.shows_position());
    viewer.set_playing(view.watching().is_some_and(Watching::is_playing));
    viewer.set_speed(view.replay_speed());
    let Some(watching) = view.watching() else { return };
    let (x, y) = watching.pointer();
    viewer.set_pointer(LogicalPosition::new(x, y));
    viewer.set_seconds(watching.position().as_secs_f32());
    viewer.set_moves(watching.moves_made() as i32);
}

pub fn show_details(window: &AppWindow, controller: &Controller) {
    let (viewer, Some(watching)) = (window.global::<Viewer>(), controller.mines.view.watching()) else {
        return;
    };
    let language = controller.settings.preferences().language.in_use();
    viewer.set_player(watching.replay().notes.player(language.folder()).unwrap_or_default().into());
    viewer.set_length(watching.length().as_secs_f32());
    viewer.set_lead_in(seconds(watching.outcome().lead_in().into()));
    let guesses = watching.guesses();
    viewer.set_guesses_cut_short(guesses.stopped_at.is_some() || guesses.found.len() > MOST_GUESSES);
    viewer.set_guesses(list(guesses.found.iter().take(MOST_GUESSES).map(|guess| {
        let (row, col) = row_and_col(watching.replay().layout.grid(), guess.play.index());
        let number = watching.outcome().moves_within(guess.inputs) as i32;
        Guess { row, col, seconds: seconds(guess.milliseconds.into()), r#move: number }
    })));
}
