//! Chooses the format for a file.

use std::fs::File;
use std::io;
use std::path::Path;

use super::{Cause, FormatError, mbf, position, rawvf, read_bytes, read_text, share_code, text_board};
use crate::mines::Layout;
use crate::replay::Replay;
use crate::solver::Position;

#[cfg(feature = "desktop")]
pub const PLAYED: [&str; 4] = ["txt", "mbf", "abf", "rawvf"];
pub const NOT_READ_YET: [&str; 4] = ["avf", "evf", "rmv", "mvf"];

/// Whatever a file can hold.
#[derive(Clone, Debug, PartialEq)]
pub enum Document {
    /// With its first card, where that is known.
    Board(Layout, Option<usize>),
    Replay(Replay),
    Position(Position),
}

fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Document {
    /// `-` is standard input, and a board code can stand in place of a file.
    pub fn open(path: &Path) -> Result<Self, FormatError> {
        let extension = extension_of(path);
        if let Some(format) = NOT_READ_YET.into_iter().find(|&format| format == extension) {
            return Err(Cause::NotReadYet(format).into());
        }
        let text = || read_text(File::open(path)?);
        match (extension.as_str(), path.to_str()) {
            ("mbf" | "abf", _) => Ok(Self::Board(mbf::read(&read_bytes(File::open(path)?)?)?, None)),
            ("rawvf", _) => rawvf::read(&text()?).map(Self::Replay),
            ("mine", _) => position::read(&text()?).map(Self::Position),
            (_, Some("-")) => Self::from_text(&read_text(io::stdin())?),
            ("", Some(code)) if share_code::is_code(code) && !path.exists() => Self::from_text(code),
            _ => Self::from_text(&text()?),
        }
    }

    pub fn from_text(text: &str) -> Result<Self, FormatError> {
        if share_code::is_code(text) {
            share_code::read(text).map(|(layout, first)| Self::Board(layout, first))
        } else if position::is_position(text) {
            position::read(text).map(Self::Position)
        } else if rawvf::is_replay(text) {
            rawvf::read(text).map(Self::Replay)
        } else {
            text_board::read(text).map(|layout| Self::Board(layout, None))
        }
    }

    pub fn layout(&self) -> Result<&Layout, FormatError> {
        match self {
            Self::Board(layout, _) | Self::Replay(Replay { layout, .. }) => Ok(layout),
            Self::Position(_) => Err(Cause::OnlyAPosition.into()),
        }
    }

    /// Writes the format that the name asks for, whole or not at all.
    pub fn save(&self, path: &Path) -> Result<(), FormatError> {
        let bytes = self.bytes_for(path)?;
        Ok(crate::system::atomic::replace(&std::path::absolute(path)?, |out| out.write_all(&bytes))?)
    }

    fn bytes_for(&self, path: &Path) -> Result<Vec<u8>, FormatError> {
        match (extension_of(path).as_str(), self, self.layout()?) {
            ("txt", _, layout) => Ok(text_board::write(layout).into()),
            ("mbf" | "abf", _, layout) => Ok(mbf::write(layout)),
            ("rawvf", Self::Replay(replay), _) => Ok(rawvf::write(replay).into()),
            ("rawvf", ..) => Err(Cause::OnlyABoard.into()),
            _ => Err(Cause::UnknownExtension.into()),
        }
    }
}
