//! The markup's `Viewer`: the replay or the position on the table.

use std::time::Duration;

use slint::{ComponentHandle, LogicalPosition};

use crate::controller::{Controller, Study, View};
use crate::window::Link;
use crate::window::convert::seconds;
use crate::window::markup::{AppWindow, Viewer};

pub fn bind(window: &AppWindow, link: &Link) {
    let viewer = window.global::<Viewer>();
    viewer.on_review_this_game(link.action(|controller| controller.mines.review_this_game()));
    viewer.on_set_playing(link.handler(|controller, playing| controller.mines.view.set_playing(playing)));
    viewer.on_set_speed(link.handler(|controller, speed| controller.mines.view.set_replay_speed(speed)));
    viewer.on_seek(link.handler(|controller, seconds| {
        let time = Duration::try_from_secs_f32(seconds).unwrap_or_default();
        controller.mines.view.control_replay(|watching| watching.seek(time));
    }));
    viewer.on_step(link.handler(|controller, moves: i32| {
        controller.mines.view.control_replay(|watching| watching.step(moves as isize));
    }));
    viewer.on_take_over(link.action(|controller| controller.mines.take_over()));
    viewer.on_close(link.action(|controller| controller.mines.view.close()));

    viewer.on_what_if(link.action(|controller| controller.mines.view.what_if()));
    viewer.on_open_blank(
        link.action(|Controller { mines, .. }| mines.view.study_blank(mines.shown_game().setup())),
    );
    viewer.on_undo_changes(link.action(|controller| controller.mines.view.edit_study(Study::undo_changes)));
    viewer.on_add_bombs(link.handler(|controller, more: i32| {
        controller.mines.view.edit_study(|study| study.add_bombs(more as isize));
    }));
    let link = link.clone();
    viewer.on_set_number(move |card, number| {
        link.act(|controller| {
            controller.mines.view.edit_study(|study| study.set_number(card as usize, number))
        });
    });
}

pub fn show(window: &AppWindow, view: &View) {
    let viewer = window.global::<Viewer>();
    viewer.set_watching(view.watching().is_some());
    viewer.set_shows_position(view.study().is_some());
    viewer.set_shows_puzzle(view.solving().is_some());
    viewer.set_is_what_if(view.is_what_if());
    viewer.set_playing(view.is_playing());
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
}
