//! The markup's `Settings`, apart from the theme.

use std::cell::Cell;

use slint::{ComponentHandle, Model, SharedString};
use toml::Value;

use crate::platform::fonts;
use crate::spelling::plain;
use crate::store::{Language, Preferences, with_every_setting};
use crate::system::terminal::{complain, printable};
use crate::window::Link;
use crate::window::convert::list;
use crate::window::markup::{self, AppWindow, Named};

macro_rules! define_conversion {
    ($(#[$a:meta])* choices: Choices $choices:tt $(#[$b:meta])* next_deal: NextDeal $next_deal:tt
     $(#[$c:meta])* preferences: Preferences { $($(#[$doc:meta])* $field:ident: $kind:ty = $default:expr,)+ }) => {
        impl From<Preferences> for markup::Preferences {
            #[allow(clippy::useless_conversion)]
            fn from(preferences: Preferences) -> Self {
                Self { $($field: preferences.$field.into()),+ }
            }
        }
    };
}
with_every_setting!(define_conversion);

/// Selecting a language translates every text again, so it is done only when the language has changed.
#[derive(Default)]
pub struct SelectedLanguage(Cell<Option<Language>>);

pub fn bind(window: &AppWindow, link: &Link) {
    let settings = window.global::<markup::Settings>();
    settings.set_languages(list(
        Language::all().map(|(language, name)| Named { id: language.into(), name: name.into() }),
    ));
    settings.on_set_switch(setter(link, Value::Boolean));
    settings.on_set_number(setter(link, |number: i32| number.into()));
    settings.on_set_choice(setter(link, |id: SharedString| id.as_str().into()));
}

fn setter<T>(link: &Link, to_value: fn(T) -> Value) -> impl Fn(SharedString, T) + use<T> {
    let link = link.clone();
    move |key, value| {
        if !link.act(|controller| controller.settings.set_preference(&key, to_value(value))) {
            complain(format_args!("flipmine: there is no setting {} with that value", printable(&*key)));
        }
    }
}

pub fn show(window: &AppWindow, preferences: &Preferences, selected: &SelectedLanguage) {
    window.global::<markup::Settings>().set_values(known_preferences(window, preferences));
    if selected.0.replace(Some(preferences.language)) != Some(preferences.language) {
        select(window, preferences.language);
    }
}

/// A flip, wave or deal effect that only other markup has counts as not chosen.
fn known_preferences(window: &AppWindow, preferences: &Preferences) -> markup::Preferences {
    let mut values = markup::Preferences::from(preferences.clone());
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
