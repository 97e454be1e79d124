//! What the kernel's key codes mean. Their names are those of linux/input-event-codes.h.

use slint::platform::Key;

const KEY_ESC: u32 = 1;
const KEY_BACKSPACE: u32 = 14;
const KEY_TAB: u32 = 15;
const KEY_ENTER: u32 = 28;
const KEY_LEFTCTRL: u32 = 29;
const KEY_LEFTSHIFT: u32 = 42;
const KEY_RIGHTSHIFT: u32 = 54;
const KEY_LEFTALT: u32 = 56;
const KEY_SPACE: u32 = 57;
const KEY_F1: u32 = 59;
const KEY_F10: u32 = 68;
const KEY_KPDOT: u32 = 83;
const KEY_F11: u32 = 87;
const KEY_F12: u32 = 88;
const KEY_KPENTER: u32 = 96;
const KEY_RIGHTCTRL: u32 = 97;
const KEY_RIGHTALT: u32 = 100;
const KEY_HOME: u32 = 102;
const KEY_UP: u32 = 103;
const KEY_PAGEUP: u32 = 104;
const KEY_LEFT: u32 = 105;
const KEY_RIGHT: u32 = 106;
const KEY_END: u32 = 107;
const KEY_DOWN: u32 = 108;
const KEY_PAGEDOWN: u32 = 109;
const KEY_DELETE: u32 = 111;
const KEY_LEFTMETA: u32 = 125;
const KEY_RIGHTMETA: u32 = 126;
const KEY_COMPOSE: u32 = 127;
const KEY_MENU: u32 = 139;
const KEY_BACK: u32 = 158;
const KEY_EXIT: u32 = 174;
const KEY_OK: u32 = 0x160;
const KEY_SELECT: u32 = 0x161;
const KEY_CONTEXT_MENU: u32 = 0x1b6;

const FUNCTION_KEYS: [Key; 10] =
    [Key::F1, Key::F2, Key::F3, Key::F4, Key::F5, Key::F6, Key::F7, Key::F8, Key::F9, Key::F10];
/// Each row of a US keyboard, with the code of its first key.
const US_ROWS: [(u32, &str); 4] =
    [(2, "1234567890-="), (16, "qwertyuiop"), (30, "asdfghjkl"), (44, "zxcvbnm")];

/// The keys that mean the same in every layout.
pub fn named_key(code: u32) -> Option<Key> {
    Some(match code {
        KEY_ENTER | KEY_KPENTER | KEY_OK | KEY_SELECT => Key::Return,
        KEY_ESC | KEY_BACK | KEY_EXIT => Key::Escape,
        KEY_MENU | KEY_COMPOSE | KEY_CONTEXT_MENU => Key::Menu,
        KEY_BACKSPACE => Key::Backspace,
        KEY_TAB => Key::Tab,
        KEY_SPACE => Key::Space,
        KEY_F1..=KEY_F10 => FUNCTION_KEYS[(code - KEY_F1) as usize],
        KEY_F11 => Key::F11,
        KEY_F12 => Key::F12,
        KEY_HOME => Key::Home,
        KEY_END => Key::End,
        KEY_UP => Key::UpArrow,
        KEY_DOWN => Key::DownArrow,
        KEY_LEFT => Key::LeftArrow,
        KEY_RIGHT => Key::RightArrow,
        KEY_PAGEUP => Key::PageUp,
        KEY_PAGEDOWN => Key::PageDown,
        KEY_DELETE | KEY_KPDOT => Key::Delete,
        _ => return None,
    })
}

pub fn modifier(code: u32) -> Option<Key> {
    Some(match code {
        KEY_LEFTCTRL => Key::Control,
        KEY_RIGHTCTRL => Key::ControlR,
        KEY_LEFTSHIFT => Key::Shift,
        KEY_RIGHTSHIFT => Key::ShiftR,
        KEY_LEFTALT => Key::Alt,
        KEY_RIGHTALT => Key::AltGr,
        KEY_LEFTMETA | KEY_RIGHTMETA => Key::Meta,
        _ => return None,
    })
}

pub fn us_character(code: u32) -> Option<char> {
    US_ROWS.iter().find_map(|(first, row)| row.chars().nth(code.checked_sub(*first)? as usize))
}
