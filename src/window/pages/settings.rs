//! The markup's `Settings`, apart from the theme.

use std::cell::{Cell, RefCell};

use slint::{ComponentHandle, Model};

use crate::controller::{Change, Controller};
use crate::platform::fonts;
use crate::spelling::plain;
use crate::store::{Language, Settings, with_every_setting};
use crate::window::convert::list;
use crate::window::markup::{self, AppWindow, Named, Preferences};
use crate::window::presenter::Presenter;

macro_rules! define_conversions {
    (own $own:tt mirrored { $($(#[$doc:meta])* $field:ident: $kind:ty = $default:expr,)+ }) => {
        #[allow(clippy::useless_conversion)]
        fn preferences_in(settings: &Settings) -> Preferences {
            Preferences { $($field: settings.$field.to_owned().into()),+ }
        }

        #[allow(clippy::useless_conversion)]
        fn copy_changes(now: Preferences, shown: Preferences, settings: &mut Settings) {
            $(if now.$field != shown.$field {
                settings.$field = now.$field.into();
            })+
        }
    };
}
with_every_setting!(define_conversions);

#[derive(Default)]
pub struct SettingsPresenter {
    selected_language: Cell<Option<Language>>,
    /// What the markup was last given, to tell what the player has changed.
    shown: RefCell<Option<Preferences>>,
}

impl SettingsPresenter {
    pub fn bind(window: &AppWindow) -> Self {
        let languages =
            Language::all().map(|(language, name)| Named { id: language.into(), name: name.into() });
        window.global::<markup::Settings>().set_languages(list(languages));
        Self::default()
    }
}

impl Presenter for SettingsPresenter {
    fn read(&self, window: &AppWindow, controller: &mut Controller) {
        if let Some(shown) = self.shown.take() {
            copy_changes(window.global::<markup::Settings>().get_values(), shown, controller.settings_mut());
        }
    }

    fn show(&self, window: &AppWindow, controller: &Controller, _: &[Change]) {
        let settings = controller.settings();
        let values = known_preferences(window, settings);
        self.shown.replace(Some(values.clone()));
        window.global::<markup::Settings>().set_values(values);
        if self.selected_language.replace(Some(settings.language)) != Some(settings.language) {
            select(window, settings.language);
        }
    }
}

/// A flip, wave or deal effect that only other markup has counts as not chosen.
fn known_preferences(window: &AppWindow, settings: &Settings) -> Preferences {
    let mut values = preferences_in(settings);
    let choices: [(_, fn(&AppWindow) -> _); 3] = [
        (&mut values.flip, AppWindow::get_flips),
        (&mut values.wave, AppWindow::get_waves),
        (&mut values.added_deal_effect, AppWindow::get_deal_effects),
    ];
    for (chosen, list) in choices.into_iter().filter(|(chosen, _)| !chosen.is_empty()) {
        *chosen = list(window)
            .iter()
            .map(|entry| entry.id)
            .find(|id| plain(id) == plain(chosen))
            .unwrap_or_default();
    }
    values
}

fn select(window: &AppWindow, chosen: Language) {
    let language = chosen.in_use();
    fonts::prefer_forms_of(window.window(), language.folder());
    // Only a build with no bundled translations fails here, and it stays in English.
    _ = slint::select_bundled_translation(language.folder());

    let settings = window.global::<markup::Settings>();
    let name = Language::all().find(|&(other, _)| other == language).map(|(_, name)| name);
    settings.set_language_name(name.unwrap_or_default().into());
}
