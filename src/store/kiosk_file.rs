//! `kiosk.toml`, in which an operator says what visitors may do. docs/embedded.md describes it.

use std::fs::File;
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use formats::FormatError;
use mines::Level;
use toml::Value;

use super::choices::{GameChoice, LevelChoice, SettingValue};
use super::settings::{Settings, expected_of};
use super::statements::{self, Meaning};
use crate::spelling::NamedEnum;
use crate::system::terminal::printable;

const MOST_BYTES: usize = 64 << 10;
const GAMES: [&str; 3] = ["mines", "2048", "snake"];
/// A kiosk starts on the first that is offered, unless its own level is.
const LEVELS: [&str; 5] = ["fit-screen", "beginner", "intermediate", "expert", "custom"];
/// The controls of the settings page.
const SETTINGS: &[&str] = &[
    "language",
    "theme",
    "animation",
    "sound",
    "deal",
    "deal-effect",
    "flip",
    "wave",
    "long-press-ms",
    "question-marks",
    "left-click-chord",
    "click-flags",
    "dim-finished",
    "no-help",
    "flat-flips",
];

#[derive(Debug, thiserror::Error)]
pub enum KioskFileError {
    #[error(transparent)]
    Unreadable(#[from] FormatError),
    #[error("it is larger than the limit of {} KB", MOST_BYTES >> 10)]
    TooLarge,
    #[error("line {line} is not understood; expected {}", printable(.expected))]
    NotUnderstood { line: usize, expected: String },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct KioskRules {
    /// The games, levels and settings that visitors are not offered, by their names in the file.
    withheld: Vec<&'static str>,
    pub idle_reset: Option<Duration>,
    pub demo: bool,
    pub blank_after: Option<Duration>,
    /// Clockwise, in degrees.
    pub rotation: Option<u16>,
    pub scale: Option<f32>,
    /// They take the place of the saved ones.
    settings: Vec<(String, Value)>,
}

impl KioskRules {
    /// The seconds that a kiosk can be told to wait.
    pub const WAITS: RangeInclusive<u64> = 5..=86_400;
    pub const SCALES: RangeInclusive<f32> = 0.5..=4.0;

    pub fn open(path: &Path) -> Result<Self, KioskFileError> {
        Self::read(&formats::read_text(File::open(path).map_err(FormatError::from)?)?)
    }

    /// A fault refuses the whole file, since a lock that is passed over would go unnoticed.
    pub fn read(text: &str) -> Result<Self, KioskFileError> {
        if text.len() > MOST_BYTES {
            return Err(KioskFileError::TooLarge);
        }
        let mut rules = Self::default();
        for statement in statements::split(text) {
            match &statement.meaning {
                Meaning::Nothing => Some(()),
                Meaning::Assignment { key, value } => rules.set(key, value),
                Meaning::Tables | Meaning::NotToml => None,
            }
            .ok_or_else(|| KioskFileError::NotUnderstood {
                line: statement.line,
                expected: expected(&statement.text),
            })?;
        }
        Ok(rules)
    }

    /// It also has "settings", "level" and "daily" if there is nothing left to choose on those pages.
    pub fn withheld(&self) -> Vec<&'static str> {
        let offered = |names: &[&str]| names.iter().filter(|name| self.offers(name)).count();
        let has_one_level = offered(&LEVELS) == 1 && !self.offers("custom");
        // Only the first try at a daily board counts, and visitors would share it.
        let has_no_daily = offered(&Level::ALL.map(Level::name)) == 0 || self.idle_reset.is_some();
        let empty_pages =
            [("settings", offered(SETTINGS) == 0), ("level", has_one_level), ("daily", has_no_daily)];
        let empty_pages = empty_pages.into_iter().filter_map(|(page, is_empty)| is_empty.then_some(page));
        self.withheld.iter().copied().chain(empty_pages).collect()
    }

    pub fn offers_game(&self, game: GameChoice) -> bool {
        self.offers(game.name())
    }

    pub fn offers_level(&self, level: LevelChoice) -> bool {
        let spelled = level.to_toml();
        self.offers(spelled.as_str().filter(|name| LEVELS.contains(name)).unwrap_or("custom"))
    }

    /// The settings that the kiosk starts with.
    pub fn applied_to(&self, mut settings: Settings) -> Settings {
        for (key, value) in &self.settings {
            settings.set(key, value);
        }
        self.within_the_offer(settings)
    }

    /// A game or a level that is not offered gives way to the first that is.
    pub fn within_the_offer(&self, mut settings: Settings) -> Settings {
        let first_offered =
            |names: &[&str]| names.iter().find(|name| self.offers(name)).map(|&name| Value::from(name));
        if !self.offers_game(settings.choices.game) {
            first_offered(&GAMES).and_then(|game| settings.set("game", &game));
        }
        if !self.offers_level(settings.next_deal.level) {
            first_offered(&LEVELS).and_then(|level| settings.set("level", &level));
        }
        settings
    }

    fn offers(&self, name: &str) -> bool {
        !self.withheld.contains(&name)
    }

    fn set(&mut self, key: &str, value: &Value) -> Option<()> {
        match key {
            "version" => (value.as_integer()? == 1).then_some(())?,
            "games" => self.offer_only(&GAMES, value)?,
            "levels" => self.offer_only(&LEVELS, value)?,
            "locked" => self.withheld.extend(chosen(SETTINGS, value)?),
            "idle-reset" => self.idle_reset = Some(wait(value)?),
            "blank-after" => self.blank_after = Some(wait(value)?),
            "demo" => self.demo = value.as_bool()?,
            "rotate" => self.rotation = Some(rotation(value)?),
            "scale" => self.scale = Some(scale(value)?),
            _ => {
                Settings::default().set(key, value)?;
                self.settings.push((key.into(), value.clone()));
            }
        }
        Some(())
    }

    fn offer_only(&mut self, names: &[&'static str], value: &Value) -> Option<()> {
        let offered = chosen(names, value).filter(|offered| !offered.is_empty())?;
        self.withheld.retain(|name| !names.contains(name));
        self.withheld.extend(names.iter().filter(|name| !offered.contains(name)));
        Some(())
    }
}

/// A list of some of the `names`, or one of them, or "all".
fn chosen(names: &[&'static str], value: &Value) -> Option<Vec<&'static str>> {
    let words: Vec<String> = match value {
        Value::Array(values) => values.iter().map(String::from_toml).collect::<Option<_>>()?,
        one => vec![String::from_toml(one)?],
    };
    if words == ["all"] {
        return Some(names.to_vec());
    }
    words.iter().map(|word| names.iter().copied().find(|name| name == word)).collect()
}

fn wait(value: &Value) -> Option<Duration> {
    let seconds = value.as_integer()?.try_into().ok();
    seconds.filter(|seconds| KioskRules::WAITS.contains(seconds)).map(Duration::from_secs)
}

fn rotation(value: &Value) -> Option<u16> {
    [0, 90, 180, 270].into_iter().find(|&degrees| value.as_integer() == Some(degrees.into()))
}

fn scale(value: &Value) -> Option<f32> {
    let factor = value.as_float().or(value.as_integer().map(|whole| whole as f64))?;
    Some(factor as f32).filter(|factor| KioskRules::SCALES.contains(factor))
}

fn expected(line: &str) -> String {
    let key = statements::intended_key(line);
    let (least, most) = KioskRules::WAITS.into_inner();
    match key.as_str() {
        "version" => "version = 1".into(),
        "games" => format!("games = some of {GAMES:?}"),
        "levels" => format!("levels = some of {LEVELS:?}"),
        "locked" => format!("locked = \"all\", or some of {SETTINGS:?}"),
        "idle-reset" | "blank-after" => format!("{key} = {least} … {most}"),
        "demo" => "demo = true, false".into(),
        "rotate" => "rotate = 0, 90, 180, 270".into(),
        "scale" => format!("scale = {} … {}", KioskRules::SCALES.start(), KioskRules::SCALES.end()),
        _ => match expected_of(line) {
            setting if setting.starts_with(&format!("{key} =")) => setting,
            keys => format!("games, levels, locked, idle-reset, demo, blank-after, rotate, scale, {keys}"),
        },
    }
}
