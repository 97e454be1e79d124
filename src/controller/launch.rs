//! The flags of a run, and how they override the saved settings.

use std::path::{Path, PathBuf};

use chrono::NaiveDate;
use mines::{Deal, Level, Setup};

use crate::AnimType;
use crate::store::{
    BoardSize, Choices, DESKTOP_REPLAY_BYTES, DEVICE_REPLAY_BYTES, Folders, GameChoice, KioskRules, Language,
    LevelChoice, NextDeal, Preferences, Settings, ThemeName,
};
use crate::system::calendar::Calendar;

/// What the command line asks of the window. Whatever it leaves out comes from the saved settings.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub folders: Folders,
    pub game: Option<GameChoice>,
    /// A board or a replay to open.
    pub file: Option<PathBuf>,
    /// Only its shape and bombs count.
    pub board: Option<Setup>,
    pub fits_screen: bool,
    pub deal: Option<Deal>,
    pub daily: Option<(NaiveDate, Level)>,
    /// A seed asks for a new game.
    pub seeded: bool,
    pub anim: Option<AnimType>,
    /// A name, or the absolute path of a folder.
    pub theme: Option<String>,
    pub language: Option<Language>,
    pub fullscreen: bool,
    /// The player can neither leave the game nor reach files.
    pub kiosk: bool,
    pub rules: KioskRules,
    /// What is wrong with the options. A panel has no terminal, so it shows this in place of the game.
    pub startup_error: Option<String>,
    /// The game draws straight to the display, with no window system.
    pub on_device: bool,
    /// Clockwise, in degrees.
    pub rotation: Option<u16>,
    pub scale: Option<f32>,
    pub calendar: Calendar,
    /// The game's program, which tries themes out, where that is not the one that is running.
    pub program: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("there is no theme called {wanted:?}; choose from {known}")]
    UnknownTheme { wanted: String, known: String },
    #[error("cannot start")]
    System(#[from] std::io::Error),
}

impl Launch {
    /// With no flag but `--data-dir`.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self { folders: Folders::all_in(folder.into()), ..Self::default() }
    }

    /// Whoever names a theme's folder on a desktop is making that theme, and gets the designer's keys.
    pub fn edits_a_theme(&self) -> bool {
        !self.kiosk
            && !self.on_device
            && self.theme.as_deref().and_then(ThemeName::folder).is_some_and(Path::is_dir)
    }

    pub(super) fn chooses_a_game(&self) -> bool {
        self.asks_for_mines() || self.game.is_some() || self.kiosk
    }

    pub(super) fn default_settings(&self) -> Settings {
        let mut defaults = Settings::default();
        if self.on_device {
            defaults.next_deal.level = LevelChoice::FitScreen;
        }
        defaults
    }

    pub(super) fn most_replay_bytes(&self) -> u64 {
        if self.on_device { DEVICE_REPLAY_BYTES } else { DESKTOP_REPLAY_BYTES }
    }

    /// The settings of this run: the saved ones, under the kiosk's file, under the flags.
    pub(super) fn overriding(&self, saved: Settings) -> Settings {
        let Settings { choices, next_deal, preferences } = self.rules.applied_to(saved);
        let level = self.fits_screen.then_some(LevelChoice::FitScreen).or(self.board.map(LevelChoice::from));
        self.rules.within_the_offer(Settings {
            next_deal: NextDeal {
                level: level.unwrap_or(next_deal.level),
                deal: self.deal.unwrap_or(next_deal.deal),
                deal_effect: self.anim.or(next_deal.deal_effect),
                ..next_deal
            },
            preferences: Preferences {
                added_deal_effect: self.anim.map_or(preferences.added_deal_effect, |_| String::new()),
                muted: if self.kiosk { !choices.kiosk_sound } else { preferences.muted },
                language: self.language.unwrap_or(preferences.language),
                ..preferences
            },
            choices: Choices {
                game: self
                    .game
                    .or(self.asks_for_mines().then_some(GameChoice::Mines))
                    .unwrap_or(choices.game),
                theme: self.theme.clone().map_or(choices.theme, ThemeName),
                ..choices
            },
        })
    }

    /// A launcher that always passes the same flags still resumes its game.
    pub(super) fn resumes(&self, saved: Setup, shown: GameChoice) -> bool {
        !(self.seeded && shown == GameChoice::Mines)
            && self.board.is_none_or(|board| BoardSize::from(board) == saved.into())
            && self.deal.is_none_or(|deal| deal == saved.deal())
    }

    fn asks_for_mines(&self) -> bool {
        self.seeded
            || self.fits_screen
            || self.file.is_some()
            || self.board.is_some()
            || self.deal.is_some()
            || self.daily.is_some()
    }
}
