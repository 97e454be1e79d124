//! What the player is told, as data for a front end to put into words.

use std::path::PathBuf;

use formats::FormatError;

use super::{Change, Outbox};
use crate::store::Problem;
use crate::store::theme_folder::ThemeError;
use crate::system::terminal::{complain, printable};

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
    /// Its moves do not lead to the result that its file gives.
    DoubtfulReplay,
    /// The replay is of a board on which the player can still set a record.
    ReviewWithheld,
    SetAside,
    Archived,
    NoFileDialog,
    NoClipboard,
}

impl Notice {
    /// Trouble with the stored files stays until it is dismissed. Any other notice is the outcome of an action.
    fn is_a_warning(&self) -> bool {
        matches!(self, Self::Store(_) | Self::UnknownTheme(_) | Self::BrokenTheme(_))
    }

    /// What the log says of a fault in the theme. `None` for any other notice.
    fn about_the_theme(&self) -> Option<String> {
        match self {
            Self::UnknownTheme(name) => Some(format!("there is no theme called {name:?}")),
            Self::BrokenTheme(error) => Some(format!("the theme cannot be used: {error}")),
            _ => None,
        }
    }
}

pub struct Notices {
    list: Vec<Notice>,
    /// In a kiosk, the faults in the theme that the operator has been told of.
    logged: Option<Vec<String>>,
    outbox: Outbox,
}

impl Notices {
    pub fn new(outbox: &Outbox) -> Self {
        Self { list: Vec::new(), logged: None, outbox: outbox.clone() }
    }

    /// A kiosk's visitors cannot mend its theme, so from now on its faults go to the log.
    pub fn log_theme_faults(&mut self) {
        self.logged = Some(Vec::new());
    }

    /// The player sees the first.
    pub fn all(&self) -> &[Notice] {
        &self.list
    }

    /// Takes in what the other parts have told. A warning waits its turn, and an outcome replaces any earlier one.
    pub fn collect(&mut self) {
        for told in self.outbox.take_notices() {
            self.edit(|list| match told {
                Some(warning) if warning.is_a_warning() => {
                    list.extend((!list.contains(&warning)).then_some(warning))
                }
                outcome => {
                    list.retain(Notice::is_a_warning);
                    list.splice(..0, outcome);
                }
            });
        }
    }

    /// Replaces whatever was said of the theme before, so a fault that is mended takes its notice with it.
    pub fn report_on_theme(&mut self, error: Option<ThemeError>) {
        self.edit(|list| {
            list.retain(|notice| !matches!(notice, Notice::BrokenTheme(_)));
            list.splice(..0, error.map(Notice::BrokenTheme));
        });
    }

    pub fn dismiss_first(&mut self) {
        self.edit(|list| _ = (!list.is_empty()).then(|| list.remove(0)));
    }

    pub fn dismiss_all(&mut self) {
        self.collect();
        self.edit(Vec::clear);
    }

    fn edit(&mut self, edit: impl FnOnce(&mut Vec<Notice>)) {
        let before = self.list.clone();
        edit(&mut self.list);
        if let Some(logged) = &mut self.logged {
            self.list.retain(|notice| {
                let Some(fault) = notice.about_the_theme() else { return true };
                if !logged.contains(&fault) {
                    complain(format_args!("flipmine: {}", printable(&fault)));
                    logged.push(fault);
                }
                false
            });
        }
        if self.list != before {
            self.outbox.changed(Change::Notices);
        }
    }
}
