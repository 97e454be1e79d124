//! The presenters of Minesweeper's own screen.

mod advisor;
mod cards;
mod connector;
mod designer;
pub mod hint_data;
mod overview;
mod table;
mod viewer;

use std::rc::Rc;

use super::markup::AppWindow;
use super::presenter::{Link, Presenter};

pub fn presenters(window: &AppWindow, link: &Link) -> Vec<Box<dyn Presenter>> {
    let cards = Rc::new(cards::CardsInView::default());
    vec![
        Box::new(connector::ConnectorPresenter::bind(window, link)),
        Box::new(table::TablePresenter::bind(window, link, cards.clone())),
        Box::new(designer::DesignerPresenter::bind(window, link, cards)),
        Box::new(advisor::AdvisorPresenter::bind(window, link)),
        Box::new(viewer::ViewerPresenter::bind(window, link)),
    ]
}
