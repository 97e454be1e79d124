//! Reads and writes Minesweeper's boards, replays and positions, with one module for each format. It works on bytes,
//! and opens no file.

mod avf;
mod cursor;
mod document;
mod error;
mod evf;
mod format;
pub mod mbf;
mod metasweeper;
pub mod position;
pub mod rawvf;
pub mod replay;
mod rmv;
pub mod share_code;
mod table;
mod text;
pub mod text_board;
mod track;

pub use document::{Document, SharedBoard, VisiblePosition};
pub use error::{At, Cause, FormatError};
pub use format::Format;
pub use table::{extensions, format_named_by, listed_extensions, read, read_pasted, write};
pub use text::{lines, read_bytes, read_text};

/// The largest file that is read, far above any real one.
pub const MAX_FILE_BYTES: u64 = 32 << 20;
