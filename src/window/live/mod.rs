//! The designer's build, which runs the game from markup on the disk and reloads it at every save.

mod compiling;
mod reloader;

use std::cell::OnceCell;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

/// What the code that Slint generates refers to. build.rs points it here, in place of Slint's own reloader.
pub mod generated {
    pub use slint_interpreter::{Compiler, ComponentInstance, DefaultTranslationContext, Value};

    pub use super::reloader::Reloader as LiveReloadingComponent;
}

static OWN_MARKUP: Dir = include_dir!("$CARGO_MANIFEST_DIR/ui");
const ENTRY: &str = "backend/exports.slint";

thread_local! {
    static EDITED: OnceCell<PathBuf> = const { OnceCell::new() };
}

/// Makes the next window run from `folder`, which gets the game's own markup if it is new or empty.
pub fn edit(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    if fs::read_dir(folder)?.flatten().all(|entry| entry.file_name().to_string_lossy().starts_with('.')) {
        OWN_MARKUP.extract(folder)?;
    } else if !folder.join(ENTRY).exists() {
        let message = format!("it has no {ENTRY}; give a folder of Flipmine's markup, or an empty one");
        return Err(io::Error::new(ErrorKind::NotFound, message));
    }
    let folder = folder.canonicalize()?;
    EDITED.with(|edited| _ = edited.set(folder));
    Ok(())
}
