//! Saved state that is not read until it is first wanted: 2048, Snake, and the progress in the drills.

use std::path::Path;

use mines::Generator;
use rand::SeedableRng;

use super::Outbox;
use crate::store::{Edit, SharedState, load_shared_state};

pub struct OnDemand<T> {
    loaded: Option<(T, Generator)>,
    /// What the file had.
    read: Option<T>,
    /// Since the last save.
    has_changed: bool,
}

impl<T> Default for OnDemand<T> {
    fn default() -> Self {
        Self { loaded: None, read: None, has_changed: false }
    }
}

impl<T: SharedState + PartialEq> OnDemand<T> {
    /// Reads the value that is saved in `folder`, or makes a `new` one if there is none.
    pub fn load(
        folder: Option<&Path>,
        seed: u64,
        outbox: &Outbox,
        new: impl FnOnce(&mut Generator) -> T,
    ) -> Self {
        let (saved, problems) = folder.map(load_shared_state::<T>).unwrap_or_default();
        outbox.warn_of(problems);
        let mut generator = Generator::seed_from_u64(seed);
        let value = saved.clone().unwrap_or_else(|| new(&mut generator));
        Self { loaded: Some((value, generator)), read: saved, has_changed: false }
    }

    /// `None` until it is loaded.
    pub fn get(&self) -> Option<&T> {
        self.loaded.as_ref().map(|(value, _)| value)
    }

    pub fn edit(&self) -> Option<Edit<T>> {
        Some(Edit { loaded: self.read.clone(), now: self.get()?.clone() })
    }

    /// Has it saved even though it is as it was read.
    pub fn mark_changed(&mut self) {
        self.has_changed = true;
    }

    pub fn take_if_changed(&mut self) -> Option<Edit<T>> {
        std::mem::take(&mut self.has_changed).then(|| self.edit())?
    }

    /// Does nothing until it is loaded.
    pub fn change<R>(&mut self, change: impl FnOnce(&mut T, &mut Generator) -> R) -> Option<R> {
        self.change_and_save_if(change, T::ne)
    }

    /// The change is saved only if `is_worth_saving` says so of the values before and after it.
    pub fn change_and_save_if<R>(
        &mut self,
        change: impl FnOnce(&mut T, &mut Generator) -> R,
        is_worth_saving: impl FnOnce(&T, &T) -> bool,
    ) -> Option<R> {
        let (value, generator) = self.loaded.as_mut()?;
        let (before, outcome) = (value.clone(), change(value, generator));
        self.has_changed |= is_worth_saving(&before, value);
        Some(outcome)
    }
}
