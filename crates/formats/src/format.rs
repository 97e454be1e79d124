//! The description of one file format: its extensions, and how to detect, read and write it.

use mines::Layout;

use super::{Document, FormatError, VisiblePosition};
use crate::replay::Replay;

type Reader = fn(&[u8]) -> Result<Document, FormatError>;
type ReplayWriter = fn(&Replay) -> Result<Vec<u8>, FormatError>;

pub struct Format {
    pub extensions: &'static [&'static str],
    /// Whether the bytes look like this format. Used when the file's extension does not identify a format.
    pub recognises: fn(&[u8]) -> bool,
    /// `None` for an unsupported format, which is listed only so that the error can name it.
    pub read: Option<Reader>,
    pub holds: DocumentKind,
}

/// The kind of document that a format holds, with the format's writer if it has one.
pub enum DocumentKind {
    Board(Option<fn(&Layout) -> Vec<u8>>),
    Replay(Option<ReplayWriter>),
    Position(fn(&VisiblePosition) -> Vec<u8>),
}

impl Format {
    pub fn is_read(&self) -> bool {
        self.read.is_some()
    }

    /// Whether the format can be read and gives the bombs' locations.
    pub fn is_playable(&self) -> bool {
        self.is_read() && !self.is_of_a_position()
    }

    pub fn is_of_a_position(&self) -> bool {
        matches!(self.holds, DocumentKind::Position(_))
    }

    /// Whether both formats hold the same kind of document: a board, a replay or a position.
    pub fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(&self.holds) == std::mem::discriminant(&other.holds)
    }

    pub fn is_written(&self) -> bool {
        !matches!(self.holds, DocumentKind::Board(None) | DocumentKind::Replay(None))
    }

    /// Whether we can write the document in this format.
    pub(crate) fn can_hold(&self, document: &Document) -> bool {
        matches!(
            (&self.holds, document),
            (DocumentKind::Board(Some(_)), Document::Board(_) | Document::Replay(_))
                | (DocumentKind::Replay(Some(_)), Document::Replay(_))
                | (DocumentKind::Position(_), Document::Position(_))
        )
    }
}
