use std::path::PathBuf;

use anyhow::Context;

use super::board_options::BoardOptions;
use crate::AnimType;
use crate::launch::Launch;
use crate::mines::{Deal, Level};
use crate::store::{Language, Place};

#[derive(clap::Args)]
pub struct Options {
    /// Pin the deal effect
    #[arg(long, value_name = "EFFECT", ignore_case = true)]
    anim: Option<AnimType>,
    /// A theme from the settings page, such as midnight
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
    /// The window's language
    #[arg(long, ignore_case = true)]
    lang: Option<Language>,
    /// Fill the screen
    #[arg(long)]
    fullscreen: bool,
    /// Keep settings, games and records here instead of in the standard folders
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    #[command(flatten)]
    board: BoardOptions,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let setup = options.board.setup(Level::Beginner.setup(Deal::default()))?;
    let place = match &options.data_dir {
        Some(folder) => Place::all_in(std::path::absolute(folder)?),
        None => Place::standard().context("there is no home folder to save in; pass --data-dir")?,
    };
    let launch = Launch {
        place,
        board: options.board.names_a_shape().then_some(setup),
        deal: options.board.deal,
        seeded: options.board.seed.is_some(),
        anim: options.anim,
        theme: options.theme.as_ref().map(|theme| theme.to_lowercase()),
        language: options.lang,
        fullscreen: options.fullscreen,
    };
    open(options.board.seed()?, launch)
}

#[cfg(feature = "gui")]
fn open(seed: u64, launch: Launch) -> anyhow::Result<()> {
    use crate::gui::{App, LaunchError};

    let no_display = |error: slint::PlatformError| {
        let cause = error.to_string();
        let cause = cause.lines().next().unwrap_or_default();
        anyhow::anyhow!("no display to open a window on; try `flipmine play` for the terminal game ({cause})")
    };
    let launched = std::time::Instant::now();
    let app = App::new(crate::OperateConnector::new(seed), move || launched.elapsed()).map_err(no_display)?;
    app.launch(launch).map_err(|error| match error {
        LaunchError::UnknownTheme { .. } => super::BadUsage(error.to_string()).into(),
        LaunchError::Store(_) => anyhow::Error::from(error),
    })?;
    Ok(app.run()?)
}

#[cfg(not(feature = "gui"))]
fn open(_: u64, _: Launch) -> anyhow::Result<()> {
    anyhow::bail!("this build has no window; try `flipmine play` for the terminal game")
}
