//! What the player is told, as data for a front end to put into words.

use std::path::PathBuf;

use formats::FormatError;

use super::Controller;
use crate::store::Problem;
use crate::store::theme_folder::ThemeError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Store(Problem),
    UnknownTheme(String),
    BrokenTheme(ThemeError),
    /// The path is empty for text from the clipboard.
    CannotOpen(PathBuf, FormatError),
    CannotWrite(PathBuf, FormatError),
    Saved(PathBuf),
    Copied,
    CopiedChallenge,
    CopiedResult,
    CopiedPosition,
    /// Its moves do not come to the result that its file gives.
    DoubtfulReplay,
    ImpossiblePosition,
    SetAside,
    Archived,
    NoFileDialog,
    NoClipboard,
}

/// The player sees the first.
#[derive(Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    /// Trouble with the stored files waits its turn, and stays until it is dismissed.
    pub fn warn(&mut self, notice: Notice) {
        if !self.0.contains(&notice) {
            self.0.push(notice);
        }
    }

    pub fn warn_of(&mut self, problems: Vec<Problem>) {
        for problem in problems {
            self.warn(Notice::Store(problem));
        }
    }

    /// The outcome of what the player has just done is shown first, in place of any earlier outcome.
    pub fn give_feedback(&mut self, notice: Notice) {
        self.clear_feedback();
        self.0.insert(0, notice);
    }

    pub fn clear_feedback(&mut self) {
        self.0.retain(|notice| {
            matches!(notice, Notice::Store(_) | Notice::UnknownTheme(_) | Notice::BrokenTheme(_))
        });
    }
}

impl Controller {
    pub fn notices(&self) -> &[Notice] {
        &self.notices.0
    }

    /// Replaces whatever was said of the theme before, so a fault that is mended takes its notice with it.
    pub fn report_on_theme(&mut self, error: Option<ThemeError>) {
        self.notices.0.retain(|notice| !matches!(notice, Notice::BrokenTheme(_)));
        self.notices.0.splice(..0, error.map(Notice::BrokenTheme));
    }

    pub fn dismiss_notice(&mut self) {
        if !self.notices.0.is_empty() {
            self.notices.0.remove(0);
        }
    }
}
