//! The kinds of value that a setting can have, and how the settings file spells each.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;

use mines::{Deal, Grid, Level, Setup};
use toml::Value;

use super::BoardSize;
use crate::spelling::{NamedEnum, Names, plain};

const WINDOW_SIDE: RangeInclusive<u16> = 240..=8000;

pub trait SettingValue: Sized {
    fn to_toml(&self) -> Value;

    /// `None` if the value is not allowed.
    fn from_toml(value: &Value) -> Option<Self>;

    /// The allowed values, for an error message. It has no prose, since the window shows it untranslated.
    fn allowed() -> String;
}

/// The value as a normalised name. Integers count too, because people write `game = 2048` without quotes.
fn word_of(value: &Value) -> Option<String> {
    value.as_str().map(plain).or_else(|| Some(value.as_integer()?.to_string()))
}

impl<T: NamedEnum> SettingValue for T {
    fn to_toml(&self) -> Value {
        self.name().into()
    }

    fn from_toml(value: &Value) -> Option<Self> {
        Self::named(&word_of(value)?)
    }

    fn allowed() -> String {
        Self::NAMES.iter().map(|(_, names, _)| format!("{:?}", names[0])).collect::<Vec<_>>().join(", ")
    }
}

/// `None`, which is written as `"any"`, leaves the choice to the game.
impl<T: NamedEnum> SettingValue for Option<T> {
    fn to_toml(&self) -> Value {
        self.map_or("any", T::name).into()
    }

    fn from_toml(value: &Value) -> Option<Self> {
        if word_of(value)? == "any" { Some(None) } else { T::from_toml(value).map(Some) }
    }

    fn allowed() -> String {
        format!(r#""any", {}"#, T::allowed())
    }
}

impl SettingValue for bool {
    fn to_toml(&self) -> Value {
        (*self).into()
    }

    fn from_toml(value: &Value) -> Option<Self> {
        value.as_bool()
    }

    fn allowed() -> String {
        "true, false".into()
    }
}

/// An id from one of the markup's lists.
impl SettingValue for String {
    fn to_toml(&self) -> Value {
        self.as_str().into()
    }

    fn from_toml(value: &Value) -> Option<Self> {
        word_of(value)
    }

    fn allowed() -> String {
        r#""…""#.into()
    }
}

/// A whole number from `LEAST` to `MOST`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Between<const LEAST: i32, const MOST: i32>(i32);

impl<const LEAST: i32, const MOST: i32> From<i32> for Between<LEAST, MOST> {
    fn from(number: i32) -> Self {
        Self(number.clamp(LEAST, MOST))
    }
}

impl<const LEAST: i32, const MOST: i32> From<Between<LEAST, MOST>> for i32 {
    fn from(number: Between<LEAST, MOST>) -> Self {
        number.0
    }
}

impl<const LEAST: i32, const MOST: i32> SettingValue for Between<LEAST, MOST> {
    fn to_toml(&self) -> Value {
        self.0.into()
    }

    fn from_toml(value: &Value) -> Option<Self> {
        value.as_integer()?.try_into().ok().filter(|number| (LEAST..=MOST).contains(number)).map(Self)
    }

    fn allowed() -> String {
        format!("{LEAST} … {MOST}")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speed {
    Normal,
    Fast,
    Off,
}

impl NamedEnum for Speed {
    const NAMES: &[Names<Self>] =
        &[(Self::Normal, &["normal"], ""), (Self::Fast, &["fast"], ""), (Self::Off, &["off"], "")];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameChoice {
    Mines,
    Twenty48,
    Snake,
}

impl NamedEnum for GameChoice {
    const NAMES: &[Names<Self>] =
        &[(Self::Mines, &["mines"], ""), (Self::Twenty48, &["2048"], ""), (Self::Snake, &["snake"], "")];
}

/// The name of a built-in or installed theme, or the absolute path of a theme's folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ThemeName(pub String);

impl ThemeName {
    pub fn folder(name: &str) -> Option<&Path> {
        Some(Path::new(name)).filter(|path| path.is_absolute())
    }
}

impl Default for ThemeName {
    fn default() -> Self {
        Self("system".into())
    }
}

impl SettingValue for ThemeName {
    fn to_toml(&self) -> Value {
        self.0.as_str().into()
    }

    fn from_toml(value: &Value) -> Option<Self> {
        let path = value.as_str().filter(|text| Self::folder(text).is_some());
        path.map(String::from).or_else(|| word_of(value)).map(Self)
    }

    fn allowed() -> String {
        r#""system", "midnight", "daylight", …"#.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelChoice {
    FitScreen,
    Board(BoardSize),
}

impl From<Setup> for LevelChoice {
    fn from(setup: Setup) -> Self {
        Self::Board(setup.into())
    }
}

impl SettingValue for LevelChoice {
    fn to_toml(&self) -> Value {
        let Self::Board(board) = self else { return "fit-screen".into() };
        match board.setup().and_then(Setup::level) {
            Some(level) => level.to_toml(),
            None => format!("{}x{}x{}", board.cols, board.rows, board.bombs).into(),
        }
    }

    fn from_toml(value: &Value) -> Option<Self> {
        let word = word_of(value)?;
        let sizes: Option<Vec<usize>> = word.split('x').map(|size| size.parse().ok()).collect();
        match sizes.as_deref() {
            Some(&[cols, rows, bombs]) => BoardSize { rows, cols, bombs }.setup().map(Self::from),
            _ if word == "fit-screen" => Some(Self::FitScreen),
            _ => Level::named(&word).map(|level| level.setup(Deal::Classic).into()),
        }
    }

    fn allowed() -> String {
        Level::allowed() + r#", "fit-screen", "20x12x40""#
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WindowChoice {
    /// The window is sized to fit the board.
    #[default]
    Suited,
    Maximised,
    Size {
        width: u16,
        height: u16,
    },
}

impl WindowChoice {
    pub fn sized(width: u16, height: u16) -> Option<Self> {
        [width, height].iter().all(|side| WINDOW_SIDE.contains(side)).then_some(Self::Size { width, height })
    }
}

impl SettingValue for WindowChoice {
    fn to_toml(&self) -> Value {
        match self {
            Self::Suited => "auto".into(),
            Self::Maximised => "maximised".into(),
            Self::Size { width, height } => format!("{width}x{height}").into(),
        }
    }

    fn from_toml(value: &Value) -> Option<Self> {
        match word_of(value)?.as_str() {
            "auto" => Some(Self::Suited),
            "maximised" => Some(Self::Maximised),
            size => {
                let (width, height) = size.split_once('x')?;
                Self::sized(width.parse().ok()?, height.parse().ok()?)
            }
        }
    }

    fn allowed() -> String {
        let (least, most) = WINDOW_SIDE.into_inner();
        format!(r#""auto", "maximised", "{least}x{least}" … "{most}x{most}""#)
    }
}

/// The pixels from one card to the next that the player chose, for each shape of board, by its columns and rows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Zooms(BTreeMap<(u8, u8), u16>);

impl Zooms {
    pub fn of(&self, grid: Grid) -> Option<u16> {
        self.0.get(&(grid.cols() as u8, grid.rows() as u8)).copied()
    }

    /// A pitch of 0 goes back to the usual size.
    pub fn set(&mut self, grid: Grid, pitch: u16) {
        self.0.insert((grid.cols() as u8, grid.rows() as u8), pitch);
        self.0.retain(|_, pitch| *pitch > 0);
    }
}

impl SettingValue for Zooms {
    fn to_toml(&self) -> Value {
        Value::Table(
            self.0
                .iter()
                .map(|((cols, rows), &pitch)| (format!("{cols}x{rows}"), i64::from(pitch).into()))
                .collect(),
        )
    }

    fn from_toml(value: &Value) -> Option<Self> {
        let entry = |(shape, pitch): (&String, &Value)| {
            let (cols, rows) = shape.split_once(['x', 'X'])?;
            Some(((cols.parse().ok()?, rows.parse().ok()?), pitch.as_integer()?.try_into().ok()?))
        };
        value.as_table()?.iter().map(entry).collect::<Option<_>>().map(Self)
    }

    fn allowed() -> String {
        "{ 30x16 = 28, … }".into()
    }
}
