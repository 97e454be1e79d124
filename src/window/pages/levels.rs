//! The markup's `Levels`: the boards to choose from. Dealing one is the connector's job.

use mines::{Deal, Grid, Level, Setup};
use slint::ComponentHandle;

use crate::controller::{Controller, Play};
use crate::store::LevelChoice;
use crate::window::Link;
use crate::window::convert::list;
use crate::window::markup::{AppWindow, GameSetup, LevelKind, Levels, Room};

pub fn bind(window: &AppWindow, link: &Link) {
    bind_zoom(&window.global(), link);
    let levels = window.global::<Levels>();
    levels.set_standard(list(Level::ALL.map(|level| level.setup(Deal::default()).into())));
    levels.on_set_fits_screen(
        link.handler(|controller, fits| controller.mines.games.play.set_fits_screen(fits)),
    );
    levels.on_set_room(link.handler(set_room));
    levels.on_check(|rows, cols, bombs, deal| {
        let board = Grid::new(rows, cols).and_then(|grid| Setup::new(grid, bombs, deal.into()));
        board.err().map(Into::into).unwrap_or_default()
    });
    let link = link.clone();
    levels.on_bombs_as_dense(move |rows, cols| {
        link.look(|_, controller| {
            let play = &controller.mines.games.play;
            Grid::new(rows, cols)
                .map_or(0, |grid| play.next_board().bombs_as_dense_on(grid, play.properties().deal) as i32)
        })
    });
}

pub fn set_room(Controller { mines, .. }: &mut Controller, Room { rows, cols }: Room) {
    if let Ok(room) = Grid::new(rows, cols) {
        mines.games.play.set_room(room, mines.view.shows_own_game());
    }
}

pub fn show(window: &AppWindow, play: &Play) {
    let levels = window.global::<Levels>();
    levels.set_fits_screen(play.next_deal().level == LevelChoice::FitScreen);
    if let Some(board) = play.fit_screen_board() {
        levels.set_fit(GameSetup { level: LevelKind::Fit, ..board.into() });
    }
}

fn bind_zoom(levels: &Levels, link: &Link) {
    let (reading, writing) = (link.clone(), link.clone());
    levels.on_zoom(move |rows, cols| {
        reading
            .look(|_, controller| controller.settings.choices().zoom.of(Grid::new(rows, cols).ok()?))
            .map_or(0.0, f32::from)
    });
    levels.on_remember_zoom(move |rows, cols, pitch| {
        if let Ok(grid) = Grid::new(rows, cols) {
            writing.act(|controller| controller.settings.set_zoom(grid, pitch as u16));
        }
    });
}
