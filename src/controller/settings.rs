//! The one owner of every setting but those of the next deal, which are the connector's properties.

use mines::Grid;
use toml::Value;

use super::{Change, Outbox, Signal};
use crate::store::{Choices, GameChoice, Preferences, ThemeName, WindowChoice};

pub struct CurrentSettings {
    choices: Choices,
    preferences: Preferences,
    outbox: Outbox,
}

impl CurrentSettings {
    pub fn new(outbox: &Outbox) -> Self {
        Self { choices: Choices::default(), preferences: Preferences::default(), outbox: outbox.clone() }
    }

    pub fn choices(&self) -> &Choices {
        &self.choices
    }

    pub fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    /// Takes a key and a value as the settings file has them. Returns whether there is such a key with such a value.
    pub fn set_preference(&mut self, key: &str, value: impl Into<Value>) -> bool {
        self.outbox.changed(Change::Preferences);
        self.preferences.set(key, &value.into()).is_some()
    }

    pub fn set_game(&mut self, game: GameChoice) {
        self.choices.game = game;
        self.outbox.changed(Change::GameChoice);
    }

    pub fn set_theme(&mut self, theme: ThemeName) {
        if self.choices.theme != theme {
            self.choices.theme = theme;
            self.outbox.signal(Signal::ThemeChosen);
        }
    }

    /// Chooses a theme whose files have just changed, so it is read even if it was chosen already.
    pub fn set_new_theme(&mut self, theme: ThemeName) {
        self.choices.theme = theme;
        self.outbox.signal(Signal::ThemeChosen);
    }

    pub fn set_window(&mut self, window: WindowChoice) {
        self.choices.window = window;
    }

    pub fn set_zoom(&mut self, grid: Grid, pitch: u16) {
        self.choices.zoom.set(grid, pitch);
    }

    pub fn replace(&mut self, choices: Choices, preferences: Preferences) {
        self.set_game(choices.game);
        self.set_theme(choices.theme.clone());
        (self.choices, self.preferences) = (choices, preferences);
        self.outbox.changed(Change::Preferences);
    }
}
