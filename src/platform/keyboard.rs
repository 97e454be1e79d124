//! Tells the markup which physical key was pressed, as its letter on a US keyboard. Slint's key events omit this.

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
    // Slint encodes the arrow and function keys as private-use characters.
    let is_private = matches!(character, '\u{e000}'..='\u{f8ff}');
    !is_latin && !is_private
}
