//! The markup's `Table`: the cards in view, and the last move.

use mines::solver::Odds;
use mines::{Game, Mark, Move};
use slint::ComponentHandle;

use super::cards_in_view::{CardsInView, slot_in};
use super::overview;
use super::painter::Painter;
use crate::Event;
use crate::controller::{Minesweeper, Signal};
use crate::window::Link;
use crate::window::convert::row_and_col;
use crate::window::markup::{self, AppWindow, CardData, LastMove, LastMoveKind, Table, WavePlace};

/// When at least this many cards share a risk, it is given once in the message bar and not on each card.
const FEWEST_CARDS_FOR_COMMON_RISK: usize = 12;

#[derive(Default)]
pub struct Cards {
    in_view: CardsInView,
    pub painter: Painter,
}

impl Cards {
    pub fn bind(&self, window: &AppWindow, link: &Link) {
        let (table, viewing, drawing) = (window.global::<Table>(), link.clone(), link.clone());
        self.painter.bind(window, link);
        table.set_cards(self.in_view.model());
        table.on_slot(|range, row, col| slot_in(&range, row, col).map_or(-1, |slot| slot as i32));
        table.on_show(move |range| {
            viewing.with_app(|app| {
                let held = app.presenters.cards.in_view.show(range, app.controller().mines.shown_game());
                app.window().global::<Table>().set_range(held);
                app.presenters.cards.draw(app.window());
            });
        });
        table.on_draw_overview(move |_, colours| {
            drawing.look(|_, controller| overview::draw(controller.mines.shown_game(), &colours))
        });
    }

    pub fn show_all(&self, window: &AppWindow, mines: &Minesweeper) {
        let (table, game) = (window.global::<Table>(), mines.shown_game());
        self.painter.end_flips();
        table.set_focus_card(game.focus_card() as i32);
        table.set_range(self.in_view.rebuild(game));
        self.show_last_move(&table, mines, last_move(game));
    }

    /// Changes the cards that the signals name, and tells each that turns over its place in the move's wave.
    pub fn show_move(&self, window: &AppWindow, mines: &Minesweeper, signals: &[Signal]) {
        let game = mines.shown_game();
        let mut last = last_move(game);
        for signal in signals {
            match *signal {
                Signal::Connector(Event::Marked { index, mark }) => {
                    self.in_view.update(index, |card| card.mark = mark.into())
                }
                Signal::Connector(Event::Exploded { index }) => {
                    self.in_view.update(index, |card| card.fatal = true)
                }
                Signal::Connector(Event::BlankClearing { index, board, duration }) => {
                    last.cards += 1;
                    if self.in_view.holds(index) {
                        let (row, col) = row_and_col(game.grid(), index);
                        let wave = WavePlace {
                            down: row - last.row,
                            across: col - last.col,
                            column_time: duration.into(),
                            lost: last.lost,
                        };
                        last.reach = farther(last.reach, wave.clone());
                        self.painter.start_flip(window, row, col, wave);
                        let (value, unopened) = (board.into(), game.was_left_unopened(index));
                        self.in_view.update(index, |card| {
                            *card = CardData { face_up: true, value, unopened, ..card.clone() }
                        });
                    }
                }
                _ => {}
            }
        }
        self.in_view.dim_again(game);
        self.show_last_move(&window.global(), mines, last);
    }

    /// Has the board's picture follow whatever has changed in the cards.
    pub fn draw(&self, window: &AppWindow) {
        if self.in_view.take_changed() {
            self.painter.draw(window);
        }
    }

    /// Only the picture of the card changes, so that its flip can be shown again.
    pub fn turn_face_down(&self, index: usize) {
        self.in_view.update(index, |card| card.face_up = false);
    }

    pub fn show_pressed(&self, mines: &Minesweeper) {
        self.in_view.press(mines.pressed_cards());
    }

    pub fn set_dims_finished(&self, mines: &Minesweeper, dims: bool) {
        self.in_view.set_dims_finished(mines.shown_game(), dims);
    }

    pub fn show_risks(&self, window: &AppWindow, mines: &Minesweeper) {
        let chances = mines.advisor.odds().into_iter().flat_map(|odds| &odds.chances);
        let risks: Vec<i8> = chances.map(|&chance| Odds::percent(chance) as i8).collect();
        let common = commonest(
            risks
                .iter()
                .zip(mines.shown_game().cards())
                .filter(|(_, card)| card.can_turn())
                .map(|(&risk, _)| risk),
        );
        window.global::<markup::Advisor>().set_common_risk(common.map_or(-1, i32::from));
        self.in_view.show_risks(risks, common);
    }

    fn show_last_move(&self, table: &Table, mines: &Minesweeper, last: LastMove) {
        table.set_last_move(last);
        table.set_revision(table.get_revision().wrapping_add(1));
        self.in_view.mark_start(mines.shown_game().start_card());
        self.show_pressed(mines);
    }
}

pub fn show_state(window: &AppWindow, mines: &Minesweeper) {
    let table = window.global::<Table>();
    table.set_has_layout(mines.shown_game().layout().is_some());
    table.set_stays_paused(mines.state().stays_paused);
}

/// The risk that most cards have, if that is a crowd. A certainty is always worth writing.
fn commonest(risks: impl Iterator<Item = i8>) -> Option<i8> {
    let mut counts = [0_usize; 100];
    risks.filter(|risk| (1..100).contains(risk)).for_each(|risk| counts[risk as usize] += 1);
    (0..)
        .zip(counts)
        .filter(|&(_, count)| count >= FEWEST_CARDS_FOR_COMMON_RISK)
        .max_by_key(|&(_, count)| count)
        .map(|(risk, _)| risk)
}

/// The place that is farther from the click, with the later of the two times.
fn farther(one: WavePlace, other: WavePlace) -> WavePlace {
    let column_time = one.column_time.max(other.column_time);
    let place = std::cmp::max_by_key(one, other, |place| place.down.pow(2) + place.across.pow(2));
    WavePlace { column_time, ..place }
}

fn last_move(game: &Game) -> LastMove {
    let fatal = game.cards().iter().position(|card| card.fatal);
    let (row, col) = row_and_col(game.grid(), fatal.unwrap_or(game.focus_card()));
    let kind = match game.moves().last() {
        Some(Move::Chord(_)) => LastMoveKind::Chord,
        Some(Move::SetMark(_, Mark::Flag) | Move::Mark(_)) => LastMoveKind::Flag,
        Some(Move::SetMark(..)) => LastMoveKind::Unflag,
        Some(Move::Turn(_)) | None => LastMoveKind::Turn,
    };
    LastMove { row, col, kind, lost: fatal.is_some(), ..LastMove::default() }
}
