//! An edition is a folder that players run: a copy of this program, with markup and a theme beside it.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use walkdir::WalkDir;

use super::is_empty;
use crate::store::theme_folder::ThemeFiles;
use crate::system::terminal::printable;
use crate::window::themes::EDITION;

pub(super) const THEMES: &str = "theme/folders";
const MARKUP: &str = "markup";
/// In the markup's folder. It marks an edition, and names the program that the markup was checked against.
const STAMP: &str = "edition.txt";
const MADE_BY: &str = concat!("Flipmine ", env!("CARGO_PKG_VERSION"));
const LICENCE: &str = include_str!("../../../LICENSE");

/// The markup of the edition that the running program is part of, if any.
pub fn around_this_program() -> anyhow::Result<Option<PathBuf>> {
    let markup = env::current_exe()?.with_file_name(MARKUP);
    let Ok(stamp) = fs::read_to_string(markup.join(STAMP)) else { return Ok(None) };
    ensure!(
        stamp.trim() == MADE_BY,
        "this edition was made for {}, but its program is {MADE_BY}",
        printable(stamp.trim())
    );
    Ok(Some(markup))
}

/// `out` has to be new, empty or an edition already. Returns the path of each copy of the `programs`.
pub fn make(
    out: &Path,
    markup: &Path,
    theme: Option<&ThemeFiles>,
    programs: &[PathBuf],
) -> anyhow::Result<Vec<PathBuf>> {
    fs::create_dir_all(out)?;
    let (out, markup) = (out.canonicalize()?, markup.canonicalize()?);
    let (name, copy) =
        (out.file_name().context("it has no name")?.to_string_lossy().to_lowercase(), out.join(MARKUP));
    ensure!(!out.starts_with(&markup) && !markup.starts_with(&out), "it has to lie apart from the markup");
    ensure!(is_empty(&out)? || copy.join(STAMP).exists(), "it holds other files; give a new folder");
    ensure!(name != MARKUP, "an edition cannot be called {MARKUP}");
    // Everything is read before anything is deleted, since the theme may be the last edition's own.
    let mut theme_files = Vec::new();
    for (files, name) in theme
        .iter()
        .flat_map(|files| files.used().into_iter().chain(files.notes()).map(move |name| (files, name)))
    {
        theme_files.extend(files.read(&name, 64, Ok)?.map(|bytes| (name, bytes)));
    }
    if copy.exists() {
        fs::remove_dir_all(&copy)?;
    }
    fs::create_dir(&copy)?;
    fs::write(copy.join(STAMP), format!("{MADE_BY}\n"))?;
    copy_folder(&markup, &copy)?;
    for (name, bytes) in theme_files {
        fs::create_dir_all(copy.join(THEMES).join(EDITION))?;
        fs::write(copy.join(THEMES).join(EDITION).join(name), bytes)?;
    }
    fs::write(out.join("Flipmine-LICENSE.txt"), LICENCE)?;
    let copy_program = |program: &PathBuf| {
        let is_for_windows = program.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("exe"));
        let to = out.join(format!("{name}{}", if is_for_windows { ".exe" } else { "" }));
        // A program that is running cannot be written to, but it can be replaced.
        _ = fs::remove_file(&to);
        fs::copy(program, &to).with_context(|| format!("cannot copy {}", printable(program))).map(|_| to)
    };
    programs.iter().map(copy_program).collect()
}

/// It leaves hidden files out, such as those of version control.
fn copy_folder(from: &Path, to: &Path) -> anyhow::Result<()> {
    let is_shown = |entry: &walkdir::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    for entry in WalkDir::new(from).min_depth(1).follow_links(true).into_iter().filter_entry(is_shown) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() { fs::create_dir_all(copy)? } else { _ = fs::copy(entry.path(), copy)? }
    }
    Ok(())
}
