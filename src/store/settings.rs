//! The player's preferences, and how each is spelled in the settings file.

use std::ops::RangeInclusive;

use clap::ValueEnum;
use toml::Value;

use crate::AnimType;
use crate::formats::spelling::{Spelled, plain};
use crate::mines::{Deal, Grid, Level, Setup};

const LONG_PRESS_MS: RangeInclusive<i64> = 150..=3000;
const WINDOW_SIDE: RangeInclusive<u16> = 240..=8000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Speed {
    Normal,
    Fast,
    Off,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Language {
    /// Follow the system's locale
    System,
    /// English
    #[value(name = "en")]
    English,
    /// Simplified Chinese
    #[value(name = "zh", aliases = ["zh-cn", "zh_cn", "zh-hans"])]
    Chinese,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum GameChoice {
    Mines,
    #[value(name = "2048")]
    Twenty48,
    Snake,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelChoice {
    FitScreen,
    Board { grid: Grid, bombs: usize },
}

impl From<Setup> for LevelChoice {
    fn from(setup: Setup) -> Self {
        Self::Board { grid: setup.grid(), bombs: setup.bombs() }
    }
}

impl LevelChoice {
    fn spelling(self) -> String {
        let Self::Board { grid, bombs } = self else { return "fit-screen".into() };
        let level = Setup::new(grid, bombs, Deal::Classic).ok().and_then(Setup::level);
        level.map_or_else(|| format!("{}x{}x{bombs}", grid.cols(), grid.rows()), |level| name(&level))
    }

    fn read(word: &str) -> Option<Self> {
        let sizes: Option<Vec<usize>> = word.split('x').map(|size| size.parse().ok()).collect();
        match sizes.as_deref() {
            Some(&[cols, rows, bombs]) => {
                Setup::new(Grid::new(rows, cols).ok()?, bombs, Deal::Classic).ok().map(Self::from)
            }
            _ if word == "fit-screen" => Some(Self::FitScreen),
            _ => named::<Level>(word).map(|level| level.setup(Deal::Classic).into()),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WindowChoice {
    /// Whatever suits the board.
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

    fn spelling(self) -> String {
        match self {
            Self::Suited => "auto".into(),
            Self::Maximised => "maximised".into(),
            Self::Size { width, height } => format!("{width}x{height}"),
        }
    }

    fn read(word: &str) -> Option<Self> {
        match word {
            "auto" => Some(Self::Suited),
            "maximised" | "maximized" => Some(Self::Maximised),
            _ => word
                .split_once('x')
                .and_then(|(width, height)| Self::sized(width.parse().ok()?, height.parse().ok()?)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// The one that was showing last.
    pub game: GameChoice,
    pub level: LevelChoice,
    pub deal: Deal,
    /// `None` picks one at every deal.
    pub deal_effect: Option<AnimType>,
    pub animation: Speed,
    /// The markup knows which names there are.
    pub theme: String,
    pub language: Language,
    pub question_marks: bool,
    pub left_click_chord: bool,
    pub long_press_ms: i32,
    pub window: WindowChoice,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            game: GameChoice::Mines,
            level: Level::Beginner.setup(Deal::default()).into(),
            deal: Deal::default(),
            deal_effect: None,
            animation: Speed::Normal,
            theme: "system".into(),
            language: Language::System,
            question_marks: false,
            left_click_chord: true,
            long_press_ms: 400,
            window: WindowChoice::Suited,
        }
    }
}

/// One line of the settings file.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub key: &'static str,
    pub value: Value,
    /// In no language, since both the file and the window show it.
    pub allowed: &'static str,
}

impl Settings {
    pub(super) fn entries(&self) -> [Entry; 11] {
        let entry = |key, value: Value, allowed| Entry { key, value, allowed };
        let effect = self.deal_effect.map_or("any".into(), |effect| name(&Spelled(effect)));
        [
            entry("game", name(&self.game).into(), r#""mines", "2048", "snake""#),
            entry(
                "level",
                self.level.spelling().into(),
                r#""beginner", "intermediate", "expert", "fit-screen", "20x12x40""#,
            ),
            entry("deal", name(&Spelled(self.deal)).into(), r#""no-guess", "opening", "classic""#),
            entry(
                "deal-effect",
                effect.into(),
                r#""any", "random", "left-to-right", "centre-to-sides", "centre-spread""#,
            ),
            entry("animation", name(&self.animation).into(), r#""normal", "fast", "off""#),
            entry("theme", self.theme.as_str().into(), r#""system", "midnight", "daylight", …"#),
            entry("language", name(&self.language).into(), r#""system", "en", "zh""#),
            entry("question-marks", self.question_marks.into(), "true, false"),
            entry("left-click-chord", self.left_click_chord.into(), "true, false"),
            entry("long-press-ms", self.long_press_ms.into(), "150 … 3000"),
            entry("window", self.window.spelling().into(), r#""auto", "maximised", "240x240" … "8000x8000""#),
        ]
    }

    /// The lines that differ from `before`.
    pub fn changes_from(&self, before: &Self) -> Vec<Entry> {
        self.entries()
            .into_iter()
            .zip(before.entries())
            .filter(|(now, before)| now != before)
            .map(|(now, _)| now)
            .collect()
    }

    /// `None` if there is no such key, or the value is not allowed.
    pub(super) fn set(&mut self, key: &str, value: &Value) -> Option<()> {
        let word = value.as_str().map(plain);
        match key {
            "game" => self.game = named(&word.or_else(|| Some(value.as_integer()?.to_string()))?)?,
            "level" => self.level = LevelChoice::read(&word?)?,
            "deal" => self.deal = named::<Spelled<_>>(&word?)?.0,
            "deal-effect" if word.as_deref() == Some("any") => self.deal_effect = None,
            "deal-effect" => self.deal_effect = Some(named::<Spelled<_>>(&word?)?.0),
            "animation" => self.animation = named(&word?)?,
            "theme" => self.theme = word?,
            "language" => self.language = named(&word?)?,
            "question-marks" => self.question_marks = value.as_bool()?,
            "left-click-chord" => self.left_click_chord = value.as_bool()?,
            "long-press-ms" => {
                self.long_press_ms = value.as_integer().filter(|ms| LONG_PRESS_MS.contains(ms))? as i32
            }
            "window" => self.window = WindowChoice::read(&word?)?,
            _ => return None,
        }
        Some(())
    }
}

/// What a line that could not be read might have said: its key's values, or else the keys.
pub(super) fn expected_of(line: &str) -> String {
    let (entries, key) =
        (Settings::default().entries(), plain(line.split(['=', ':']).next().unwrap_or_default()));
    match entries.iter().find(|entry| entry.key == key) {
        Some(entry) => format!("{key} = {}", entry.allowed),
        None => entries.map(|entry| entry.key).join(", ") + " = …",
    }
}

fn name(value: &impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
}

fn named<T: ValueEnum>(word: &str) -> Option<T> {
    T::from_str(word, true).ok()
}
