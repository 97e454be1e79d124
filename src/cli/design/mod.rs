//! The command line of `flipmine-design`.

#[cfg(all(feature = "live", not(test)))]
mod run;

use std::path::PathBuf;

#[cfg(all(feature = "live", not(test)))]
pub use self::run::main;
use super::window;

/// Flipmine, run from markup that you can edit. It reloads at every save
///
/// F5 shows the last move or deal again, F6 slows animation down, F7 opens the gallery and F8 the studio.
#[derive(clap::Parser)]
#[command(name = "flipmine-design", version)]
struct Arguments {
    /// The folder of markup. If it is new or empty, the game's own is written into it
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    markup: PathBuf,
    /// Open no window. Report the markup's error, or what the game would not draw
    #[arg(long, group = "task")]
    check: bool,
    /// Write the markup's new and changed flips, waves, deal effects and celebration into a theme's folder
    #[arg(long, group = "task", value_name = "THEME", value_hint = clap::ValueHint::DirPath)]
    export: Option<PathBuf>,
    /// Make a folder that players run, from the markup and the folder or zip that --theme names
    #[arg(long, group = "task", value_name = "FOLDER", value_hint = clap::ValueHint::DirPath)]
    edition: Option<PathBuf>,
    /// Give the edition this flipmine-design, such as the one for Windows or a panel. It can be given twice
    #[arg(long, requires = "edition", value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    program: Vec<PathBuf>,
    #[command(flatten)]
    window: window::Options,
}

/// The clap definition, from which the manual page and the shell completions are generated.
pub fn command() -> clap::Command {
    <Arguments as clap::CommandFactory>::command()
}
