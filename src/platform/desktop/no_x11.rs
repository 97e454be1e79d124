//! Stands in for x11.rs on systems that have no X server to ask.

use slint::winit_030::winit::keyboard::ModifiersState;
use slint::winit_030::winit::window::Window;

#[derive(Default)]
pub struct X11 {}

impl X11 {
    pub fn is_in_sight(&self, _: &Window) -> Option<bool> {
        None
    }

    pub fn modifiers(&self, _: &Window) -> Option<ModifiersState> {
        None
    }
}
