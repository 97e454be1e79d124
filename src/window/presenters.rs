//! Which presenter runs for each change. A presenter copies a part of the controller's state into one global of the
//! markup, and binds that global's callbacks.

use std::rc::Rc;

use slint::ComponentHandle;

use super::Link;
use super::markup::{self, AppWindow};
use super::mines::{Cards, Repeater, advisor, connector, pointer, review, table, viewer};
use super::minigames::{snake, twenty48};
use super::pages::{
    Calendar, HistoryRows, RecordsPages, kiosk, learning, levels, puzzles, screen, settings, sharing,
    special_game, storage,
};
use super::themes::Themes;
use crate::controller::{Change, Controller, Report, Signal};
use crate::platform::clipboard::Clipboard;

/// The presenters that remember something. The rest are plain functions.
#[derive(Default)]
pub struct Presenters {
    pub cards: Cards,
    pub repeater: Repeater,
    pub themes: Themes,
    pub language: settings::SelectedLanguage,
    pub calendar: Calendar,
    pub records: RecordsPages,
    pub history: HistoryRows,
    pub drill: learning::DrillCards,
    pub tiles: twenty48::TileRows,
    pub snake: snake::Segments,
}

impl Presenters {
    pub fn bind(&self, window: &AppWindow, link: &Link, clipboard: Rc<dyn Clipboard>) {
        connector::bind(window, link);
        pointer::bind(window, link);
        advisor::bind(window, link);
        viewer::bind(window, link);
        review::bind(window, link);
        screen::bind(window, link);
        settings::bind(window, link);
        levels::bind(window, link);
        puzzles::bind(window, link);
        sharing::bind(window, link, clipboard);
        storage::bind(window, link);
        self.cards.bind(window, link);
        self.repeater.bind(window, link);
        self.themes.bind(window, link);
        self.calendar.bind(window, link);
        self.records.bind(window, link);
        self.history.bind(window, link);
        self.drill.bind(window, link);
        self.tiles.bind(window, link);
        self.snake.bind(window, link);
    }

    pub fn show(&self, window: &AppWindow, controller: &Controller, report: &Report) {
        let mines = &controller.mines;
        for change in &report.changes {
            match change {
                Change::Preferences => {
                    settings::show(window, controller.settings.preferences(), &self.language);
                    self.cards.set_dims_finished(mines, controller.settings.preferences().dim_finished);
                }
                Change::GameChoice => screen::show_game(window, controller.settings.choices().game),
                Change::NextDeal => {
                    connector::show_properties(window, &mines.games.play);
                    levels::show(window, &mines.games.play);
                }
                Change::Game => {
                    connector::show_game(window, mines);
                    table::show_state(window, mines);
                    advisor::show_withheld(window, mines.state());
                    sharing::show_cost(window, mines.state());
                }
                Change::Clock => connector::show_clock(window, mines),
                Change::AllCards => {
                    connector::show_all_values(window, mines);
                    self.cards.show_all(window, mines);
                    special_game::show(window, mines);
                }
                Change::Move => {
                    connector::show_turned_values(window, &report.signals);
                    self.cards.show_move(window, mines, &report.signals);
                }
                Change::PressedCards => self.cards.show_pressed(mines),
                Change::Hint => {
                    advisor::show_hint(window, mines);
                    review::show_remark(window, &mines.view);
                    learning::show_guide(window, mines);
                }
                Change::Odds => {
                    advisor::show_odds(window, &mines.advisor);
                    self.cards.show_risks(window, mines);
                }
                Change::Replay => {
                    viewer::show(window, &mines.view);
                    review::show_figures(window, &mines.view);
                    self.cards.show_pressed(mines);
                }
                Change::ReplayDetails => {
                    viewer::show_details(window, controller);
                    review::show_whole(window, &mines.view);
                }
                Change::Records => {
                    self.records.show(window, &mines.games);
                    self.calendar.show(window, &mines.games);
                    special_game::show(window, mines);
                }
                Change::History => self.history.show(window, controller),
                Change::SetAside => storage::show_games(window, &mines.games.set_aside),
                Change::Drills => self.drill.show(window, &controller.drills),
                Change::Puzzles => puzzles::show(window, controller),
                Change::Twenty48 => self.tiles.show(window, &controller.minigames),
                Change::Snake => self.snake.show(window, &controller.minigames),
                Change::Notices => storage::show_notices(window, &controller.notices),
                Change::FileDialog => sharing::show_dialog(window, &controller.sharing),
                Change::KioskIdle => kiosk::show(window, &controller.kiosk),
            }
        }
        self.repeater.remember(window, report);
    }

    /// Runs the markup's handlers, which may call back into the controller.
    pub fn signal(&self, window: &AppWindow, link: &Link, report: &Report) {
        if report.changes.contains(&Change::Move) {
            window.global::<markup::Table>().invoke_moved();
        }
        for signal in &report.signals {
            match *signal {
                Signal::Connector(event) => connector::signal(window, event),
                Signal::NoFairBoard => window.global::<markup::OperateConnector>().invoke_no_fair_board(),
                Signal::ThemeChosen => {
                    link.act(|controller| self.themes.load_chosen(window, controller, false))
                }
                Signal::NextVisitor => window.invoke_welcome_next_visitor(),
            }
        }
        self.cards.draw(window);
    }
}
