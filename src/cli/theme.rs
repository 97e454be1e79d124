//! `flipmine theme`.

use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Action {
    /// Write a commented theme.toml to start from
    New {
        #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
        folder: PathBuf,
    },
    /// Report a theme's errors, weak contrast and other likely mistakes
    Check {
        #[arg(value_name = "DIR|ZIP", value_hint = clap::ValueHint::AnyPath)]
        folder: PathBuf,
    },
    /// Check a theme, and make one zip file of it that any player can open
    Pack {
        #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
        folder: PathBuf,
        /// The file to write. Without it, that is DIR.zip
        #[arg(value_name = "ZIP", value_hint = clap::ValueHint::FilePath)]
        zip: Option<PathBuf>,
    },
}

#[cfg(all(feature = "gui", not(test)))]
pub use with_markup::run;

#[cfg(any(not(feature = "gui"), test))]
pub fn run(_: &Action) -> anyhow::Result<()> {
    anyhow::bail!("this build has no window, and so no themes")
}

#[cfg(all(feature = "gui", not(test)))]
pub mod with_markup {
    use std::fs::{self, File};
    use std::io::{self, Write};
    use std::path::Path;

    use anyhow::{Context, ensure};

    use super::Action;
    use crate::store::theme_folder::{MANIFEST, ThemeFiles, archive, folder_of};
    use crate::system::terminal::{complain, printable};
    use crate::window::{ThemeReport, ThemeTool};

    pub fn run(action: &Action) -> anyhow::Result<()> {
        let (tool, mut out) = (ThemeTool::open()?, io::stdout());
        match action {
            Action::New { folder } => {
                let file = folder.join(MANIFEST);
                fs::create_dir_all(folder)
                    .and_then(|()| File::create_new(&file)?.write_all(tool.starter(folder).as_bytes()))
                    .with_context(|| format!("cannot write {}", printable(&file)))?;
                writeln!(
                    out,
                    "Wrote {}. Pass its folder to --theme, and the game shows each save.",
                    printable(file)
                )?;
            }
            Action::Check { folder } => _ = check(&tool, folder)?,
            Action::Pack { folder, zip } => {
                let files = check(&tool, folder)?;
                let zip =
                    zip.clone().unwrap_or(folder_of(folder).canonicalize()?.with_added_extension("zip"));
                ensure!(archive::is_zip(&zip), "the name {} has to end in .zip", printable(&zip));
                archive::pack(&files, &[files.used(), files.notes()].concat(), &zip)?;
                writeln!(out, "Wrote {}. A player installs it by dropping it on the game.", printable(zip))?;
            }
        }
        Ok(())
    }

    /// Prints all that is wrong with a theme, and returns its files unless any of that is an error.
    pub fn check(tool: &ThemeTool, theme: &Path) -> anyhow::Result<ThemeFiles> {
        let (files, mut out) = (ThemeFiles::open(folder_of(theme))?, io::stdout());
        let ThemeReport { name, errors, warnings } = tool.check(&files)?;
        errors.iter().for_each(|error| complain(format_args!("error: {error}")));
        warnings.iter().try_for_each(|warning| writeln!(out, "warning: {warning}"))?;
        ensure!(errors.is_empty(), "the theme has {}", counted(errors.len(), "error"));
        writeln!(out, "{}: no errors, {}", printable(name), counted(warnings.len(), "warning"))?;
        Ok(files)
    }

    pub fn counted(count: usize, noun: &str) -> String {
        format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
    }
}
