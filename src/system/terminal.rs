//! Writing to a terminal.

use std::ffi::OsStr;
use std::fmt::Display;
use std::io::{self, Write};

/// Unlike `eprintln!`, this does not panic when standard error is closed.
pub fn complain(message: impl Display) {
    // One write, since the kernel's log makes a line of each.
    _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// Escapes the characters that a terminal would act on rather than show: control and text-direction characters.
pub fn printable(text: impl AsRef<OsStr>) -> String {
    escaped(&text.as_ref().to_string_lossy(), |character| character.escape_default().to_string())
}

/// One line of JSON, with what [`printable`] escapes as `\u` escapes. serde_json escapes only ASCII control characters.
pub fn printable_json(value: &serde_json::Value) -> String {
    escaped(&value.to_string(), |character| format!("\\u{:04x}", u32::from(character)))
}

fn escaped(text: &str, escape: fn(char) -> String) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        let breaks_or_reorders_text = matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || breaks_or_reorders_text {
            shown += &escape(character);
        } else {
            shown.push(character);
        }
    }
    shown
}
