//! What `flipmine-design` does, as a designer's tool or as the program of an edition.

use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, anyhow, ensure};

use super::Arguments;
use crate::cli::theme::with_markup::{check as check_theme, counted};
use crate::cli::{exit_code, parse, window};
use crate::motion::{self, Effect};
use crate::store::Folders;
use crate::store::theme_folder::{MANIFEST, ThemeFiles, folder_of, root_of};
use crate::system::atomic;
use crate::system::terminal::printable;
use crate::window::live::{self, edition};
use crate::window::{ThemeTool, trial};

/// An edition of Flipmine
#[derive(clap::Parser)]
#[command(version)]
struct EditionArguments {
    #[command(flatten)]
    window: window::Options,
}

pub fn main() -> ExitCode {
    trial::serve_if_asked();
    let outcome =
        edition::around_this_program().and_then(|markup| markup.map_or_else(design, |markup| play(&markup)));
    live::clean_up();
    exit_code(outcome)
}

fn play(markup: &Path) -> anyhow::Result<()> {
    let EditionArguments { window } = parse(&Vec::from_iter(env::args_os()));
    live::run_from(markup).with_context(|| printable(markup))?;
    window::run(&window, Folders::standard())
}

fn design() -> anyhow::Result<()> {
    let mut words: Vec<_> = env::args_os().collect();
    // `cargo design` names its checkout's markup in this variable, so that it works from any folder.
    words.splice(1..1, env::var_os("FLIPMINE_MARKUP"));
    let Arguments { markup, check: only_checks, export, edition, program, window } = parse(&words);
    match (export, edition) {
        (Some(theme), _) => export_motion(&markup, &root_of(folder_of(&theme))),
        (_, Some(out)) => make_edition(&markup, window.theme.as_deref().map(Path::new), &out, program),
        _ if only_checks => check(&markup).map(drop),
        _ => {
            live::edit(&markup).with_context(|| printable(&markup))?;
            writeln!(io::stdout(), "Each save shows at once. F7 opens the gallery, and F8 the studio.")?;
            window::run(&window, Folders::standard().map(Folders::for_designing))
        }
    }
}

/// Returns a tool that has the game's own markup.
fn check(markup: &Path) -> anyhow::Result<ThemeTool> {
    let (tool, mut out) = (ThemeTool::open()?, io::stdout());
    let warnings = live::check(markup).map_err(|error| anyhow!(printable(error)))?;
    warnings.iter().try_for_each(|warning| writeln!(out, "warning: {}", printable(warning)))?;
    writeln!(out, "{}: no errors, {}", printable(markup), counted(warnings.len(), "warning"))?;
    Ok(tool)
}

fn export_motion(markup: &Path, theme: &Path) -> anyhow::Result<()> {
    fn lines<T>(key: &str, effects: &[Effect<T>]) -> Vec<String> {
        effects.iter().map(|effect| format!("  {key} = {:?}", effect.id)).collect()
    }
    ensure!(
        theme.join(MANIFEST).exists(),
        "{} has no {MANIFEST}; `flipmine theme new` makes one",
        printable(theme)
    );
    let earlier = ThemeFiles::open(theme)?.motion()?;
    let tool = check(markup)?;
    let stock = tool.sample();
    live::run_from(markup)?;
    let motion = tool.reopen()?.sample().without(&stock);
    ensure!(!motion.is_empty(), "the markup has no new or changed effect to export");
    let file = theme.join(motion::FILE);
    let motion = motion.with_those_of(earlier.unwrap_or_default());
    let json = serde_json::to_vec(&motion)?;
    let most = motion::MOST_MEGABYTES;
    ensure!(
        json.len() as u64 <= most << 20,
        "the effects would take more than the limit of {most} MB; export fewer"
    );
    atomic::replace(&file, |out| out.write_all(&json))
        .with_context(|| format!("cannot write {}", printable(&file)))?;
    let lines =
        [lines("flip", &motion.flips), lines("wave", &motion.waves), lines("deal", &motion.deals)].concat();
    let celebration = if motion.celebration.is_some() { " and the celebration" } else { "" };
    writeln!(
        io::stdout(),
        "Wrote {} with {}{celebration}.",
        printable(file),
        counted(lines.len(), "effect")
    )?;
    if !lines.is_empty() {
        writeln!(
            io::stdout(),
            "A line in {MANIFEST} makes one the theme's own choice:\n{}",
            lines.join("\n")
        )?;
    }
    Ok(())
}

fn make_edition(
    markup: &Path,
    theme: Option<&Path>,
    out: &Path,
    mut programs: Vec<PathBuf>,
) -> anyhow::Result<()> {
    let tool = check(markup)?;
    live::run_from(markup)?;
    let tool = tool.reopen()?;
    let theme = theme.map(|theme| check_theme(&tool, theme)).transpose()?;
    if programs.is_empty() {
        programs.push(env::current_exe()?);
    }
    let made = edition::make(out, markup, theme.as_ref(), &programs);
    for program in made.with_context(|| format!("cannot make an edition in {}", printable(out)))? {
        writeln!(io::stdout(), "Made {}. Players need its whole folder.", printable(program))?;
    }
    if !edition::copy_notices(out, &programs)? {
        writeln!(
            io::stdout(),
            "warning: no licences.txt was beside the program; add one before you ship it"
        )?;
    }
    Ok(())
}
