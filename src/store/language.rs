//! The window's languages: English, and one for each folder of ui/lang.

use crate::spelling::{NamedEnum, Names};
use crate::system::locale;

/// A language, identified by the name of its folder in ui/lang.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Language(&'static str);

const SYSTEM: Names<Language> = (Language::SYSTEM, &["system"], "Follow the system's locale");
const ENGLISH: Names<Language> = (Language::ENGLISH, &["en"], "English");

impl NamedEnum for Language {
    const NAMES: &[Names<Self>] = include!(concat!(env!("OUT_DIR"), "/languages.rs"));
}

impl Language {
    pub const SYSTEM: Self = Self("");
    pub const ENGLISH: Self = Self("en");

    /// Every language, with its name in that language.
    pub fn all() -> impl Iterator<Item = (Self, &'static str)> {
        Self::NAMES[1..].iter().map(|&(language, _, name)| (language, name))
    }

    pub fn folder(self) -> &'static str {
        self.0
    }

    /// This language, or for [`Self::SYSTEM`] the one closest to the system's locale.
    pub fn in_use(self) -> Self {
        let of_system = || locale::wanted().iter().find_map(|locale| Self::closest_to(locale));
        if self == Self::SYSTEM { of_system().unwrap_or(Self::ENGLISH) } else { self }
    }

    pub fn in_folder(folder: &str) -> Option<Self> {
        Self::all().map(|(language, _)| language).find(|language| language.0 == folder)
    }

    /// The nearest to a locale such as `es_MX.UTF-8` or `zh-Hant-HK`, found by dropping its parts from the end.
    pub fn closest_to(locale: &str) -> Option<Self> {
        let shorter = |locale: &&str| locale.rfind(['-', '_', '.', '@']);
        std::iter::successors(Some(locale), |locale| Some(&locale[..shorter(locale)?])).find_map(Self::named)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_locale_picks_the_closest_language() {
        for (locales, folder) in [
            ("es_MX.UTF-8 es-419 ES", Some("es")),
            ("pt_PT pt-BR pt", Some("pt_BR")),
            ("zh zh_CN zh_SG zh-Hans-HK", Some("zh_CN")),
            ("zh_TW zh_HK.UTF-8 zh-Hant-MO zh-Hant-CN", Some("zh_TW")),
            ("de_AT@euro de-CH-1996", Some("de")),
            ("en_GB en", Some("en")),
            ("C.UTF-8 tlh_DE - est", None),
        ] {
            for locale in locales.split(' ') {
                assert_eq!(Language::closest_to(locale).map(Language::folder), folder, "{locale}");
            }
        }
    }
}
