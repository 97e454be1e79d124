//! The markup's `Viewer`: the replay on the table.

use std::time::Duration;

use slint::{ComponentHandle, LogicalPosition};

use crate::controller::{Change, Controller, Watching};
use crate::window::convert::{list, row_and_col, seconds};
use crate::window::markup::{AppWindow, Guess, Viewer};
use crate::window::presenter::{Link, Presenter};

/// Each guess is an element on the screen.
const MOST_GUESSES: usize = 200;

pub struct ViewerPresenter;

impl ViewerPresenter {
    pub fn bind(window: &AppWindow, link: &Link) -> Self {
        let viewer = window.global::<Viewer>();
        viewer.on_watch_this_game(link.action(Controller::watch_this_game));
        viewer.on_set_playing(link.handler(Controller::set_replay_playing));
        viewer.on_seek(link.handler(|controller, seconds| {
            controller.seek_replay(Duration::try_from_secs_f32(seconds).unwrap_or_default());
        }));
        viewer.on_step(link.handler(|controller, moves: i32| controller.step_replay(moves as isize)));
        viewer.on_take_over(link.action(Controller::take_over));
        viewer.on_close(link.action(Controller::stop_watching));
        Self
    }
}

impl Presenter for ViewerPresenter {
    fn read(&self, window: &AppWindow, controller: &mut Controller) {
        controller.set_replay_speed(window.global::<Viewer>().get_speed());
    }

    fn show(&self, window: &AppWindow, controller: &Controller, changes: &[Change]) {
        let viewer = window.global::<Viewer>();
        viewer.set_watching(controller.watching().is_some());
        viewer.set_shows_position(controller.shows_position());
        viewer.set_playing(controller.watching().is_some_and(Watching::is_playing));
        let Some(watching) = controller.watching() else { return };
        let (x, y) = watching.pointer();
        viewer.set_pointer(LogicalPosition::new(x, y));
        viewer.set_seconds(watching.position().as_secs_f32());
        viewer.set_length(watching.length().as_secs_f32());
        viewer.set_moves(watching.moves_made() as i32);
        if changes.contains(&Change::Guesses) {
            viewer.set_player(watching.player().into());
            viewer.set_lead_in(seconds(watching.outcome().lead_in().into()));
            let guesses = watching.guesses();
            viewer.set_guesses_cut_short(guesses.stopped_at.is_some() || guesses.found.len() > MOST_GUESSES);
            viewer.set_guesses(list(guesses.found.iter().take(MOST_GUESSES).map(|guess| {
                let (row, col) = row_and_col(watching.replay().layout.grid(), guess.play.index());
                let number = watching.outcome().moves_within(guess.inputs) as i32;
                Guess { row, col, seconds: seconds(guess.milliseconds.into()), r#move: number }
            })));
        }
    }
}
