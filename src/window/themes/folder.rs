//! Finding and reading the folders and zips that hold themes.

use std::path::{Path, PathBuf};

use slint::Model;

use super::loading::{Theme, load};
use super::media::Detail;
use super::{built_in_files, built_in_names};
use crate::spelling::plain;
use crate::store::theme_folder::archive::is_zip;
use crate::store::theme_folder::{ThemeError, ThemeFiles};
use crate::window::markup::{AppWindow, Look};

/// Each is read when the settings page opens.
const MOST_FOLDERS: usize = 100;

pub struct Folder {
    pub id: String,
    /// `None` for one that is built in.
    pub path: Option<PathBuf>,
    /// The last look that could be read.
    pub look: Option<Look>,
}

impl Folder {
    pub fn read(
        &mut self,
        window: &AppWindow,
        detail: Detail,
        program: Option<&Path>,
    ) -> Result<Theme, ThemeError> {
        let files = match built_in_files(&self.id).filter(|_| self.path.is_none()) {
            Some(files) => files,
            None => ThemeFiles::open(self.path.as_deref().unwrap_or(Path::new("")))?,
        };
        let theme = load(window, &files, detail, program)?;
        // A preview has so little time that a large picture may not load, and it does without.
        match theme.errors.first().filter(|_| detail == Detail::Whole || theme.look.name.is_empty()) {
            Some(error) => return Err(error.clone()),
            None => self.look = Some(theme.look.clone()),
        }
        Ok(theme)
    }

    /// One that has never been read has its folder's name, and the first theme's look.
    pub fn shown_look(&self, window: &AppWindow) -> Look {
        let name = Path::new(&self.id).file_name().unwrap_or_default().to_string_lossy();
        let unread =
            || Look { name: name.as_ref().into(), ..window.get_themes().row_data(0).unwrap_or_default() };
        Look { id: (&self.id).into(), ..self.look.clone().unwrap_or_else(unread) }
    }
}

/// The id and the path of each built-in theme, and then of each in the `parents`. It reads only names.
pub fn find_all(parents: &[PathBuf]) -> Vec<(String, Option<PathBuf>)> {
    let mut found: Vec<(String, Option<PathBuf>)> = built_in_names().map(|name| (name, None)).collect();
    for parent in parents {
        let named = parent.read_dir().into_iter().flatten().flatten().filter_map(|entry| {
            let path = entry.path();
            let name =
                if is_zip(&path) { path.file_stem() } else { path.file_name().filter(|_| path.is_dir()) };
            Some((plain(&name?.to_string_lossy()), Some(path)))
        });
        let mut named: Vec<_> = named.filter(|(id, _)| !id.starts_with('.')).collect();
        named.sort();
        found.extend(named.into_iter().take(MOST_FOLDERS));
    }
    found
}
