//! The markup's `Settings`.

use std::cell::Cell;

use slint::ComponentHandle;

use crate::controller::{Change, Controller};
use crate::gui::markup::{self, AppWindow, Preferences};
use crate::gui::presenter::Presenter;
use crate::store::{Language, Settings, ThemeName, with_every_setting};

macro_rules! define_conversions {
    (own $own:tt mirrored { $($(#[$doc:meta])* $field:ident: $kind:ty = $default:expr,)+ }) => {
        #[allow(clippy::useless_conversion)]
        fn preferences_in(settings: &Settings) -> Preferences {
            Preferences { $($field: settings.$field.into()),+ }
        }

        #[allow(clippy::useless_conversion)]
        fn copy_preferences(preferences: Preferences, settings: &mut Settings) {
            $(settings.$field = preferences.$field.into();)+
        }
    };
}
with_every_setting!(define_conversions);

#[derive(Default)]
pub struct SettingsPresenter {
    selected_language: Cell<Option<Language>>,
}

impl Presenter for SettingsPresenter {
    fn read(&self, window: &AppWindow, controller: &mut Controller) {
        let (global, settings) = (window.global::<markup::Settings>(), controller.settings_mut());
        copy_preferences(global.get_values(), settings);
        settings.theme = ThemeName(theme_name(window, global.get_theme()));
    }

    fn show(&self, window: &AppWindow, controller: &Controller, _: &[Change]) {
        let (global, settings) = (window.global::<markup::Settings>(), controller.settings());
        global.set_values(preferences_in(settings));
        let theme =
            (0..window.get_theme_count()).find(|&theme| theme_name(window, theme) == settings.theme.0);
        global.set_theme(theme.unwrap_or(SYSTEM_THEME));
        if self.selected_language.replace(Some(settings.language)) != Some(settings.language) {
            select(settings.language);
        }
    }
}

/// The markup's number for following the system. Its own themes count from 0.
const SYSTEM_THEME: i32 = -1;

pub fn theme_names(window: &AppWindow) -> Vec<String> {
    (SYSTEM_THEME..window.get_theme_count()).map(|theme| theme_name(window, theme)).collect()
}

fn theme_name(window: &AppWindow, theme: i32) -> String {
    if (0..window.get_theme_count()).contains(&theme) {
        window.invoke_theme_id(theme).into()
    } else {
        ThemeName::default().0
    }
}

fn select(language: Language) {
    let is_chinese = match language {
        Language::System => sys_locale::get_locale().is_some_and(|locale| locale.starts_with("zh")),
        chosen => chosen == Language::Chinese,
    };
    // Only a build with no bundled translations fails here, and it stays in English.
    _ = slint::select_bundled_translation(if is_chinese { "zh_CN" } else { "en" });
}
