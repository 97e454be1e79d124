//! Compiles markup, and makes sure that it still has everything that the backend uses.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use slint::Image;
use slint_interpreter::{Compiler, ComponentDefinition, DiagnosticLevel};

use super::ENTRY;
use crate::platform::slint_private::types::{Member, files_of, members_of};

pub type Members = BTreeMap<(String, String), Member>;

/// The error is the first one, with its file and line. Like the compiler's own, it is in English.
pub fn compile(
    compiler: &Compiler,
    folder: &Path,
    file: &str,
    name: &str,
) -> Result<ComponentDefinition, String> {
    let building = pin!(compiler.build_from_path(folder.join(file)));
    // It waits only for a file loader, and there is none.
    let Poll::Ready(result) = building.poll(&mut Context::from_waker(Waker::noop())) else {
        return Err(format!("{file}: the compiler did not finish"));
    };
    let short = |path: &Path| path.strip_prefix(folder).unwrap_or(path).display().to_string();
    if let Some(error) = result.diagnostics().find(|diagnostic| diagnostic.level() == DiagnosticLevel::Error)
    {
        let source = error.source_file().map_or(file.into(), short);
        return Err(format!("{source}:{}: {}", error.line_column().0, error.message()));
    }
    if let Some(picture) = files_of(&result).iter().find(|path| is_broken_picture(path)) {
        return Err(format!("{}: this picture is missing, or cannot be read", short(picture)));
    }
    result.component(name).ok_or_else(|| format!("{file}:1: it has to export {name}"))
}

/// Slint would draw nothing in its place. Slint's own pictures have no absolute path.
fn is_broken_picture(path: &Path) -> bool {
    let is_picture = path.extension().is_some_and(|kind| kind == "svg" || kind == "png");
    is_picture && path.is_absolute() && Image::load_from_path(path).is_err()
}

pub fn compile_game(
    compiler: &Compiler,
    folder: &Path,
    needed: &Members,
) -> Result<ComponentDefinition, String> {
    let game = compile(compiler, folder, ENTRY, "AppWindow")?;
    let found = members_of(&game);
    for (key @ (global, name), needed) in needed {
        let owner = if global.is_empty() { "AppWindow" } else { global };
        let complaint = match found.get(key).map(|member| member.difference_from(needed)) {
            Some(None) => continue,
            None => (owner.into(), format!("{owner}.{name} is gone or renamed")),
            Some(Some(kind)) if kind.is_empty() => (owner.into(), format!("{owner}.{name} has another type")),
            Some(Some(kind)) => (kind.clone(), format!("{kind} has changed")),
        };
        let (file, line) = declaration_of(&complaint.0, folder).unwrap_or((ENTRY.into(), 1));
        return Err(format!(
            "{}:{line}: {}, but the game needs it as it was; undo that change",
            file.display(),
            complaint.1
        ));
    }
    Ok(game)
}

/// The file and line that export a name which the backend uses.
fn declaration_of(name: &str, folder: &Path) -> Option<(PathBuf, usize)> {
    let backend = fs::read_dir(folder.join("backend")).ok()?.flatten().map(|entry| entry.path());
    backend.chain([folder.join("app.slint"), folder.join("theme/look.slint")]).find_map(|file| {
        let declares = |line: &str| {
            line.starts_with("export ") && line.split(' ').nth(2) == Some(name) && !line.contains(" from ")
        };
        let line = fs::read_to_string(&file).ok()?.lines().position(declares)?;
        Some((file.strip_prefix(folder).ok()?.into(), line + 1))
    })
}
