//! An edition is a folder that players run: a copy of this program, with markup and a theme beside it.

use std::collections::BTreeMap;
use std::env;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use walkdir::WalkDir;

use super::{check, is_empty};
use crate::store::theme_folder::ThemeFiles;
use crate::system::atomic;
use crate::system::terminal::printable;
use crate::window::themes::EDITION;

pub(super) const THEMES: &str = "theme/folders";
const MARKUP: &str = "markup";
/// In the markup's folder. It marks an edition, and names the program that the markup was checked against.
const STAMP: &str = "edition.txt";
const MADE_BY: &str = concat!("flipmine-design, release ", env!("CARGO_PKG_VERSION"));
/// Beside the stamp. It tells the files that were copied from any that somebody has edited since.
const CHECKSUMS: &str = "checksums.txt";
const NOTICES: &str = "licences.txt";
const PACKAGED_NOTICES: &str = "../share/doc/flipmine-design/licences.txt";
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

/// `out` has to be new, empty or an edition already, and is changed only once nothing else can fail. Returns the path
/// of each copy of the `programs`.
pub fn make(
    out: &Path,
    markup: &Path,
    theme: Option<&ThemeFiles>,
    programs: &[PathBuf],
) -> anyhow::Result<Vec<PathBuf>> {
    fs::create_dir_all(out)?;
    let (out, markup) = (out.canonicalize()?, markup.canonicalize()?);
    let (name, place) =
        (out.file_name().context("it has no name")?.to_string_lossy().to_lowercase(), out.join(MARKUP));
    ensure!(!out.starts_with(&markup) && !markup.starts_with(&out), "it has to lie apart from the markup");
    ensure!(is_empty(&out)? || place.join(STAMP).exists(), "it holds other files; give a new folder");
    ensure!(name != MARKUP, "an edition cannot be called {MARKUP}");
    ensure!(
        theme.is_some() || !place.join(THEMES).join(EDITION).exists(),
        "it has a theme; name that again with --theme"
    );
    let mut copies = BTreeMap::new();
    for program in programs {
        let (suffix, bytes) = read_program(program).with_context(|| printable(program))?;
        let is_first = copies.insert(out.join(format!("{name}{suffix}")), bytes).is_none();
        ensure!(is_first, "it can hold one program for Windows and one for Linux; make another for a panel");
    }

    let draft = tempfile::tempdir_in(&out)?;
    let copy = draft.path().join(MARKUP);
    copy_folder(&markup, &copy)?;
    if let Some(files) = theme {
        copy_theme(files, &copy.join(THEMES).join(EDITION))?;
    }
    fs::write(copy.join(STAMP), format!("{MADE_BY}\n"))?;
    fs::write(copy.join(CHECKSUMS), checksums(&copy)?)?;
    check(&copy)
        .map_err(|error| anyhow!("{}; all that the markup uses has to be in its folder", printable(error)))?;

    if place.exists() {
        refuse_to_lose_edits(&place, &copy)?;
        fs::rename(&place, draft.path().join("replaced"))?;
    }
    fs::rename(copy, place)?;
    fs::write(out.join("Flipmine-LICENSE.txt"), LICENCE)?;
    for (path, bytes) in &copies {
        atomic::replace(path, |file| file.write_all(bytes))?;
        #[cfg(unix)]
        fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    }
    Ok(copies.into_keys().collect())
}

/// Copies the libraries' notices from beside the `programs`. Returns whether there were any.
pub fn copy_notices(out: &Path, programs: &[PathBuf]) -> anyhow::Result<bool> {
    let places =
        programs.iter().flat_map(|program| [NOTICES, PACKAGED_NOTICES].map(|at| program.with_file_name(at)));
    // The longest file is taken, because the Windows notices include all of the Linux ones.
    let Some(notices) = places.flat_map(fs::read).max_by_key(Vec::len) else { return Ok(false) };
    fs::write(out.join(NOTICES), notices).context("cannot copy the licences")?;
    Ok(true)
}

/// Refuses if `old` has a file that neither came from making it nor is in `new`.
fn refuse_to_lose_edits(old: &Path, new: &Path) -> anyhow::Result<()> {
    let made = fs::read_to_string(old.join(CHECKSUMS)).unwrap_or_default() + &checksums(new)?;
    match checksums(old)?.lines().find(|line| !made.lines().any(|known| known == *line)) {
        Some(line) => bail!(
            "{} was changed or added there; copy it to your own markup or theme, or delete it",
            printable(old.join(line.split_once(' ').unwrap_or_default().1))
        ),
        None => Ok(()),
    }
}

/// A line for each file, with its checksum and its path.
fn checksums(folder: &Path) -> anyhow::Result<String> {
    let mut lines = String::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        let path = entry.path().strip_prefix(folder)?;
        if entry.path().is_file() && path != CHECKSUMS && path != STAMP {
            let mut sum = flate2::Crc::new();
            sum.update(&fs::read(entry.path())?);
            writeln!(lines, "{:08x} {}", sum.sum(), path.to_string_lossy().replace('\\', "/"))?;
        }
    }
    Ok(lines)
}

/// Returns the ending that its name needs, and its bytes.
fn read_program(path: &Path) -> anyhow::Result<(&'static str, Vec<u8>)> {
    /// Where a Windows program gives the place of its header, and where that says whether it wants a console.
    const HEADER_PLACE: usize = 0x3c;
    const SUBSYSTEM: usize = 0x5c;
    const WITH_NO_CONSOLE: u8 = 2;

    let mut bytes = fs::read(path)?;
    let is_ours = bytes.windows(MADE_BY.len()).any(|part| part == MADE_BY.as_bytes());
    ensure!(is_ours, "it is not the flipmine-design of this release");
    if !bytes.starts_with(b"MZ") {
        return Ok(("", bytes));
    }
    let header =
        bytes.get(HEADER_PLACE..).and_then(<[u8]>::first_chunk).map_or(0, |&place| u32::from_le_bytes(place));
    *bytes.get_mut(header as usize + SUBSYSTEM).context("it is damaged")? = WITH_NO_CONSOLE;
    Ok((".exe", bytes))
}

fn copy_theme(files: &ThemeFiles, to: &Path) -> anyhow::Result<()> {
    if to.exists() {
        fs::remove_dir_all(to)?;
    }
    fs::create_dir_all(to)?;
    for name in [files.used(), files.notes()].concat() {
        fs::write(to.join(&name), files.read(&name, 64, Ok)?.unwrap_or_default())?;
    }
    Ok(())
}

/// It leaves hidden files out, such as those of version control.
fn copy_folder(from: &Path, to: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(to)?;
    let is_shown = |entry: &walkdir::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    for entry in WalkDir::new(from).min_depth(1).follow_links(true).into_iter().filter_entry(is_shown) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() { fs::create_dir_all(copy)? } else { _ = fs::copy(entry.path(), copy)? }
    }
    Ok(())
}
