//! Tells the markup where a key is, which Slint's key events leave out.

use slint::ComponentHandle;

use crate::window::markup::{AppWindow, Keyboard};

pub fn bind(window: &AppWindow) {
    window.global::<Keyboard>().on_is_other_script(|text| text.chars().any(is_other_script));
}

/// Call it before Slint gets the key. `None` is for a key that has no letter on a US keyboard.
#[cfg(any(feature = "desktop", feature = "kms"))]
pub fn announce(window: &AppWindow, us_letter: Option<char>) {
    window.global::<Keyboard>().set_us_letter(us_letter.map(Into::into).unwrap_or_default());
}

fn is_other_script(character: char) -> bool {
    let is_latin = matches!(character, '\0'..='\u{24f}' | '\u{1e00}'..='\u{1eff}');
    // Slint spells the arrows and function keys with these.
    let is_private = matches!(character, '\u{e000}'..='\u{f8ff}');
    !is_latin && !is_private
}
