//! What is kept between runs: settings, games in progress and records. See docs/storage.md.

mod choices;
mod documents;
mod files;
mod first_tries;
mod game_line;
mod games;
mod games_log;
mod history;
mod kiosk_file;
mod language;
mod ledger;
mod lines;
mod lock;
mod records;
mod replays;
mod settings;
mod settings_file;
mod shared_log;
mod shared_state;
mod statements;
mod statistics;
mod tally;
pub mod theme_folder;
mod writer;
mod writer_thread;

use std::env;
use std::path::PathBuf;

pub use choices::{GameChoice, LevelChoice, Speed, ThemeName, WindowChoice};
pub use documents::{open_document, save_document};
use etcetera::BaseStrategy;
pub use files::Problem;
pub use first_tries::FirstTries;
pub use games::{OrphanedGames, games_of_every_copy};
pub use games_log::SavedGames;
pub use history::HistoryEdit;
pub use kiosk_file::KioskRules;
pub use language::Language;
pub use ledger::{Ledger, LedgerEntry};
pub use records::{Record, RecordId};
pub use replays::{DESKTOP_REPLAY_BYTES, DEVICE_REPLAY_BYTES};
#[cfg(all(feature = "gui", not(test)))]
pub(crate) use settings::with_every_setting;
pub use settings::{Choices, NextDeal, Preferences, Settings};
pub use shared_log::SharedLog;
pub use shared_state::{Edit, SharedState, load as load_shared_state};
pub use statistics::{BoardSize, Statistics};
pub use tally::Tally;
pub use writer::{EmergencySave, NotSaved, Reply, Request, Store};

/// The folders that the files are in.
#[derive(Clone, Debug, Default)]
pub struct Folders {
    pub settings: PathBuf,
    pub data: PathBuf,
    pub themes: PathBuf,
}

impl Folders {
    pub fn all_in(folder: PathBuf) -> Self {
        Self { settings: folder.clone(), themes: folder.join("themes"), data: folder }
    }

    /// Where `flipmine-design` saves, so that trying markup out never touches a player's games. It shares the themes.
    pub fn for_designing(self) -> Self {
        Self { themes: self.themes, ..Self::all_in(self.data.join("design")) }
    }

    /// Whether no run has left anything here yet. Lock files and themes do not count, nor does the ledger, which
    /// the terminal also writes.
    pub fn are_unused(&self) -> bool {
        let files = [&self.settings, &self.data].into_iter().flat_map(std::fs::read_dir).flatten().flatten();
        !files
            .filter(|file| file.file_name() != <Ledger as shared_log::Summary>::FILE)
            .map(|file| file.path())
            .any(|file| file.extension().is_some_and(|kind| kind == "toml" || kind == "jsonl"))
    }

    /// The settings as they are saved now. Nothing is written.
    pub fn saved_settings(&self) -> Settings {
        settings_file::SettingsFile::peek(&self.settings)
    }

    /// The folders that hold theme folders: the user's own, and then the system's.
    pub fn theme_folder_parents(&self) -> Vec<PathBuf> {
        let (variable, usual) = if cfg!(windows) {
            ("PROGRAMDATA", "")
        } else {
            ("XDG_DATA_DIRS", "/usr/local/share:/usr/share")
        };
        let system = env::var_os(variable).filter(|list| !list.is_empty()).unwrap_or(usual.into());
        let system = env::split_paths(&system)
            .filter(|path| path.is_absolute())
            .map(|path| path.join("flipmine").join("themes"));
        [self.themes.clone()].into_iter().chain(system).collect()
    }

    /// `None` for a user with no home folder.
    pub fn standard() -> Option<Self> {
        let folders = etcetera::base_strategy::choose_native_strategy().ok()?;
        // On macOS the configuration folder is for property lists only.
        let settings = if cfg!(target_os = "macos") { folders.data_dir() } else { folders.config_dir() };
        Some(Self {
            settings: settings.join("flipmine"),
            ..Self::all_in(folders.data_dir().join("flipmine"))
        })
    }
}
