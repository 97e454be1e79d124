//! Opens and saves a file of any format.

use std::fs::File;
use std::io;
use std::path::Path;

use super::position::Seen;
use super::table::Holds;
use super::{Cause, Format, FormatError, SharedBoard, listed_extensions, read_bytes, share_code};
use crate::mines::Layout;
use crate::replay::Replay;

/// Whatever a file can hold.
#[derive(Clone, Debug, PartialEq)]
pub enum Document {
    Board(SharedBoard),
    Replay(Replay),
    Position(Seen),
}

impl Document {
    /// `-` is standard input, and a board code can stand in place of a file.
    pub fn open(path: &Path) -> Result<Self, FormatError> {
        match path.to_str() {
            Some("-") => Self::read(path, &read_bytes(io::stdin())?),
            Some(code) if share_code::is_code(code) && Format::named_by(path).is_none() && !path.exists() => {
                share_code::read(code).map(Self::Board)
            }
            _ => Self::read(path, &read_bytes(File::open(path)?)?),
        }
    }

    pub fn from_text(text: &str) -> Result<Self, FormatError> {
        Self::read(Path::new(""), &read_bytes(text.as_bytes())?)
    }

    /// Reads the bytes of a file that is called `name`.
    pub fn read(name: &Path, bytes: &[u8]) -> Result<Self, FormatError> {
        let format = Format::of(name, bytes);
        format.read.ok_or_else(|| Cause::NotRead(format.extensions[0]))?(bytes)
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

    /// The bytes of a file that is called `name`. They are read back, so that no file is written that we would refuse.
    pub fn bytes_for(&self, name: &Path) -> Result<Vec<u8>, FormatError> {
        let fitting = || listed_extensions(|format| self.fits(format));
        let format = Format::named_by(name);
        if let Some(unwritten) = format.filter(|format| !format.is_written()) {
            return Err(Cause::NotWritten(unwritten.extensions[0], fitting()).into());
        }
        let bytes = match (format.map(|format| &format.holds), self) {
            (Some(Holds::Board(Some(write))), _) => write(self.layout()?),
            (Some(Holds::Replay(Some(write))), Self::Replay(replay)) => write(replay)?,
            (Some(Holds::Position(write)), Self::Position(seen)) => write(seen),
            (Some(Holds::Replay(Some(_))), Self::Board(_)) => Err(Cause::OnlyABoard(fitting()))?,
            (Some(Holds::Replay(Some(_))), Self::Position(_)) => Err(Cause::OnlyAPosition)?,
            _ => Err(Cause::Extension(fitting()))?,
        };
        Self::read(name, &read_bytes(&bytes[..])?)?;
        Ok(bytes)
    }

    fn fits(&self, format: &Format) -> bool {
        matches!(
            (&format.holds, self),
            (Holds::Board(Some(_)), Self::Board(_) | Self::Replay(_))
                | (Holds::Replay(Some(_)), Self::Replay(_))
                | (Holds::Position(_), Self::Position(_))
        )
    }
}
