//! The player's preferences. docs/architecture.md says how to add one.

use mines::{Deal, Level};
use toml::Value;

use super::Language;
use super::choices::{Between, GameChoice, LevelChoice, SettingValue, Speed, ThemeName, WindowChoice, Zooms};
use super::statements::intended_key;
use crate::AnimType;
use crate::spelling::plain;

/// The one list of settings, which it hands to the macro `$then`. A field's name is its key in the settings file.
macro_rules! with_every_setting {
    ($then:ident) => {
        $then! {
            /// The settings that each reach the markup in a way of their own, or not at all.
            choices: Choices {
                /// The one that was showing last.
                game: GameChoice = GameChoice::Mines,
                theme: ThemeName = ThemeName::default(),
                /// Whether a kiosk starts with its sound on.
                kiosk_sound: bool = false,
                window: WindowChoice = WindowChoice::Suited,
                zoom: Zooms = Zooms::default(),
            }
            /// While the game runs, these are properties of the connector.
            next_deal: NextDeal {
                level: LevelChoice = Level::Beginner.setup(Deal::default()).into(),
                deal: Deal = Deal::default(),
                /// `None` picks one at every deal.
                deal_effect: Option<AnimType> = None,
                question_marks: bool = false,
            }
            /// Each has a field of the same name in the markup's `Preferences`, which the compiler checks.
            preferences: Preferences {
                animation: Speed = Speed::Normal,
                language: Language = Language::SYSTEM,
                left_click_chord: bool = true,
                /// A click on a number also flags its neighbours, if they must all be bombs.
                click_flags: bool = false,
                dim_finished: bool = false,
                /// Hints, the odds and undo are refused until the game is over.
                no_help: bool = false,
                long_press_ms: Between<150, 3000> = 400.into(),
                flat_flips: bool = false,
                flip: String = String::new(),
                wave: String = String::new(),
                added_deal_effect: String = String::new(),
                muted: bool = false,
                volume: Between<0, 100> = 70.into(),
            }
        }
    };
}
#[cfg(all(feature = "gui", not(test)))]
pub(crate) use with_every_setting;

macro_rules! define_settings {
    ($($(#[$about:meta])* $group:ident: $Group:ident { $($(#[$doc:meta])* $field:ident: $kind:ty = $default:expr,)+ })+) => {
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        pub struct Settings {
            $(pub $group: $Group,)+
        }

        impl Settings {
            pub(super) fn entries(&self) -> Vec<Entry> {
                vec![$($(Entry::new(stringify!($field), &self.$group.$field),)+)+]
            }

            /// `None` if there is no such key, or the value is not allowed.
            pub fn set(&mut self, key: &str, value: &Value) -> Option<()> {
                None$(.or_else(|| self.$group.set(key, value)))+
            }
        }

        $(
            $(#[$about])*
            #[derive(Clone, Debug, PartialEq, Eq)]
            pub struct $Group {
                $($(#[$doc])* pub $field: $kind,)+
            }

            impl Default for $Group {
                fn default() -> Self {
                    Self { $($field: $default,)+ }
                }
            }

            impl $Group {
                /// `None` if the key is not one of these, or the value is not allowed.
                pub fn set(&mut self, key: &str, value: &Value) -> Option<()> {
                    match key.replace('-', "_").as_str() {
                        $(stringify!($field) => self.$field = SettingValue::from_toml(value)?,)+
                        _ => return None,
                    }
                    Some(())
                }
            }
        )+
    };
}
with_every_setting!(define_settings);

/// One line of the settings file.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub key: String,
    pub value: Value,
    pub allowed: String,
}

impl Entry {
    fn new<T: SettingValue>(field: &str, value: &T) -> Self {
        Self { key: plain(field), value: value.to_toml(), allowed: T::allowed() }
    }
}

impl Settings {
    /// The lines that differ from `before`.
    pub fn changes_from(&self, before: &Self) -> Vec<Entry> {
        let (mut entries, before) = (self.entries(), before.entries());
        entries.retain(|entry| !before.contains(entry));
        entries
    }
}

/// What a line that could not be read might have said: its key's values, or else the keys.
pub(super) fn expected_of(line: &str) -> String {
    let (entries, key) = (Settings::default().entries(), intended_key(line));
    match entries.iter().find(|entry| entry.key == key) {
        Some(entry) => format!("{key} = {}", entry.allowed),
        None => entries.into_iter().map(|entry| entry.key).collect::<Vec<_>>().join(", ") + " = …",
    }
}
