//! The presenters of Minesweeper's own screen.

mod advisor;
mod cards;
mod connector;
mod overview;
mod table;
mod viewer;

use super::markup::AppWindow;
use super::presenter::{Link, Presenter};

pub fn presenters(window: &AppWindow, link: &Link) -> Vec<Box<dyn Presenter>> {
    vec![
        Box::new(connector::ConnectorPresenter::bind(window, link)),
        Box::new(table::TablePresenter::bind(window, link)),
        Box::new(advisor::AdvisorPresenter::bind(window, link)),
        Box::new(viewer::ViewerPresenter::bind(window, link)),
    ]
}
