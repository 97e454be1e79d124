//! The markup's `Puzzles`: the player's progress, and the puzzle on the table.

use slint::ComponentHandle;

use crate::controller::{Controller, Solving};
use crate::window::Link;
use crate::window::markup::{AppWindow, PuzzleData, Puzzles};
use crate::window::mines::hint_data::on_table;

pub fn bind(window: &AppWindow, link: &Link) {
    let puzzles = window.global::<Puzzles>();
    puzzles.on_load(link.action(Controller::load_puzzles));
    puzzles.on_start(link.handler(|controller, is_streak| {
        controller.load_puzzles();
        controller.puzzles.start(is_streak);
    }));
    puzzles.on_next(link.action(|controller| controller.puzzles.ask_for_next()));
    puzzles.on_explain_further(
        link.action(|controller| controller.mines.view.work_on_puzzle(Solving::explain_further)),
    );
}

pub fn show(window: &AppWindow, Controller { puzzles, mines, .. }: &Controller) {
    let global = window.global::<Puzzles>();
    if let Some(progress) = puzzles.progress() {
        global.set_rating(progress.rating);
        global.set_best_streak(progress.best_streak.try_into().unwrap_or(i32::MAX));
    }
    global.set_gain(puzzles.gain());
    global.set_streak(puzzles.streak().map_or(-1, |solved| solved as i32));
    global.set_puzzle(mines.view.solving().map(data).unwrap_or_default());
}

fn data(solving: &Solving) -> PuzzleData {
    let explanation =
        solving.explanation().map(|hint| on_table(hint, solving.step(), solving.connector().game()).0);
    PuzzleData {
        task: solving.puzzle().task.into(),
        is_answered: solving.is_right().is_some(),
        is_right: solving.is_right() == Some(true),
        shows_solution: solving.shows_solution(),
        hint: explanation.unwrap_or_default(),
    }
}
