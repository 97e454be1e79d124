//! Where the player's own themes are installed.

use std::path::{Path, PathBuf};

use crate::store::ThemeName;
use crate::store::theme_folder::{ThemeError, archive};

#[derive(Default)]
pub struct ThemeShelf {
    /// `None` until the game is launched.
    folder: Option<PathBuf>,
    /// The names of the themes that there were at the start.
    taken: Vec<String>,
}

impl ThemeShelf {
    pub fn new(folder: &Path, taken: &[String]) -> Self {
        Self { folder: Some(folder.into()), taken: taken.into() }
    }

    /// `None` if the file is no zip.
    pub fn install(&self, file: &Path) -> Option<Result<ThemeName, ThemeError>> {
        let folder = self.folder.as_ref().filter(|_| archive::is_zip(file))?;
        Some(archive::install(file, folder, &self.taken).map(ThemeName))
    }
}
