//! Chooses the format for a file.

use std::fs::File;
use std::io;
use std::path::Path;

use super::{
    Cause, FormatError, SharedBoard, mbf, position, rawvf, read_bytes, read_text, share_code, text_board,
};
use crate::mines::Layout;
use crate::replay::Replay;
use crate::solver::Position;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    TextBoard,
    Mbf,
    Rawvf,
    Position,
    /// It gets a message of its own.
    NotReadYet,
}

const EXTENSIONS: &[(&str, Format)] = &[
    ("txt", Format::TextBoard),
    ("mbf", Format::Mbf),
    ("abf", Format::Mbf),
    ("rawvf", Format::Rawvf),
    ("mine", Format::Position),
    ("avf", Format::NotReadYet),
    ("evf", Format::NotReadYet),
    ("rmv", Format::NotReadYet),
    ("mvf", Format::NotReadYet),
];

#[cfg(any(feature = "desktop", test))]
pub fn known_extensions() -> impl Iterator<Item = &'static str> {
    EXTENSIONS.iter().map(|&(extension, _)| extension)
}

/// The extensions of files that can be played and written, as a list for a message.
pub fn playable_extensions() -> String {
    let playable =
        EXTENSIONS.iter().filter(|(_, format)| !matches!(format, Format::Position | Format::NotReadYet));
    playable.map(|(extension, _)| format!(".{extension}")).collect::<Vec<_>>().join(", ")
}

/// Whatever a file can hold.
#[derive(Clone, Debug, PartialEq)]
pub enum Document {
    Board(SharedBoard),
    Replay(Replay),
    Position(Position),
}

fn format_of(path: &Path) -> Option<(&'static str, Format)> {
    let extension = path.extension()?;
    EXTENSIONS.iter().copied().find(|(known, _)| extension.eq_ignore_ascii_case(known))
}

impl Document {
    /// `-` is standard input, and a board code can stand in place of a file.
    pub fn open(path: &Path) -> Result<Self, FormatError> {
        let text = || read_text(File::open(path)?);
        match (format_of(path), path.to_str()) {
            (Some((extension, Format::NotReadYet)), _) => Err(Cause::NotReadYet(extension).into()),
            (Some((_, Format::Mbf)), _) => {
                Ok(Self::Board(mbf::read(&read_bytes(File::open(path)?)?)?.into()))
            }
            (Some((_, Format::Rawvf)), _) => rawvf::read(&text()?).map(Self::Replay),
            (Some((_, Format::Position)), _) => position::read(&text()?).map(Self::Position),
            (_, Some("-")) => Self::from_text(&read_text(io::stdin())?),
            (_, Some(code)) if share_code::is_code(code) && path.extension().is_none() && !path.exists() => {
                Self::from_text(code)
            }
            (None | Some((_, Format::TextBoard)), _) => Self::from_text(&text()?),
        }
    }

    pub fn from_text(text: &str) -> Result<Self, FormatError> {
        if share_code::is_code(text) {
            share_code::read(text).map(Self::Board)
        } else if position::is_position(text) {
            position::read(text).map(Self::Position)
        } else if rawvf::is_replay(text) {
            rawvf::read(text).map(Self::Replay)
        } else {
            text_board::read(text).map(|layout| Self::Board(layout.into()))
        }
    }

    pub fn layout(&self) -> Result<&Layout, FormatError> {
        match self {
            Self::Board(SharedBoard { layout, .. }) | Self::Replay(Replay { layout, .. }) => Ok(layout),
            Self::Position(_) => Err(Cause::OnlyAPosition.into()),
        }
    }

    /// Writes the format that the name asks for, whole or not at all.
    pub fn save(&self, path: &Path) -> Result<(), FormatError> {
        let bytes = self.bytes_for(path)?;
        Ok(crate::system::atomic::replace(&std::path::absolute(path)?, |out| out.write_all(&bytes))?)
    }

    fn bytes_for(&self, path: &Path) -> Result<Vec<u8>, FormatError> {
        match (format_of(path).map(|(_, format)| format), self, self.layout()?) {
            (Some(Format::TextBoard), _, layout) => Ok(text_board::write(layout).into()),
            (Some(Format::Mbf), _, layout) => Ok(mbf::write(layout)),
            (Some(Format::Rawvf), Self::Replay(replay), _) => Ok(rawvf::write(replay).into()),
            (Some(Format::Rawvf), ..) => Err(Cause::OnlyABoard.into()),
            (None | Some(Format::Position | Format::NotReadYet), ..) => Err(Cause::UnknownExtension.into()),
        }
    }
}
