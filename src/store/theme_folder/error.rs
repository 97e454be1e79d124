//! What can be wrong with a theme.

use std::path::PathBuf;

use formats::At;

use crate::system::terminal::printable;

/// What is wrong with a theme, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {at}{kind}", printable(file))]
pub struct ThemeError {
    pub file: PathBuf,
    pub at: At,
    pub kind: ThemeErrorKind,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ThemeErrorKind {
    /// An untranslated message, usually from the system or from the library that read the file.
    #[error("{}", printable(.0))]
    Unreadable(String),
    #[error("there is no such file")]
    NotFound,
    /// What a valid line or file would be. It has no prose, so it needs no translation.
    #[error("expected {0}")]
    BadValue(String),
    #[error("`{}` is not a key of a theme, so it is passed over", printable(.0))]
    UnknownKey(String),
    #[error("there is no {key} called `{}`, so the usual one is used; `flipmine-design --export` adds it", printable(.name))]
    UnknownEffect { key: &'static str, name: String },
    #[error("`{0}` is in milliseconds, so write 400 for 0.4 seconds")]
    TimeInSeconds(&'static str),
    #[error("this theme is for a newer Flipmine")]
    NewerVersion,
    #[error("it is not a plain file inside the theme's folder")]
    Outside,
    #[error("it is larger than the limit of {0} MB")]
    TooLarge(u64),
    #[error("it holds more than the limit of {0} files")]
    TooManyFiles(usize),
    #[error("a side of it is longer than the limit of {0} pixels")]
    TooManyPixels(u32),
    #[error("an SVG may not use <{0}>, which is a photo or an image fill; export it as a PNG")]
    ForbiddenElement(&'static str),
    /// With the likely cause as a drawing program names it, if one is known.
    #[error("the theme takes too much time or memory to load; {}", .0.map_or("make this file simpler".into(), |cause| format!("take out {cause}, or export it as a PNG")))]
    TooIntricate(Option<&'static str>),
}

impl ThemeErrorKind {
    pub fn unreadable(error: impl ToString) -> Self {
        Self::Unreadable(error.to_string())
    }

    pub fn in_file(self, file: PathBuf) -> ThemeError {
        ThemeError { file, at: At::Whole, kind: self }
    }
}
