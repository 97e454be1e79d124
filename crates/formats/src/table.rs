//! The table of all formats. Format detection, error messages and file dialogs are all derived from it.

use std::path::Path;

use super::format::{DocumentKind, Format};
use super::text::read_bytes;
use super::{
    Cause, Document, FormatError, avf, evf, mbf, metasweeper, position, rawvf, rmv, share_code, text_board,
};

/// In detection order, from the most distinctive signature to the least.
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
    Format { extensions: &["mvf"], recognises: |_| false, read: None, holds: DocumentKind::Replay(None) },
];

/// People save any text format under this extension, so it says nothing of the format.
const PLAIN_TEXT: &str = "txt";

pub fn format_named_by(name: &Path) -> Option<&'static Format> {
    let extension = name.extension()?;
    FORMATS.iter().find(|format| format.extensions.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

/// Parses the bytes of a file that is called `name`. If the name gives no format, the bytes decide.
pub fn read(name: &Path, bytes: &[u8]) -> Result<Document, FormatError> {
    let format = format_named_by(name)
        .filter(|format| !format.extensions.contains(&PLAIN_TEXT))
        .or_else(|| FORMATS.iter().find(|format| (format.recognises)(bytes)))
        .unwrap_or(&text_board::FORMAT);
    format.read.ok_or_else(|| Cause::NotRead(format.extensions[0]))?(bytes)
}

/// Parses text that came with no name, as from the clipboard.
pub fn read_pasted(text: &str) -> Result<Document, FormatError> {
    read(Path::new(""), &read_bytes(text.as_bytes())?)
}

/// Encodes the document in the format that `name` implies. The result is parsed again, to be sure that we can read it.
pub fn write(document: &Document, name: &Path) -> Result<Vec<u8>, FormatError> {
    let fitting = || listed_extensions(|format| format.can_hold(document));
    let format = format_named_by(name);
    if let Some(unwritten) = format.filter(|format| !format.is_written()) {
        return Err(Cause::NotWritten(unwritten.extensions[0], fitting()).into());
    }
    let bytes = match (format.map(|format| &format.holds), document) {
        (Some(DocumentKind::Board(Some(write))), _) => write(document.layout()?),
        (Some(DocumentKind::Replay(Some(write))), Document::Replay(replay)) => write(replay)?,
        (Some(DocumentKind::Position(write)), Document::Position(seen)) => write(seen),
        (Some(DocumentKind::Replay(Some(_))), Document::Board(_)) => Err(Cause::OnlyABoard(fitting()))?,
        (Some(DocumentKind::Replay(Some(_))), Document::Position(_)) => Err(Cause::OnlyAPosition)?,
        _ => Err(Cause::Extension(fitting()))?,
    };
    read(name, &read_bytes(&bytes[..])?)?;
    Ok(bytes)
}

/// The extensions of the formats that `wanted` accepts, in alphabetical order.
pub fn extensions(wanted: impl Fn(&Format) -> bool) -> Vec<&'static str> {
    let formats = FORMATS.iter().filter(|format| wanted(format));
    let mut extensions: Vec<_> = formats.flat_map(|format| format.extensions).copied().collect();
    extensions.sort_unstable();
    extensions
}

/// [`extensions`] as a comma-separated list, for a message.
pub fn listed_extensions(wanted: impl Fn(&Format) -> bool) -> String {
    extensions(wanted).iter().map(|extension| format!(".{extension}")).collect::<Vec<_>>().join(", ")
}
