//! Registers the fonts other than the main one: the regional fonts, and those of themes.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::Arc;

use fontique::{Blob, FontInfoOverride, GenericFamily};
use include_dir::{Dir, include_dir};
use slint::Window;

use super::slint_private::with_fonts;

const FAMILY: &str = "Flipmine Sans";

/// Chinese, Japanese and Korean draw many of the same characters differently, so each has a folder with its own font.
static REGIONAL: Dir = include_dir!("$CARGO_MANIFEST_DIR/ui/fonts/regional");

pub fn add_regional(window: &Window) {
    with_fonts(window, |fonts| {
        for file in REGIONAL.dirs().flat_map(Dir::files) {
            fonts.register_fonts(Blob::new(Arc::new(file.contents())), None);
        }
    });
}

/// Makes the bundled fonts the first fallback for characters that a theme's font lacks, with `language`'s region first.
pub fn prefer_forms_of(window: &Window, language: &str) {
    let mut regions: Vec<&Path> = REGIONAL.dirs().map(Dir::path).collect();
    regions.sort_by_key(|&region| region != Path::new(language));
    let regional = regions.iter().map(|region| format!("{FAMILY} {}", region.display()));
    with_fonts(window, |fonts| {
        let names = [FAMILY.to_owned()].into_iter().chain(regional);
        let own: Vec<_> = names.filter_map(|name| fonts.family_id(&name)).collect();
        // The system's families are not replaced: they come after these.
        fonts.set_generic_families(GenericFamily::SansSerif, own.into_iter());
    });
}

/// Adds the files as one family, and returns its name.
///
/// The name comes from their contents, so an edited font is a new family and an unchanged one is kept once.
pub fn add_family(window: &Window, files: Vec<Vec<u8>>) -> String {
    let mut hasher = DefaultHasher::new();
    files.hash(&mut hasher);
    let name = format!("Flipmine {:x}", hasher.finish());
    with_fonts(window, |fonts| {
        if fonts.family_id(&name).is_none() {
            for file in files {
                let renamed = FontInfoOverride { family_name: Some(&name), ..Default::default() };
                fonts.register_fonts(file.into(), Some(renamed));
            }
        }
    });
    name
}

pub fn is_font(file: &[u8]) -> bool {
    let options = fontique::CollectionOptions { shared: false, system_fonts: false };
    !fontique::Collection::new(options).register_fonts(file.to_vec().into(), None).is_empty()
}

pub fn is_installed(window: &Window, family: &str) -> bool {
    with_fonts(window, |fonts| fonts.family_id(family).is_some())
}
