//! The system's dialogs for choosing a file. Each waits for the player, so it runs on a thread of its own.

use std::path::{Path, PathBuf};

use formats::extensions;
use rfd::FileDialog;

fn dialog() -> FileDialog {
    FileDialog::new().set_title("Flipmine")
}

/// Formats that cannot be played are listed too, so that choosing one shows an error that explains why.
pub fn choose_to_open(filter_name: &str) -> Option<PathBuf> {
    let in_either_case: Vec<String> = extensions(|_| true)
        .into_iter()
        .chain(["zip"])
        .flat_map(|known| [known.into(), known.to_uppercase()])
        .collect();
    dialog().add_filter(filter_name, &in_either_case).pick_file()
}

/// Offers `extension` first, then the other writable formats that hold the same kind of document.
pub fn choose_to_save(extension: &str) -> Option<PathBuf> {
    let usual = formats::format_named_by(Path::new(&format!("flipmine.{extension}")));
    let mut offered =
        extensions(|format| format.is_written() && usual.is_some_and(|usual| usual.is_like(format)));
    offered.sort_by_key(|&other| other != extension);
    let dialog =
        offered.iter().fold(dialog(), |dialog, other| dialog.add_filter(other.to_uppercase(), &[other]));
    let chosen = dialog.set_file_name(format!("flipmine.{extension}")).save_file()?;
    // The dialog confirmed overwriting only the name as typed, so the extension is added only if that file is new.
    let completed = chosen.with_extension(extension);
    Some(if chosen.extension().is_none() && !completed.exists() { completed } else { chosen })
}
