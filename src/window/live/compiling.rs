//! Compiles markup, and makes sure that it still has everything that the backend uses.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use slint::Image;
use slint_interpreter::{Compiler, ComponentDefinition, DiagnosticLevel};

use super::{ENTRY, own_markup};
use crate::platform::slint_private::types::{Member, files_of, list_pictures_too, members_of};

pub type Members = BTreeMap<(String, String), Member>;

/// The error is the first one, with its file and line. Like the compiler's own, it is in English.
pub fn compile(compiler: &Compiler, folder: &Path) -> Result<ComponentDefinition, String> {
    let result = finished(compiler.build_from_path(folder.join(ENTRY)))?;
    let short = |path: &Path| path.strip_prefix(folder).unwrap_or(path).display().to_string();
    if let Some(error) = result.diagnostics().find(|diagnostic| diagnostic.level() == DiagnosticLevel::Error)
    {
        let source = error.source_file().map_or(ENTRY.into(), short);
        return Err(format!("{source}:{}: {}", error.line_column().0, error.message()));
    }
    if let Some(picture) = files_of(&result).iter().find(|path| is_broken_picture(path)) {
        return Err(format!("{}: this picture is missing, or cannot be read", short(picture)));
    }
    result.component("AppWindow").ok_or_else(|| format!("{ENTRY}:1: it has to export AppWindow"))
}

/// The compiler waits only for a file loader, and there is none.
pub fn finished<T>(building: impl Future<Output = T>) -> Result<T, String> {
    match pin!(building).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Ok(result),
        Poll::Pending => Err("the compiler did not finish".into()),
    }
}

/// Slint would draw nothing in its place. Slint's own pictures have no absolute path.
fn is_broken_picture(path: &Path) -> bool {
    let is_picture = path.extension().is_some_and(|kind| kind == "svg" || kind == "png");
    is_picture && path.is_absolute() && Image::load_from_path(path).is_err()
}

/// Holds other markup to what the game's own exports, which is its contract with the backend.
pub struct Checker {
    compiler: Compiler,
    own: ComponentDefinition,
}

impl Checker {
    pub fn new(mut compiler: Compiler) -> Result<Self, String> {
        list_pictures_too(&mut compiler);
        let own = compile(&compiler, &own_markup().map_err(|error| error.to_string())?)?;
        Ok(Self { compiler, own })
    }

    pub fn own(&self) -> &ComponentDefinition {
        &self.own
    }

    pub fn compile(&self, folder: &Path) -> Result<ComponentDefinition, String> {
        let game = compile(&self.compiler, folder)?;
        compare(&members_of(&game), &members_of(&self.own), folder).map(|()| game)
    }
}

fn compare(found: &Members, needed: &Members, folder: &Path) -> Result<(), String> {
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
    Ok(())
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
