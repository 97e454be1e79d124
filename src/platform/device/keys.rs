//! Keyboards, keypads and remotes: sends their keys to the window, and repeats those that are held.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use slint::platform::{Key, WindowEvent};
use slint::{ComponentHandle, Timer, TimerMode};
use xkbcommon::xkb;

use super::key_codes::{modifier, named_key, us_character};
use crate::platform::{keyboard, quitting};
use crate::system::terminal::complain;
use crate::window::markup::{AppWindow, Screen};

const REPEAT_DELAY: Duration = Duration::from_millis(400);
const REPEAT_INTERVAL: Duration = Duration::from_millis(80);
/// About half a minute of repeats, so that a stuck key does not repeat for ever.
const MOST_REPEATS: u32 = 375;
/// An XKB key code is the kernel's code plus this.
const XKB_OFFSET: u32 = 8;

#[derive(Default)]
pub struct Keys {
    /// The keyboard layout, loaded at the first key that needs it. A remote control's keys never do.
    layout: Option<Option<xkb::State>>,
    held: Vec<char>,
    repeat: Rc<Timer>,
}

impl Keys {
    /// Handles a press or a release. `code` is the kernel's key code.
    pub fn take(&mut self, app: &AppWindow, code: u32, is_down: bool) {
        let text = named_key(code).map(char::from).or_else(|| self.by_layout(code, is_down));
        if let Some(text) = text {
            self.send(app, text, us_character(code).filter(char::is_ascii_lowercase), is_down);
        }
    }

    pub fn send(&mut self, app: &AppWindow, text: char, us_letter: Option<char>, is_down: bool) {
        let is = |key: Key| text == char::from(key);
        let is_modifier =
            [Key::Control, Key::ControlR, Key::Shift, Key::ShiftR, Key::Alt, Key::AltGr, Key::Meta]
                .into_iter()
                .any(is);
        self.held.retain(|&held| held != text);
        self.held.extend(Some(text).filter(|_| is_down && is_modifier));
        self.repeat.stop();
        keyboard::announce(app, us_letter);
        if !is_down {
            app.window().dispatch_event(WindowEvent::KeyReleased { text: text.into() });
        } else if self.asks_to_quit(text, us_letter) {
            if !app.global::<Screen>().get_kiosk() {
                quitting::quit();
            }
        } else {
            app.window().dispatch_event(WindowEvent::KeyPressed { text: text.into() });
            if !is_modifier {
                self.start_repeating(app, text);
            }
        }
    }

    /// Ctrl+C, as in a terminal, or Ctrl+Alt with Backspace or Delete.
    fn asks_to_quit(&self, text: char, us_letter: Option<char>) -> bool {
        let holds_either = |keys: [Key; 2]| keys.iter().any(|&key| self.held.contains(&key.into()));
        let erases = [Key::Backspace, Key::Delete].map(char::from).contains(&text);
        let letter = if text.is_ascii() { Some(text) } else { us_letter };
        holds_either([Key::Control, Key::ControlR])
            && (letter == Some('c') || erases && holds_either([Key::Alt, Key::AltGr]))
    }

    fn start_repeating(&self, app: &AppWindow, text: char) {
        let (app, timer, repeats) = (app.as_weak(), Rc::downgrade(&self.repeat), Cell::new(0));
        self.repeat.start(TimerMode::Repeated, REPEAT_DELAY, move || {
            let Some((app, timer)) = app.upgrade().zip(timer.upgrade()) else { return };
            repeats.update(|count| count + 1);
            if repeats.get() < MOST_REPEATS {
                timer.set_interval(REPEAT_INTERVAL)
            } else {
                timer.stop()
            }
            app.window().dispatch_event(WindowEvent::KeyPressRepeated { text: text.into() });
        });
    }

    fn by_layout(&mut self, code: u32, is_down: bool) -> Option<char> {
        let modifier = modifier(code).map(char::from);
        let Some(layout) = self.layout.get_or_insert_with(read_layout) else {
            return modifier.or_else(|| us_character(code));
        };
        let key = xkb::Keycode::new(code + XKB_OFFSET);
        let character = layout.key_get_one_sym(key).key_char();
        layout.update_key(key, if is_down { xkb::KeyDirection::Down } else { xkb::KeyDirection::Up });
        modifier.or(character)
    }
}

/// Loads the keyboard layout that the `XKB_DEFAULT_*` environment variables choose.
fn read_layout() -> Option<xkb::State> {
    // With default includes, xkbcommon returns a null context if its data is missing, and then crashes on it.
    let mut context = xkb::Context::new(xkb::CONTEXT_NO_DEFAULT_INCLUDES);
    let keymap = context
        .include_path_append_default()
        .then(|| xkb::Keymap::new_from_names(&context, "", "", "", "", None, xkb::COMPILE_NO_FLAGS))
        .flatten();
    if keymap.is_none() {
        complain(
            "flipmine: the keyboard's layout cannot be read, so it counts as a US one; install xkb-data",
        );
    }
    keymap.as_ref().map(xkb::State::new)
}
