//! The designer's build, which runs the game from markup on the disk: one that is being edited, or an edition's.

mod compiling;
pub mod edition;
mod ignored;
mod reloader;

use std::cell::RefCell;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use tempfile::TempDir;

pub(super) use self::compiling::finished;
use crate::platform::slint_private;
use crate::system::terminal::{complain, printable};
use crate::system::word_joiner::join_korean_words;

/// What the code that Slint generates refers to. build.rs points it here, in place of Slint's own reloader.
pub mod generated {
    pub use slint_interpreter::{Compiler, ComponentInstance, DefaultTranslationContext, Value};

    pub use super::reloader::Reloader as LiveReloadingComponent;
}

static OWN_MARKUP: Dir = include_dir!("$FLIPMINE_UI");
const ENTRY: &str = "backend/exports.slint";

/// Where the next window gets its markup.
#[derive(Clone)]
enum Source {
    Own,
    /// It is reloaded at every save, and has the designer's tools.
    Edited(PathBuf),
    Fixed(PathBuf),
}

thread_local! {
    static SOURCE: RefCell<Source> = const { RefCell::new(Source::Own) };
    /// The compiler reads only files, and Slint reads each picture when it is first shown.
    static OWN_COPY: RefCell<Option<TempDir>> = const { RefCell::new(None) };
}

fn source() -> Source {
    SOURCE.with_borrow(Source::clone)
}

fn own_markup() -> io::Result<PathBuf> {
    if let Some(folder) = OWN_COPY.with_borrow(|copy| Some(copy.as_ref()?.path().into())) {
        return Ok(folder);
    }
    let copy = tempfile::tempdir()?;
    OWN_MARKUP.extract(copy.path())?;
    Ok(OWN_COPY.with_borrow_mut(|kept| kept.insert(copy).path().into()))
}

/// Call it before the program ends.
pub fn clean_up() {
    OWN_COPY.take();
}

/// Makes the next window run from `folder`, which gets the game's own markup if it is new or empty.
pub fn edit(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    if is_empty(folder)? {
        OWN_MARKUP.extract(folder)?;
    }
    SOURCE.set(Source::Edited(markup_in(folder)?));
    Ok(())
}

/// Makes the next window run from `folder` as it is, with none of the designer's tools.
pub fn run_from(folder: &Path) -> io::Result<()> {
    SOURCE.set(Source::Fixed(markup_in(folder)?));
    Ok(())
}

/// Compiles the markup in `folder`, and returns its warnings or else its first error.
pub fn check(folder: &Path) -> Result<Vec<String>, String> {
    let folder = markup_in(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    compiling::Checker::new(slint_interpreter::Compiler::default())?.compile(&folder)?;
    Ok(ignored::uses_in(&folder))
}

pub fn is_editing() -> bool {
    matches!(source(), Source::Edited(_))
}

/// The folder in which an edition keeps its theme.
pub(super) fn theme_folders() -> Option<PathBuf> {
    if let Source::Fixed(folder) = source() { Some(folder.join(edition::THEMES)) } else { None }
}

/// The interpreter has no bundled translations, so it reads the markup's own catalog. English has none.
pub(super) fn select_translation(window: &slint::Window, language: &str) {
    let markup = match source() {
        Source::Edited(folder) | Source::Fixed(folder) => folder,
        Source::Own => own_markup().unwrap_or_default(),
    };
    let path = markup.join("lang").join(language).join("LC_MESSAGES/flipmine.po");
    let read = |file| -> Result<_, Box<dyn std::error::Error>> {
        let catalog = join_korean_words(&formats::read_text(file)?);
        // Its parser takes a path or the text itself here. `from_vec_u8` gives it neither, and finds no translation.
        Ok(tr::PoTranslator::from_path(Path::new(&catalog))?)
    };
    let translator = fs::File::open(&path).ok().and_then(|file| {
        read(file).map_err(|error| complain(printable(format!("{}: {error}", path.display())))).ok()
    });
    slint_private::set_translator(window, language, translator);
}

fn is_empty(folder: &Path) -> io::Result<bool> {
    Ok(fs::read_dir(folder)?.flatten().all(|entry| entry.file_name().to_string_lossy().starts_with('.')))
}

fn markup_in(folder: &Path) -> io::Result<PathBuf> {
    if !folder.join(ENTRY).exists() {
        let message = format!("it has no {ENTRY}, so it is not a folder of Flipmine's markup");
        return Err(io::Error::new(ErrorKind::NotFound, message));
    }
    folder.canonicalize()
}
