//! The presenters of 2048 and Snake.

mod snake;
mod twenty48;

use super::markup::AppWindow;
use super::presenter::{Link, Presenter};

pub fn presenters(window: &AppWindow, link: &Link) -> Vec<Box<dyn Presenter>> {
    vec![
        Box::new(twenty48::Twenty48Presenter::bind(window, link)),
        Box::new(snake::SnakePresenter::bind(window, link)),
    ]
}
