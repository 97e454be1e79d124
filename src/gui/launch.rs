//! The start of a run: saved settings, the flags that override them, and the game to resume.

use std::sync::Arc;

use super::{App, markup};
use crate::launch::Launch;
use crate::mines::Setup;
use crate::store::{GameChoice, LevelChoice, Settings, Store};

#[derive(Debug, thiserror::Error)]
pub enum LaunchError {
    #[error("there is no theme called {wanted:?}; choose from {known}")]
    UnknownTheme { wanted: String, known: String },
    #[error("{} is neither a file nor a command; see `flipmine --help`", crate::system::terminal::printable(.0))]
    NoFile(std::path::PathBuf),
    #[error("no display to open a window on; try `flipmine play` for the terminal game ({0})")]
    NoDesktop(String),
    #[cfg(feature = "kms")]
    #[error(
        "no display was found; connect one, load its driver and stop any desktop that holds it, \
         or try `flipmine play` for the terminal game\n{0}"
    )]
    NoScreen(String),
    #[cfg(feature = "kms")]
    #[error("this user may not open {devices}; run `sudo usermod -aG {group} $USER` and log in again")]
    Forbidden { devices: &'static str, group: &'static str },
    #[error("the display failed; if a desktop or another game holds it, stop that first")]
    Display(#[from] slint::PlatformError),
    #[error("cannot start")]
    System(#[from] std::io::Error),
}

impl App {
    /// Call it once, before the window is shown.
    pub fn launch(&self, launch: Launch) -> Result<(), LaunchError> {
        let themes = self.theme_names();
        if let Some(wanted) = launch.theme.clone().filter(|wanted| !themes.contains(wanted)) {
            return Err(LaunchError::UnknownTheme { wanted, known: themes.join(", ") });
        }
        let mut defaults = Settings::default();
        if launch.on_device {
            defaults.level = LevelChoice::FitScreen;
        }
        let (store, saved, mut games, problems) = Store::open(launch.folders, defaults)?;
        let asks_for_mines =
            launch.seeded || launch.file.is_some() || launch.board.is_some() || launch.deal.is_some();
        let shown_last = saved.game;
        let settings = Settings {
            game: launch.game.or(asks_for_mines.then_some(GameChoice::Mines)).unwrap_or(saved.game),
            level: launch.board.map_or(saved.level, LevelChoice::from),
            deal: launch.deal.unwrap_or(saved.deal),
            deal_effect: launch.anim.or(saved.deal_effect),
            theme: launch.theme.unwrap_or(saved.theme),
            language: launch.language.unwrap_or(saved.language),
            ..saved
        };
        self.seeded.set(launch.seeded);
        let screen = self.screen();
        screen.set_full(launch.fullscreen || launch.kiosk || launch.on_device);
        screen.set_kiosk(launch.kiosk);
        screen.set_on_device(launch.on_device);
        self.apply_settings(&settings);
        problems.into_iter().for_each(|problem| self.tell(problem.into()));
        if !themes.contains(&settings.theme) {
            self.tell(markup::Notice {
                kind: markup::NoticeKind::UnknownTheme,
                name: settings.theme.as_str().into(),
                ..Default::default()
            });
        }

        // A launcher that always passes the same flags still resumes its game.
        let suits = |setup: Setup| {
            !(launch.seeded && settings.game == GameChoice::Mines)
                && launch.board.is_none_or(|board| LevelChoice::from(board) == setup.into())
                && launch.deal.is_none_or(|deal| deal == setup.deal())
        };
        let resumed = games.current.take_if(|current| suits(current.game.setup()));
        games.replaced.extend(games.current.take());
        match resumed {
            Some(snapshot) => {
                self.with_connector(|connector| connector.resume(Arc::unwrap_or_clone(snapshot)))
            }
            // As the New button does, this explains a saved board that has too many bombs for the deal.
            None => self.window.invoke_new_game(),
        }
        // A theme that does not exist counts as changed, so that it is complained of only once. So does
        // a game that a flag chose, so that the next start comes back to it.
        self.keep_in(
            store,
            games.replaced,
            Settings { theme: settings.theme, game: shown_last, ..self.current_settings() },
        );
        self.load_showing_game();
        Ok(())
    }
}
