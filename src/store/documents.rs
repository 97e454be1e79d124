//! Opens and saves the boards, replays and positions that the player names.

use std::fs::File;
use std::io;
use std::path::Path;

use formats::{Document, FormatError, format_named_by, read_bytes, share_code};

use crate::system::atomic;

/// `-` is standard input, and a board code can stand in place of a file.
pub fn open_document(path: &Path) -> Result<Document, FormatError> {
    match path.to_str() {
        Some("-") => formats::read(path, &read_bytes(io::stdin())?),
        Some(code) if share_code::is_code(code) && format_named_by(path).is_none() && !path.exists() => {
            share_code::read(code).map(Document::Board)
        }
        _ => formats::read(path, &read_bytes(File::open(path)?)?),
    }
}

/// Saves atomically, in the format that the path's extension implies.
pub fn save_document(document: &Document, path: &Path) -> Result<(), FormatError> {
    let bytes = formats::write(document, path)?;
    Ok(atomic::replace(path, |out| out.write_all(&bytes))?)
}
