use std::{fmt, io};

use mines::SetupError;

use super::MAX_FILE_BYTES;

/// What is wrong with a file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{at}{cause}")]
pub struct FormatError {
    pub at: At,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum At {
    Whole,
    /// A line number, counted from 1.
    Line(usize),
    /// A byte offset, counted from 0.
    Offset(usize),
}

/// What is wrong with a file. It is an enum rather than a message so that the window can translate it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("{1}")]
    System(io::ErrorKind, String),
    #[error("the file is larger than the limit of {} MB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("the .{0} format is not read; convert it to .rawvf with another program first")]
    NotRead(&'static str),
    #[error("this is not an {0} file")]
    NotOfFormat(&'static str),
    #[error("version {1} of {0} is not known; the file is damaged, or needs a newer Flipmine")]
    UnknownVersion(&'static str, u16),
    #[error("the file ends too soon")]
    CutShort,
    #[error("there is no event with the code {0}")]
    UnknownEvent(u8),
    #[error("Flipmine's rules cannot play the game mode {0:?}")]
    UnplayableMode(String),
    #[error("a second game starts here; a file holds one game")]
    SecondGame,
    #[error("this format holds a game of at most {hours} hours")]
    TooLong { hours: usize },
    #[error("there is no board in it")]
    NoBoard,
    #[error(
        "it has no * for a bomb; if it is a position, begin it with a line such as 30x16x99, and write H for face down"
    )]
    NoBombs,
    #[error("{symbol:?} is not a card; use {expected}")]
    NotACard { symbol: char, expected: &'static str },
    #[error("this row has {found} cards, not {expected}")]
    RowLength { found: usize, expected: usize },
    #[error("the height is {expected}, but the rows end after {found}")]
    RowCount { found: usize, expected: usize },
    #[error("the number of bombs is given as {expected}, but the board has {found}")]
    BombCount { found: usize, expected: usize },
    #[error("an empty line starts a second board here; a file holds one board")]
    SecondBoard,
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("the file has {found} bytes, but an MBF board with this header has {expected}")]
    Length { found: usize, expected: usize },
    #[error("this bomb is off the board")]
    BombOffBoard,
    #[error("this bomb is given twice")]
    BombTwice,
    #[error("the line `{0}:` is missing")]
    Missing(&'static str),
    #[error("{0} needs a whole number")]
    NotANumber(&'static str),
    #[error("expected a time, an event and a place, such as `1.25 lc (40 24)`")]
    BadEvent,
    #[error("this event is earlier than the one before it")]
    OutOfOrder,
    #[error("this is not a whole board code; a character is wrong or missing")]
    BadCode,
    #[error("expected width, height and bombs, such as 30x16x99")]
    BadPositionHeader,
    #[error("a position does not say where the bombs are, so it cannot be played or converted")]
    OnlyAPosition,
    #[error("a board has no moves to write as a replay; end the name in one of {0}")]
    OnlyABoard(String),
    #[error("Flipmine does not write the .{0} format; end the name in one of {1}")]
    NotWritten(&'static str, String),
    #[error("to choose a format, end the name in one of {0}")]
    Extension(String),
}

impl Cause {
    pub(super) fn on_line(self, line: usize) -> FormatError {
        FormatError { at: At::Line(line), cause: self }
    }

    pub(super) fn at_offset(self, offset: usize) -> FormatError {
        FormatError { at: At::Offset(offset), cause: self }
    }
}

impl From<Cause> for FormatError {
    fn from(cause: Cause) -> Self {
        Self { at: At::Whole, cause }
    }
}

impl From<io::Error> for FormatError {
    fn from(error: io::Error) -> Self {
        Cause::System(error.kind(), error.to_string()).into()
    }
}

impl fmt::Display for At {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Whole => Ok(()),
            Self::Line(line) => write!(out, "line {line}: "),
            Self::Offset(offset) => write!(out, "offset {offset}: "),
        }
    }
}
