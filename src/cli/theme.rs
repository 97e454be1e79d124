use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Action {
    /// Write a commented theme.toml to start from
    New {
        #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
        folder: PathBuf,
    },
    /// Report a theme's errors and weak contrast
    Check {
        #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
        folder: PathBuf,
    },
}

#[cfg(all(feature = "gui", not(test)))]
pub fn run(action: &Action) -> anyhow::Result<()> {
    use std::fs::{self, File};
    use std::io::{self, Write};

    use anyhow::Context;

    use crate::store::theme_folder::{MANIFEST, folder_of};
    use crate::system::terminal::printable;
    use crate::window::ThemeTool;

    let (theme_tool, mut out) = (ThemeTool::open()?, io::stdout());
    match action {
        Action::New { folder } => {
            let file = folder.join(MANIFEST);
            fs::create_dir_all(folder)
                .and_then(|()| File::create_new(&file)?.write_all(theme_tool.starter(folder).as_bytes()))
                .with_context(|| format!("cannot write {}", printable(&file)))?;
            writeln!(
                out,
                "Wrote {}. Pass its folder to --theme, and the game shows each save.",
                printable(file)
            )?;
        }
        Action::Check { folder } => {
            let (name, warnings) = theme_tool.check(folder_of(folder))?;
            for warning in &warnings {
                writeln!(out, "warning: {warning}")?;
            }
            let count =
                if warnings.len() == 1 { "1 warning".into() } else { format!("{} warnings", warnings.len()) };
            writeln!(out, "{}: no errors, {count}", printable(name))?;
        }
    }
    Ok(())
}

#[cfg(any(not(feature = "gui"), test))]
pub fn run(_: &Action) -> anyhow::Result<()> {
    anyhow::bail!("this build has no window, and so no themes")
}
