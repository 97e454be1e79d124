//! The start of a run: the saved settings, the flags that override them, and the game to resume.

use std::path::{Path, PathBuf};

use chrono::NaiveDate;
use mines::solver::daily_game;
use mines::{Deal, Level, Setup};

use super::assistance::Assistance;
use super::waiting_room::WaitingRoom;
use super::{Controller, Notice};
use crate::AnimType;
use crate::store::{
    BoardSize, DESKTOP_REPLAY_BYTES, DEVICE_REPLAY_BYTES, Folders, GameChoice, KioskRules, Language,
    LevelChoice, Problem, Settings, Store, ThemeName,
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

    fn asks_for_mines(&self) -> bool {
        self.seeded
            || self.fits_screen
            || self.file.is_some()
            || self.board.is_some()
            || self.deal.is_some()
            || self.daily.is_some()
    }

    fn overriding(&self, saved: Settings) -> Settings {
        let saved = self.rules.applied_to(saved);
        self.rules.within_the_offer(Settings {
            game: self.game.or(self.asks_for_mines().then_some(GameChoice::Mines)).unwrap_or(saved.game),
            level: if self.fits_screen {
                LevelChoice::FitScreen
            } else {
                self.board.map_or(saved.level, LevelChoice::from)
            },
            deal: self.deal.unwrap_or(saved.deal),
            deal_effect: self.anim.or(saved.deal_effect),
            added_deal_effect: self.anim.map_or(saved.added_deal_effect, |_| String::new()),
            theme: self.theme.clone().map_or(saved.theme, ThemeName),
            muted: if self.kiosk { !saved.kiosk_sound } else { saved.muted },
            language: self.language.unwrap_or(saved.language),
            ..saved
        })
    }

    /// A launcher that always passes the same flags still resumes its game.
    fn resumes(&self, saved: Setup, shown: GameChoice) -> bool {
        !(self.seeded && shown == GameChoice::Mines)
            && self.board.is_none_or(|board| BoardSize::from(board) == saved.into())
            && self.deal.is_none_or(|deal| deal == saved.deal())
    }
}

impl Controller {
    /// Call it once. A saved board with too many bombs for the deal leaves a [`Self::refusal`].
    pub fn launch(&mut self, launch: &Launch, themes: &[String]) -> Result<(), StartError> {
        let exists =
            |theme: &String| themes.contains(theme) || ThemeName::folder(theme).is_some_and(Path::is_dir);
        if let Some(wanted) = launch.theme.clone().filter(|wanted| !exists(wanted)) {
            return Err(StartError::UnknownTheme { wanted, known: themes.join(", ") });
        }
        let chooses_a_game = launch.asks_for_mines() || launch.game.is_some() || launch.kiosk;
        self.learning.offers_guide = !chooses_a_game && launch.folders.are_unused();
        self.calendar = launch.calendar.clone();
        let mut defaults = Settings::default();
        if launch.on_device {
            defaults.level = LevelChoice::FitScreen;
        }
        let replay_bytes = if launch.on_device { DEVICE_REPLAY_BYTES } else { DESKTOP_REPLAY_BYTES };
        let (store, saved, mut games, problems) =
            Store::open(launch.folders.clone(), defaults, replay_bytes, self.jobs.ringer())?;
        let was_damaged = problems.iter().any(|problem| matches!(problem, Problem::Damaged { .. }));
        self.notices.warn_of(problems);
        self.assistance = Assistance::saved_in(&launch.folders.data);
        let game_shown_last = saved.game;
        self.settings = launch.overriding(saved);
        // It stays chosen, since it may be on a disk that is not there today.
        if !exists(&self.settings.theme.0) {
            self.notices.warn(Notice::UnknownTheme(self.settings.theme.0.clone()));
        }
        let operators_settings = self.settings.clone();
        self.copy_settings_to_properties();
        self.dealing.is_seeded = launch.seeded;

        match games.current.take_if(|saved| launch.resumes(saved.game.setup(), self.settings.game)) {
            Some(game) => self.restore_own_game(game),
            None => self.new_game(),
        }
        self.set_aside.games = games.replaced;
        self.copy_properties_to_settings();
        // Its signals are taken before saving starts, so that the game just read is not written back.
        self.follow_connector();
        // Unlike other flags, `--game` is saved, so the store is told of the game that the file has.
        self.start_saving(store, Settings { game: game_shown_last, ..self.settings.clone() });
        if let Some(game) = games.current {
            self.set_game_aside(game);
        }
        if was_damaged {
            self.restore_help_from_ledger();
        }
        if let Some((date, level)) = launch.daily {
            self.play_special_game(daily_game(date, level));
        }
        self.waiting_room = WaitingRoom::new(launch.rules.clone(), operators_settings, self.now);
        Ok(())
    }
}
