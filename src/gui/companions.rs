//! What 2048 and Snake share: they are read when first shown, and saved when they have changed.

use std::cell::{Cell, RefCell};

use rand::SeedableRng;

use super::App;
use super::markup::GameKind;
use crate::Generator;
use crate::store::{self, Companion};

/// A game that may not have been shown yet.
pub struct Waiting<T> {
    loaded: RefCell<Option<(T, Generator)>>,
    changed: Cell<bool>,
}

impl<T> Default for Waiting<T> {
    fn default() -> Self {
        Self { loaded: RefCell::default(), changed: Cell::default() }
    }
}

impl<T: Companion + Clone + PartialEq> Waiting<T> {
    /// Returns whether it has been loaded only now.
    pub fn load(&self, app: &App, new: impl FnOnce(&mut Generator) -> T) -> bool {
        if self.loaded.borrow().is_some() {
            return false;
        }
        let (saved, problems) = app.data_folder().map(store::load_companion).unwrap_or_default();
        problems.into_iter().for_each(|problem| app.tell(problem.into()));
        let mut generator = Generator::seed_from_u64(app.connector.borrow_mut().spare_seed());
        self.loaded.replace(Some((saved.unwrap_or_else(|| new(&mut generator)), generator)));
        true
    }

    /// Returns what `play` does, and the game after it.
    pub fn change<R>(&self, app: &App, play: impl FnOnce(&mut T, &mut Generator) -> R) -> Option<(R, T)> {
        let (before, outcome, after) = {
            let mut loaded = self.loaded.borrow_mut();
            let (game, generator) = loaded.as_mut()?;
            (game.clone(), play(game, generator), game.clone())
        };
        if before != after {
            self.changed.set(true);
            app.save_soon();
        }
        Some((outcome, after))
    }

    pub fn take_changed(&self) -> Option<T> {
        self.loaded.borrow().as_ref().filter(|_| self.changed.take()).map(|(game, _)| game.clone())
    }
}

impl App {
    pub(super) fn load_showing_game(&self) {
        match self.screen().get_game() {
            GameKind::Mines => {}
            GameKind::Twenty48 => self.load_twenty48(),
            GameKind::Snake => self.load_snake(),
        }
    }
}
