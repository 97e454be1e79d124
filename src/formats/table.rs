//! Every format. Sniffing, extensions, messages and dialogs all follow this table.

use std::path::Path;

use super::position::Seen;
use super::{
    Document, FormatError, avf, evf, mbf, metasweeper, position, rawvf, rmv, share_code, text_board,
};
use crate::mines::Layout;
use crate::replay::Replay;

/// In the order in which they are sniffed, from the surest signs to the loosest.
const FORMATS: &[Format] = &[
    rmv::FORMAT,
    mbf::FORMAT,
    avf::FORMAT,
    evf::FORMAT,
    metasweeper::FORMAT,
    rawvf::FORMAT,
    share_code::FORMAT,
    position::FORMAT,
    text_board::FORMAT,
    Format { extensions: &["mvf"], recognises: |_| false, read: None, holds: Holds::Replay(None) },
];

/// People save any text format under this extension, so it says nothing of the format.
const PLAIN_TEXT: &str = "txt";

type Reader = fn(&[u8]) -> Result<Document, FormatError>;
type ReplayWriter = fn(&Replay) -> Result<Vec<u8>, FormatError>;

pub struct Format {
    pub extensions: &'static [&'static str],
    /// Whether bytes that come with no telling name look like it.
    pub recognises: fn(&[u8]) -> bool,
    /// `None` for a format that is known only so that it can be refused by name.
    pub read: Option<Reader>,
    pub holds: Holds,
}

/// What is in a file of the format, and how to write one if we do.
pub enum Holds {
    Board(Option<fn(&Layout) -> Vec<u8>>),
    Replay(Option<ReplayWriter>),
    Position(fn(&Seen) -> Vec<u8>),
}

impl Format {
    pub fn named_by(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?;
        FORMATS
            .iter()
            .find(|format| format.extensions.iter().any(|known| extension.eq_ignore_ascii_case(known)))
    }

    /// The format that the name gives, or else the one that the bytes look like.
    pub(super) fn of(path: &Path, bytes: &[u8]) -> &'static Self {
        let named = Self::named_by(path).filter(|format| !format.extensions.contains(&PLAIN_TEXT));
        named
            .or_else(|| FORMATS.iter().find(|format| (format.recognises)(bytes)))
            .unwrap_or(&text_board::FORMAT)
    }

    pub fn is_read(&self) -> bool {
        self.read.is_some()
    }

    /// Whether it says where the bombs are.
    pub fn is_playable(&self) -> bool {
        self.is_read() && !self.is_of_a_position()
    }

    pub fn is_of_a_position(&self) -> bool {
        matches!(self.holds, Holds::Position(_))
    }

    /// Whether the two hold the same kind of thing.
    #[cfg(feature = "desktop")]
    pub fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(&self.holds) == std::mem::discriminant(&other.holds)
    }

    pub fn is_written(&self) -> bool {
        !matches!(self.holds, Holds::Board(None) | Holds::Replay(None))
    }
}

/// In alphabetical order.
pub fn extensions(wanted: impl Fn(&Format) -> bool) -> Vec<&'static str> {
    let formats = FORMATS.iter().filter(|format| wanted(format));
    let mut extensions: Vec<_> = formats.flat_map(|format| format.extensions).copied().collect();
    extensions.sort_unstable();
    extensions
}

/// The same, as a list for a message.
pub fn listed_extensions(wanted: impl Fn(&Format) -> bool) -> String {
    extensions(wanted).iter().map(|extension| format!(".{extension}")).collect::<Vec<_>>().join(", ")
}
