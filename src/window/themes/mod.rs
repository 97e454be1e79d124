//! Themes that come from folders. docs/themes.md gives their format.

mod contrast;
mod fields;
mod folder;
mod loading;
mod media;
pub mod motion;
mod picture_files;
mod presenter;
mod theme_tool;
pub mod trial;
mod warnings;

use include_dir::{Dir, include_dir};
pub use presenter::Themes;
pub use theme_tool::{ThemeReport, ThemeTool};

use crate::store::theme_folder::ThemeFiles;

static BUILT_IN: Dir = include_dir!("$FLIPMINE_UI/theme/folders");

/// The name of an edition's own theme, which takes the place of the system's light or dark one.
pub const EDITION: &str = "edition";

/// The names of the theme folders that are built into the game.
fn built_in_names() -> impl Iterator<Item = String> {
    BUILT_IN.dirs().map(|folder| folder.path().to_string_lossy().into_owned())
}

fn built_in_files(name: &str) -> Option<ThemeFiles> {
    let folder = BUILT_IN.get_dir(name)?;
    Some(ThemeFiles::built_in(folder.path(), folder.files().map(|file| (file.path(), file.contents()))))
}
