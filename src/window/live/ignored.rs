//! Finds where markup asks for something that Slint's software renderer does not draw.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use crate::platform::slint_private::types::properties_set_in;

/// How each property's name begins, what it does, and what to use in its place.
const IGNORED: [(&str, &str, &str); 4] = [
    ("transform-rotation", "rotation", "use a picture that is turned already, or `spin` in a card's pose"),
    ("rotation-angle", "rotation", "use a picture that is turned already, or `spin` in a card's pose"),
    ("transform-scale", "scale", "change the width and the height, or `grow` in a card's pose"),
    ("drop-shadow-", "a drop shadow", "lay a darker rectangle or a picture behind it"),
];

/// A warning for each line, with its file.
pub fn uses_in(folder: &Path) -> Vec<String> {
    let files =
        WalkDir::new(folder).sort_by_file_name().into_iter().flatten().map(walkdir::DirEntry::into_path);
    let mut warnings = Vec::new();
    for path in files.filter(|path| path.extension().is_some_and(|kind| kind == "slint")) {
        let (source, file) =
            (fs::read_to_string(&path).unwrap_or_default(), path.strip_prefix(folder).unwrap_or(&path));
        for (name, offset) in properties_set_in(&source) {
            if let Some((_, what, advice)) = IGNORED.iter().find(|(start, ..)| name.starts_with(start)) {
                let line = 1 + source[..offset].matches('\n').count();
                warnings.push(format!("{}:{line}: the game does not draw {what}; {advice}", file.display()));
            }
        }
    }
    warnings.dedup();
    warnings
}
