//! Fonts beside the game's own.

use std::hash::{DefaultHasher, Hash, Hasher};

use fontique::{FontInfoOverride, GenericFamily};
use slint::Window;

use super::slint_private::with_fonts;

/// Makes the game's font the first resort for any character that a theme's font lacks.
pub fn fall_back_on_own(window: &Window) {
    with_fonts(window, |fonts| {
        let own = fonts.family_id("Flipmine Sans");
        fonts.append_generic_families(GenericFamily::SansSerif, own.into_iter());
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
