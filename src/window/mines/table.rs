//! The markup's `Table`: the cards in view, and the pointer over them.

use std::rc::Rc;

use mines::solver::Odds;
use mines::{Button, Game, Mark, Move};
use slint::ComponentHandle;

use super::cards::{CardsInView, slot_in};
use super::overview;
use crate::Event;
use crate::controller::{Change, Controller};
use crate::window::convert::row_and_col;
use crate::window::markup::{AppWindow, LastMove, MouseButton, MoveKind, Table};
use crate::window::presenter::{Link, Presenter};

pub struct TablePresenter {
    cards: Rc<CardsInView>,
}

impl TablePresenter {
    pub fn bind(window: &AppWindow, link: &Link, cards: Rc<CardsInView>) -> Self {
        let table = window.global::<Table>();
        table.set_cards(cards.model());
        table.on_slot(|range, row, col| slot_in(&range, row, col).map_or(-1, |slot| slot as i32));
        table.on_show({
            let (link, cards) = (link.clone(), cards.clone());
            move |range| {
                link.look(|window, controller| {
                    window.global::<Table>().set_range(cards.show(range, controller.shown_game()));
                });
            }
        });
        table.on_set_face_up({
            let (link, cards) = (link.clone(), cards.clone());
            move |row, col, value, turning| {
                link.look(|_, controller| {
                    let game = controller.shown_game();
                    game.grid()
                        .index(row, col)
                        .is_some_and(|index| cards.set_face_up(game, index, value, turning))
                })
            }
        });
        table.on_draw_overview({
            let link = link.clone();
            move |_, colours| link.look(|_, controller| overview::draw(controller.shown_game(), &colours))
        });
        table.on_mouse_pressed(with_button(link, Controller::press_mouse));
        table.on_mouse_released(with_button(link, Controller::release_mouse));
        table.on_mouse_moved(on_card(link, Controller::move_mouse));
        table.on_let_go(link.action(Controller::let_go_of_pointer));
        table.on_finger_down(on_card(link, Controller::put_finger_on));
        table.on_tap(on_card(link, Controller::tap));
        table.on_mark(on_card(link, Controller::mark));
        Self { cards }
    }
}

impl Presenter for TablePresenter {
    fn read(&self, window: &AppWindow, controller: &mut Controller) {
        let table = window.global::<Table>();
        controller.set_flag_mode(table.get_flag_mode());
        controller.set_mouse_place(table.get_mouse_place().x, table.get_mouse_place().y);
    }

    fn show(&self, window: &AppWindow, controller: &Controller, changes: &[Change]) {
        let (table, game) = (window.global::<Table>(), controller.shown_game());
        table.set_has_layout(game.layout().is_some());
        table.set_stays_paused(controller.stays_paused());
        if changes.iter().any(|change| change.replaces_cards()) {
            table.set_focus_card(game.focus_card() as i32);
            table.set_range(self.cards.rebuild(game));
        }
        if changes.iter().any(|&change| change == Change::Move || change.replaces_cards()) {
            table.set_revision(table.get_revision().wrapping_add(1));
            table.set_last_move(last_move(game, changes));
        }
        if changes.contains(&Change::Odds) || changes.contains(&Change::Hint) {
            self.cards.show_risks(risks(controller));
        }
        self.cards.dim_finished(game, controller.settings().dim_finished, changes.contains(&Change::Move));
        self.cards.mark_start(game.start_card());
        self.cards.press(controller.pressed_cards());
    }

    fn signal(&self, window: &AppWindow, change: Change) {
        match change {
            Change::Move => window.global::<Table>().invoke_moved(),
            Change::Signal(Event::Marked { index, mark }) => {
                self.cards.update(index, |card| card.mark = mark.into())
            }
            Change::Signal(Event::Exploded { index }) => self.cards.update(index, |card| card.fatal = true),
            _ => {}
        }
    }
}

/// A hint's rings would cut into the figures, so that 100 read as 00. The cards that have one show none.
fn risks(controller: &Controller) -> Vec<i8> {
    let chances = controller.odds().into_iter().flat_map(|odds| &odds.chances);
    let clues = controller.shown_hint().and_then(|hint| hint.pair);
    let is_ringed = |card| clues.iter().flatten().any(|clue| clue.cards.contains(card));
    let risk = |(card, &chance)| if is_ringed(card) { -1 } else { Odds::percent(chance) as i8 };
    chances.enumerate().map(risk).collect()
}

fn last_move(game: &Game, changes: &[Change]) -> LastMove {
    let fatal = game.cards().iter().position(|card| card.fatal);
    let (row, col) = row_and_col(game.grid(), fatal.unwrap_or(game.focus_card()));
    let kind = match game.moves().last() {
        Some(Move::Chord(_)) => MoveKind::Chord,
        Some(Move::SetMark(_, Mark::Flag) | Move::Mark(_)) => MoveKind::Flag,
        Some(Move::SetMark(..)) => MoveKind::Unflag,
        Some(Move::Turn(_)) | None => MoveKind::Turn,
    };
    let turned =
        changes.iter().filter(|change| matches!(change, Change::Signal(Event::BlankClearing { .. })));
    LastMove { row, col, kind, cards: turned.count() as i32, lost: fatal.is_some() }
}

fn on_card(link: &Link, action: fn(&mut Controller, Option<usize>)) -> impl Fn(i32, i32) + use<> {
    let link = link.clone();
    move |row, col| link.act(|controller| action(controller, controller.card_at(row, col)))
}

fn with_button(
    link: &Link,
    action: fn(&mut Controller, Button, Option<usize>),
) -> impl Fn(MouseButton, i32, i32) + use<> {
    let link = link.clone();
    move |button, row, col| {
        link.act(|controller| action(controller, button.into(), controller.card_at(row, col)))
    }
}
