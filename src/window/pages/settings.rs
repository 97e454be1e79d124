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
use crate::window::markup::{self, AppWindow, Named, ThemeMotion};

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
    show_values(window, preferences);
    if selected.0.replace(Some(preferences.language)) != Some(preferences.language) {
        select(window, preferences.language);
    }
}

/// A flip, wave or deal effect that only other markup or another theme has counts as not chosen.
pub fn show_values(window: &AppWindow, preferences: &Preferences) {
    let (mut values, theme) =
        (markup::Preferences::from(preferences.clone()), window.global::<ThemeMotion>());
    let choices: [(_, fn(&AppWindow) -> _, _); 3] = [
        (&mut values.flip, AppWindow::get_flips, theme.get_added_flips()),
        (&mut values.wave, AppWindow::get_waves, theme.get_added_waves()),
        (&mut values.added_deal_effect, AppWindow::get_deal_effects, theme.get_added_deal_effects()),
    ];
    for (chosen, list, added) in choices.into_iter().filter(|(chosen, ..)| !chosen.is_empty()) {
        let known = list(window).iter().chain(added.iter()).find(|entry| plain(&entry.id) == plain(chosen));
        *chosen = known.unwrap_or_default().id;
    }
    window.global::<markup::Settings>().set_values(values);
}

fn select(window: &AppWindow, chosen: Language) {
    let language = chosen.in_use();
    fonts::prefer_forms_of(window.window(), language.folder());
    #[cfg(feature = "live")]
    crate::window::live::select_translation(window.window(), language.folder());
    // It fails only for a language that the markup lacks, which then shows in English.
    #[cfg(not(feature = "live"))]
    let _ = slint::select_bundled_translation(language.folder());

    let settings = window.global::<markup::Settings>();
    let name = Language::all().find(|&(other, _)| other == language).map(|(_, name)| name);
    settings.set_language_name(name.unwrap_or_default().into());
}
