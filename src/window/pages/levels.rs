//! The markup's `Levels`: the boards to choose from, and choosing one.

use mines::{Deal, Grid, Level};
use slint::ComponentHandle;

use crate::controller::{Change, Controller};
use crate::store::LevelChoice;
use crate::window::convert::list;
use crate::window::markup::{AppWindow, DealKind, GameSetup, LevelKind, Levels};
use crate::window::presenter::{Link, Presenter};

pub struct LevelsPresenter;

impl LevelsPresenter {
    pub fn bind(window: &AppWindow, link: &Link) -> Self {
        let levels = window.global::<Levels>();
        levels.set_standard(list(Level::ALL.map(|level| level.setup(Deal::default()).into())));
        levels.on_new_game(link.action(Controller::new_game));
        levels.on_choose(link.handler(|controller, board: GameSetup| match board.level {
            LevelKind::Fit => controller.choose_fit_screen(),
            _ => controller.choose_board(board.rows, board.cols, board.bombs),
        }));
        levels.on_choose_deal(link.handler(|controller, deal: DealKind| controller.choose_deal(deal.into())));
        let link = link.clone();
        levels.on_bombs_as_dense(move |rows, cols| {
            link.look(|_, controller| {
                Grid::new(rows, cols).map_or(0, |grid| controller.bombs_as_dense_on(grid) as i32)
            })
        });
        Self
    }
}

impl Presenter for LevelsPresenter {
    fn read(&self, window: &AppWindow, controller: &mut Controller) {
        if let Ok(room) = Grid::new(window.get_fit_rows(), window.get_fit_cols()) {
            controller.set_room(room);
        }
    }

    fn show(&self, window: &AppWindow, controller: &Controller, _: &[Change]) {
        let levels = window.global::<Levels>();
        levels.set_fits_screen(controller.settings().level == LevelChoice::FitScreen);
        if let Some(board) = controller.fit_screen_board() {
            levels.set_fit(GameSetup { level: LevelKind::Fit, ..board.into() });
        }
    }
}
