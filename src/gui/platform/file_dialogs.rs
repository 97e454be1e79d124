//! The system's dialogs for choosing a file. Each waits for the player, so it runs on a thread of its own.

use std::path::PathBuf;

use rfd::FileDialog;

use crate::formats::known_extensions;

fn dialog() -> FileDialog {
    FileDialog::new().set_title("Flipmine")
}

/// Formats that cannot be played are listed too, so that choosing one gets its message.
pub fn choose_to_open(filter_name: &str) -> Option<PathBuf> {
    let extensions: Vec<String> =
        known_extensions().flat_map(|known| [known.into(), known.to_uppercase()]).collect();
    dialog().add_filter(filter_name, &extensions).pick_file()
}

pub fn choose_to_save(extension: &str) -> Option<PathBuf> {
    let chosen = dialog().set_file_name(format!("flipmine.{extension}")).save_file()?;
    // The dialog has asked before replacing the name that was typed, but not that name with an extension.
    let completed = chosen.with_extension(extension);
    Some(if chosen.extension().is_none() && !completed.exists() { completed } else { chosen })
}
