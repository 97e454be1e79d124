//! Gives Slint the window system's own state of Ctrl, Shift, Alt and Super.
//!
//! Slint tracks them from key events, so it misses a key that was pressed in another window, and one that is released
//! under another name, as Alt is on X11 while Shift is held.

use std::cell::Cell;

use slint::platform::{Key, WindowEvent as SlintEvent};
use slint::winit_030::EventResult;
use slint::winit_030::winit::event::WindowEvent;
use slint::winit_030::winit::keyboard::{self, ModifiersState, NamedKey};

/// On macOS, Slint reports the Command key as Control.
const KEYS: [(ModifiersState, Key); 4] = [
    (ModifiersState::SHIFT, Key::Shift),
    (ModifiersState::ALT, Key::Alt),
    (ModifiersState::CONTROL, if cfg!(target_os = "macos") { Key::Meta } else { Key::Control }),
    (ModifiersState::SUPER, if cfg!(target_os = "macos") { Key::Control } else { Key::Meta }),
];

#[derive(Default)]
pub struct Modifiers {
    /// The state that winit last reported. It reports changes only while the window has the focus.
    reported: Cell<ModifiersState>,
    has_focus: Cell<bool>,
    told_to_slint: Cell<ModifiersState>,
}

impl Modifiers {
    /// Handles one window event. `ask` queries the system for the modifiers, for a click on an unfocused window.
    pub fn follow(
        &self,
        window: &slint::Window,
        event: &WindowEvent,
        ask: impl FnOnce() -> Option<ModifiersState>,
    ) -> EventResult {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.reported.set(modifiers.state()),
            WindowEvent::Focused(has_focus) => {
                self.has_focus.set(*has_focus);
                // Slint forgets the modifiers when the focus goes.
                self.tell(window, ModifiersState::empty());
            }
            WindowEvent::KeyboardInput { event, .. } if is_modifier(&event.logical_key) => {
                return EventResult::PreventDefault;
            }
            WindowEvent::KeyboardInput { .. } => self.tell(window, self.reported.get()),
            WindowEvent::MouseInput { .. } | WindowEvent::MouseWheel { .. } => {
                let asked = if self.has_focus.get() { None } else { ask() };
                self.tell(window, asked.unwrap_or(self.reported.get()));
            }
            _ => {}
        }
        EventResult::Propagate
    }

    fn tell(&self, window: &slint::Window, state: ModifiersState) {
        let changed = self.told_to_slint.replace(state) ^ state;
        for (modifier, key) in KEYS.into_iter().filter(|&(modifier, _)| changed.contains(modifier)) {
            let text = key.into();
            window.dispatch_event(if state.contains(modifier) {
                SlintEvent::KeyPressed { text }
            } else {
                SlintEvent::KeyReleased { text }
            });
        }
    }
}

fn is_modifier(key: &keyboard::Key) -> bool {
    use NamedKey::{Alt, Control, Hyper, Meta, Shift, Super};
    matches!(key, keyboard::Key::Named(Alt | Control | Hyper | Meta | Shift | Super))
}
