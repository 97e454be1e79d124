//! The markup's `Table`: the cards in view, and the last move.

use mines::solver::Odds;
use mines::{Game, Mark, Move};
use slint::ComponentHandle;

use super::cards_in_view::{CardsInView, slot_in};
use super::overview;
use crate::Event;
use crate::controller::{Advisor, Minesweeper, Signal};
use crate::window::Link;
use crate::window::convert::row_and_col;
use crate::window::markup::{AppWindow, CardData, LastMove, LastMoveKind, Table, WavePlace};

#[derive(Default)]
pub struct Cards(CardsInView);

impl Cards {
    pub fn bind(&self, window: &AppWindow, link: &Link) {
        let (table, viewing, drawing) = (window.global::<Table>(), link.clone(), link.clone());
        table.set_cards(self.0.model());
        table.on_slot(|range, row, col| slot_in(&range, row, col).map_or(-1, |slot| slot as i32));
        table.on_show(move |range| {
            viewing.with_app(|app| {
                let held = app.presenters.cards.0.show(range, app.controller().mines.shown_game());
                app.window().global::<Table>().set_range(held);
            });
        });
        table.on_draw_overview(move |_, colours| {
            drawing.look(|_, controller| overview::draw(controller.mines.shown_game(), &colours))
        });
    }

    pub fn show_all(&self, window: &AppWindow, mines: &Minesweeper) {
        let (table, game) = (window.global::<Table>(), mines.shown_game());
        table.set_focus_card(game.focus_card() as i32);
        table.set_range(self.0.rebuild(game));
        self.show_last_move(&table, mines, last_move(game));
    }

    /// Changes the cards that the signals name, and tells each that turns over its place in the move's wave.
    pub fn show_move(&self, window: &AppWindow, mines: &Minesweeper, signals: &[Signal]) {
        let game = mines.shown_game();
        let mut last = last_move(game);
        for signal in signals {
            match *signal {
                Signal::Connector(Event::Marked { index, mark }) => {
                    self.0.update(index, |card| card.mark = mark.into())
                }
                Signal::Connector(Event::Exploded { index }) => {
                    self.0.update(index, |card| card.fatal = true)
                }
                Signal::Connector(Event::BlankClearing { index, board, duration }) => {
                    last.cards += 1;
                    if self.0.holds(index) {
                        let (row, col) = row_and_col(game.grid(), index);
                        let wave = WavePlace {
                            down: row - last.row,
                            across: col - last.col,
                            column_time: duration.into(),
                            lost: last.lost,
                        };
                        last.reach = farther(last.reach, wave.clone());
                        let (value, unopened) = (board.into(), game.was_left_unopened(index));
                        self.0.update(index, |card| {
                            *card = CardData { face_up: true, value, unopened, wave, ..card.clone() }
                        });
                    }
                }
                _ => {}
            }
        }
        self.0.dim_again(game);
        self.show_last_move(&window.global(), mines, last);
    }

    /// Only the picture of the card changes, so that its flip can be shown again.
    pub fn turn_face_down(&self, index: usize) {
        self.0.update(index, |card| card.face_up = false);
    }

    pub fn show_pressed(&self, mines: &Minesweeper) {
        self.0.press(mines.pressed_cards());
    }

    pub fn set_dims_finished(&self, mines: &Minesweeper, dims: bool) {
        self.0.set_dims_finished(mines.shown_game(), dims);
    }

    /// A hint's rings would cut into the figures, so that 100 read as 00. The cards that have one show none.
    pub fn show_risks(&self, advisor: &Advisor) {
        let chances = advisor.odds().into_iter().flat_map(|odds| &odds.chances);
        let clues = advisor.hint().and_then(|hint| hint.pair);
        let is_ringed = |card| clues.iter().flatten().any(|clue| clue.cards.contains(card));
        let risk = |(card, &chance)| if is_ringed(card) { -1 } else { Odds::percent(chance) as i8 };
        self.0.show_risks(chances.enumerate().map(risk).collect());
    }

    fn show_last_move(&self, table: &Table, mines: &Minesweeper, last: LastMove) {
        table.set_last_move(last);
        table.set_revision(table.get_revision().wrapping_add(1));
        self.0.mark_start(mines.shown_game().start_card());
        self.show_pressed(mines);
    }
}

pub fn show_state(window: &AppWindow, mines: &Minesweeper) {
    let table = window.global::<Table>();
    table.set_has_layout(mines.shown_game().layout().is_some());
    table.set_stays_paused(mines.state().stays_paused);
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
