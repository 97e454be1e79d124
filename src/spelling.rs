//! The names of enum values in flags, files and JSON. They are here so that the public enums need no clap or serde.

use mines::{Level, Logic};

use crate::{AnimType, Deal, Status};

/// Normalises a name for comparison: trimmed, in lower case, and with hyphens for underscores and spaces.
pub fn plain(word: &str) -> String {
    word.trim().to_lowercase().replace(['_', ' '], "-")
}

/// Replaces non-ASCII spaces and removes zero-width ones. Pasted text often has them, and TOML rejects them.
pub fn with_plain_spaces(text: &str) -> String {
    let is_odd_space = |letter: char| letter.is_whitespace() && !letter.is_ascii();
    text.replace(is_odd_space, " ").replace(['\u{200b}', '\u{2060}', '\u{feff}'], "")
}

pub fn state_name(status: Status) -> &'static str {
    match status {
        Status::Playing => "playing",
        Status::Won => "won",
        Status::Lost => "lost",
    }
}

/// For `#[serde(with)]`: stores a value under its name.
pub mod by_name {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use super::NamedEnum;

    pub fn serialize<T: NamedEnum, S: Serializer>(value: &T, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(value.name())
    }

    pub fn deserialize<'de, T: NamedEnum, D: Deserializer<'de>>(source: D) -> Result<T, D::Error> {
        T::named(&String::deserialize(source)?).ok_or_else(|| D::Error::custom("it is not one of the names"))
    }
}

/// A value, the names that are accepted for it, and its line in `--help`. The first name is the one that is written.
pub type Names<T> = (T, &'static [&'static str], &'static str);

pub trait NamedEnum: Copy + PartialEq + 'static {
    const NAMES: &[Names<Self>];

    fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(value, ..)| *value == self).map_or("", |(_, names, _)| names[0])
    }

    fn named(word: &str) -> Option<Self> {
        let word = plain(word);
        Self::NAMES.iter().find(|(_, names, _)| names.contains(&word.as_str())).map(|&(value, ..)| value)
    }
}

impl NamedEnum for Level {
    const NAMES: &[Names<Self>] = &[
        (Self::Beginner, &["beginner"], "9x9 with 10 bombs"),
        (Self::Intermediate, &["intermediate"], "16x16 with 40 bombs"),
        (Self::Expert, &["expert"], "16 rows and 30 columns with 99 bombs"),
    ];
}

/// Saved games and records hold these names, so they must not change.
impl NamedEnum for Deal {
    const NAMES: &[Names<Self>] = &[
        (Self::NoGuess, &["no-guess"], "The first card is blank, and logic alone clears the board"),
        (Self::Opening, &["opening"], "The first card is blank; the rest is uniformly random"),
        (Self::Classic, &["classic"], "The first card is no bomb; the rest is uniformly random"),
        (Self::NoGuessEasy, &["no-guess-easy"], ""),
        (Self::NoGuessHard, &["no-guess-hard"], ""),
    ];
}

impl NamedEnum for Logic {
    const NAMES: &[Names<Self>] = &[
        (Self::Easy, &["easy"], "Every step reads one number"),
        (Self::Normal, &["normal"], "Steps read one number or two"),
        (Self::Hard, &["hard"], "Some steps need three or more numbers together"),
    ];
}

impl NamedEnum for AnimType {
    const NAMES: &[Names<Self>] = &[
        (Self::Random, &["random"], "Each card at a random moment"),
        (Self::LeftToRight, &["left-to-right"], "Column by column"),
        (Self::CentreToSides, &["centre-to-sides"], "From the middle column outward"),
        (Self::CentreSpread, &["centre-spread"], "From the middle card outward in rings"),
    ];
}
