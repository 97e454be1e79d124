//! How a format describes itself to the table.

use mines::Layout;

use super::{Document, FormatError, Seen};
use crate::replay::Replay;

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
    pub fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(&self.holds) == std::mem::discriminant(&other.holds)
    }

    pub fn is_written(&self) -> bool {
        !matches!(self.holds, Holds::Board(None) | Holds::Replay(None))
    }

    /// Whether we can write the document in this format.
    pub(crate) fn can_hold(&self, document: &Document) -> bool {
        matches!(
            (&self.holds, document),
            (Holds::Board(Some(_)), Document::Board(_) | Document::Replay(_))
                | (Holds::Replay(Some(_)), Document::Replay(_))
                | (Holds::Position(_), Document::Position(_))
        )
    }
}
