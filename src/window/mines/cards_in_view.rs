//! The model of the cards in view. Only they exist in the markup, so a frame costs the same on any board.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use mines::{Game, Grid};
use slint::{Model, ModelRc, VecModel};

use crate::window::markup::{CardData, CardRange};

/// The row of the model that a card has while `range` is in view. The slots wrap around, so that a card keeps its
/// slot for as long as it stays in view, and panning disturbs no flip.
pub fn slot_in(range: &CardRange, row: i32, col: i32) -> Option<usize> {
    let in_view = (range.row..range.row + range.rows).contains(&row)
        && (range.col..range.col + range.cols).contains(&col);
    in_view.then(|| (row % range.rows * range.cols + col % range.cols) as usize)
}

/// The part of a board that is in view.
#[derive(Clone, Copy, Default)]
struct Block {
    row: usize,
    col: usize,
    rows: usize,
    cols: usize,
    board_cols: usize,
}

impl Block {
    fn within(grid: Grid, range: &CardRange) -> Self {
        let up_to = |value: i32, max: usize| usize::try_from(value).unwrap_or(0).min(max);
        let (rows, cols) = (up_to(range.rows, grid.rows()), up_to(range.cols, grid.cols()));
        let (row, col) = (up_to(range.row, grid.rows() - rows), up_to(range.col, grid.cols() - cols));
        Self { row, col, rows, cols, board_cols: grid.cols() }
    }

    fn range(self) -> CardRange {
        CardRange {
            row: self.row as i32,
            col: self.col as i32,
            rows: self.rows as i32,
            cols: self.cols as i32,
        }
    }

    fn slot_of(self, index: usize) -> Option<usize> {
        let (row, col) = (index.checked_div(self.board_cols)?, index % self.board_cols);
        slot_in(&self.range(), row as i32, col as i32)
    }

    /// The card in each slot.
    fn indices(self) -> impl Iterator<Item = usize> {
        let unwrap = |slot: usize, first: usize, count: usize| first + (slot + count - first % count) % count;
        (0..self.rows * self.cols).map(move |slot| {
            let row = unwrap(slot / self.cols, self.row, self.rows);
            row * self.board_cols + unwrap(slot % self.cols, self.col, self.cols)
        })
    }
}

/// The model behind `Table.cards`: one row for each card in view, updated in place.
#[derive(Default)]
pub struct CardsInView {
    rows: Rc<VecModel<CardData>>,
    block: Cell<Block>,
    start: Cell<Option<usize>>,
    pressed: RefCell<Vec<usize>>,
    /// Each card's chance of a bomb in percent, or nothing while the odds are not shown.
    risks: RefCell<Vec<i8>>,
    common_risk: Cell<Option<i8>>,
    dims_finished: Cell<bool>,
    has_changed: Cell<bool>,
}

impl CardsInView {
    pub fn model(&self) -> ModelRc<CardData> {
        self.rows.clone().into()
    }

    /// Sets every row from the game alone. Returns the range that is held.
    pub fn rebuild(&self, game: &Game) -> CardRange {
        self.pressed.borrow_mut().clear();
        self.show(self.block.take().range(), game)
    }

    /// Fills the slots whose card has left the view. Returns the range that is held.
    pub fn show(&self, range: CardRange, game: &Game) -> CardRange {
        let block = Block::within(game.grid(), &range);
        let before = self.block.replace(block);
        self.has_changed.set(true);
        for slot in (block.rows * block.cols..self.rows.row_count()).rev() {
            self.rows.remove(slot);
        }
        for (slot, index) in block.indices().enumerate() {
            if slot >= self.rows.row_count() {
                self.rows.push(self.row_for(game, index));
            } else if before.slot_of(index) != Some(slot) {
                self.update(index, |row| *row = self.row_for(game, index));
            }
        }
        block.range()
    }

    pub fn update(&self, index: usize, change: impl FnOnce(&mut CardData)) {
        if let Some(slot) = self.block.get().slot_of(index)
            && let Some(before) = self.rows.row_data(slot)
        {
            let mut row = before.clone();
            change(&mut row);
            if row != before {
                self.rows.set_row_data(slot, row);
                self.has_changed.set(true);
            }
        }
    }

    /// Whether any row has changed since the last call.
    pub fn take_changed(&self) -> bool {
        self.has_changed.take()
    }

    pub fn holds(&self, index: usize) -> bool {
        self.block.get().slot_of(index).is_some()
    }

    pub fn press(&self, cards: Vec<usize>) {
        let before = self.pressed.replace(cards.clone());
        for &index in before.iter().chain(&cards) {
            self.update(index, |card| card.pressed = cards.contains(&index));
        }
    }

    pub fn mark_start(&self, start: Option<usize>) {
        for index in self.start.replace(start).into_iter().chain(start) {
            self.update(index, |card| card.start = start == Some(index));
        }
    }

    pub fn show_risks(&self, risks: Vec<i8>, common: Option<i8>) {
        if (self.common_risk.replace(common), &*self.risks.borrow()) == (common, &risks) {
            return;
        }
        self.risks.replace(risks);
        for index in self.block.get().indices() {
            // A card that is turning keeps its figure.
            self.update(index, |card| {
                if !card.face_up {
                    (card.risk, card.has_common_risk) = (self.risk_of(index), self.has_common_risk(index));
                }
            });
        }
    }

    pub fn set_dims_finished(&self, game: &Game, dims: bool) {
        if self.dims_finished.replace(dims) != dims {
            self.dim(game);
        }
    }

    /// Call it after a move, which may have finished any number.
    pub fn dim_again(&self, game: &Game) {
        if self.dims_finished.get() {
            self.dim(game);
        }
    }

    fn dim(&self, game: &Game) {
        for index in self.block.get().indices() {
            self.update(index, |card| card.dimmed = self.is_dimmed(game, index));
        }
    }

    fn is_dimmed(&self, game: &Game, index: usize) -> bool {
        self.dims_finished.get() && game.in_progress() && game.is_finished_number(index)
    }

    fn risk_of(&self, index: usize) -> i32 {
        self.risks.borrow().get(index).map_or(-1, |&risk| risk.into())
    }

    fn has_common_risk(&self, index: usize) -> bool {
        self.common_risk.get().is_some_and(|common| self.risk_of(index) == i32::from(common))
    }

    fn row_for(&self, game: &Game, index: usize) -> CardData {
        let (card, (row, col)) = (game.cards()[index], game.grid().row_col(index));
        CardData {
            row: row as i32,
            col: col as i32,
            face_up: card.value.is_some(),
            value: card.value.unwrap_or(0).into(),
            mark: card.mark.into(),
            fatal: card.fatal,
            dimmed: self.is_dimmed(game, index),
            pressed: self.pressed.borrow().contains(&index),
            start: self.start.get() == Some(index),
            risk: self.risk_of(index),
            unopened: game.was_left_unopened(index),
            has_common_risk: self.has_common_risk(index),
        }
    }
}
