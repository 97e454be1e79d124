//! How flags, files and JSON spell the public enums, whose API thus owes nothing to clap or serde.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::{AnimType, Deal, Status};

/// Letter case, and the choice between a hyphen, an underscore and a space, do not matter.
pub fn plain(word: &str) -> String {
    word.trim().to_lowercase().replace(['_', ' '], "-")
}

pub fn state_name(status: Status) -> &'static str {
    match status {
        Status::Playing => "playing",
        Status::Won => "won",
        Status::Lost => "lost",
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
#[serde(remote = "Deal", rename_all = "kebab-case")]
pub enum StoredDeal {
    NoGuess,
    Opening,
    Classic,
}

#[derive(Clone, Copy)]
pub struct Spelled<T>(pub T);

impl ValueEnum for Spelled<Deal> {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self(Deal::NoGuess), Self(Deal::Opening), Self(Deal::Classic)]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, help) = match self.0 {
            Deal::NoGuess => ("no-guess", "The first card is blank, and logic alone clears the board"),
            Deal::Opening => ("opening", "The first card is blank; the rest is uniformly random"),
            Deal::Classic => ("classic", "The first card is no bomb; the rest is uniformly random"),
        };
        Some(PossibleValue::new(name).help(help))
    }
}

impl ValueEnum for Spelled<AnimType> {
    fn value_variants<'a>() -> &'a [Self] {
        use AnimType::{CentreSpread, CentreToSides, LeftToRight, Random};
        &[Self(Random), Self(LeftToRight), Self(CentreToSides), Self(CentreSpread)]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, aliases, help): (_, &[&str], _) = match self.0 {
            AnimType::Random => ("random", &["0"], "Each card at a random moment"),
            AnimType::LeftToRight => ("left-to-right", &["1"], "Column by column"),
            AnimType::CentreToSides => {
                ("centre-to-sides", &["2", "center-to-sides"], "From the middle column outward")
            }
            AnimType::CentreSpread => {
                ("centre-spread", &["3", "center-spread"], "From the middle card outward in rings")
            }
        };
        Some(PossibleValue::new(name).aliases(aliases).help(help))
    }
}
