//! The settings of the next deal. Any value can be set; `reconstruction` judges them together.

use std::mem::replace;

use mines::{Deal, Setup};

use super::{AnimType, Event, OperateConnector};

impl OperateConnector {
    /// Bombs in the next deal.
    pub fn bomb_count(&self) -> i32 {
        self.bomb_count
    }

    /// Sets [`Self::bomb_count`].
    pub fn set_bomb_count(&mut self, bombs: i32) {
        if replace(&mut self.bomb_count, bombs) != bombs {
            self.events.push(Event::BombCountChanged(bombs));
        }
    }

    /// Rows in the next deal.
    pub fn plat_rows(&self) -> i32 {
        self.plat_rows
    }

    /// Sets [`Self::plat_rows`].
    pub fn set_plat_rows(&mut self, rows: i32) {
        if replace(&mut self.plat_rows, rows) != rows {
            self.events.push(Event::PlatRowsChanged(rows));
        }
    }

    /// Columns in the next deal.
    pub fn plat_cols(&self) -> i32 {
        self.plat_cols
    }

    /// Sets [`Self::plat_cols`].
    pub fn set_plat_cols(&mut self, cols: i32) {
        if replace(&mut self.plat_cols, cols) != cols {
            self.events.push(Event::PlatColsChanged(cols));
        }
    }

    /// The deal effect. Unless it is pinned, every deal picks one of the four.
    pub fn anim_type(&self) -> AnimType {
        self.anim_type
    }

    /// Sets [`Self::anim_type`] and pins it.
    pub fn set_anim_type(&mut self, effect: AnimType) {
        self.anim_pinned = true;
        self.change_anim_type(effect);
    }

    /// Whether deals keep the present effect.
    pub fn anim_pinned(&self) -> bool {
        self.anim_pinned
    }

    /// Sets [`Self::anim_pinned`].
    pub fn set_anim_pinned(&mut self, pinned: bool) {
        self.anim_pinned = pinned;
    }

    /// What the next deal promises.
    pub fn deal(&self) -> Deal {
        self.deal
    }

    /// Sets [`Self::deal`].
    pub fn set_deal(&mut self, deal: Deal) {
        self.deal = deal;
    }

    /// Whether [`Self::cycle_mark`] goes through a question mark.
    pub fn question_marks(&self) -> bool {
        self.question_marks
    }

    /// Sets [`Self::question_marks`]. It applies at once.
    pub fn set_question_marks(&mut self, on: bool) {
        self.question_marks = on;
    }

    pub(super) fn change_anim_type(&mut self, effect: AnimType) {
        if replace(&mut self.anim_type, effect) != effect {
            self.events.push(Event::AnimTypeChanged(effect));
        }
    }

    pub(crate) fn set_shape(&mut self, setup: Setup) {
        self.set_plat_rows(setup.grid().rows() as i32);
        self.set_plat_cols(setup.grid().cols() as i32);
        self.set_bomb_count(setup.bombs() as i32);
    }
}
