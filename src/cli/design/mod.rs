//! The command line of `flipmine-design`.

use std::path::PathBuf;

use super::window;

/// Flipmine, run from markup that you can edit. It reloads at every save
///
/// F5 shows the last move or deal again, F6 slows animation down, and F7 opens the gallery.
#[derive(clap::Parser)]
#[command(name = "flipmine-design", version)]
struct Arguments {
    /// The folder of markup. If it is new or empty, the game's own is written into it
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    markup: PathBuf,
    #[command(flatten)]
    window: window::Options,
}

/// The clap definition, from which the manual page and the shell completions are generated.
pub fn command() -> clap::Command {
    <Arguments as clap::CommandFactory>::command()
}

#[cfg(all(feature = "live", not(test)))]
pub fn main() -> std::process::ExitCode {
    use std::env;

    use anyhow::Context;

    use super::{exit_code, parse};
    use crate::store::Folders;
    use crate::system::terminal::printable;
    use crate::window::live;

    crate::window::trial::serve_if_asked();
    let mut words: Vec<_> = env::args_os().collect();
    // `cargo design` names its checkout's markup in this variable, so that it works from any folder.
    words.splice(1..1, env::var_os("FLIPMINE_MARKUP"));
    let Arguments { markup, window } = parse(&words);
    let folders = Folders::standard().map(Folders::for_designing);
    exit_code(
        live::edit(&markup).with_context(|| printable(&markup)).and_then(|()| window::run(&window, folders)),
    )
}
