//! Asks the X server for state that winit does not expose.

use std::cell::OnceCell;

use slint::winit_030::winit::keyboard::ModifiersState;
use slint::winit_030::winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use slint::winit_030::winit::window::Window;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{self, AtomEnum, ConnectionExt, KeyButMask};
use x11rb::rust_connection::RustConnection;

const EVERY_WORKSPACE: u32 = u32::MAX;
const MODIFIERS: [(KeyButMask, ModifiersState); 4] = [
    (KeyButMask::SHIFT, ModifiersState::SHIFT),
    (KeyButMask::CONTROL, ModifiersState::CONTROL),
    (KeyButMask::MOD1, ModifiersState::ALT),
    (KeyButMask::MOD4, ModifiersState::SUPER),
];

/// Connects to the X server on first use. On Wayland every query returns `None`.
#[derive(Default)]
pub struct X11(OnceCell<Option<(RustConnection, xproto::Window)>>);

impl X11 {
    /// Whether the window is neither minimised nor on another workspace.
    pub fn is_in_sight(&self, window: &Window) -> Option<bool> {
        let (id, (server, root)) = (id_of(window)?, self.connection()?);
        let is_on_this_workspace =
            match (number(server, id, "_NET_WM_DESKTOP"), number(server, *root, "_NET_CURRENT_DESKTOP")) {
                (Some(own), Some(current)) => own == current || own == EVERY_WORKSPACE,
                _ => true,
            };
        Some(!window.is_minimized()? && is_on_this_workspace)
    }

    pub fn modifiers(&self, window: &Window) -> Option<ModifiersState> {
        let (id, (server, _)) = (id_of(window)?, self.connection()?);
        let held = server.query_pointer(id).ok()?.reply().ok()?.mask;
        Some(
            MODIFIERS
                .into_iter()
                .filter(|&(mask, _)| held.contains(mask))
                .map(|(_, modifier)| modifier)
                .collect(),
        )
    }

    fn connection(&self) -> Option<&(RustConnection, xproto::Window)> {
        let connect = || {
            let (server, screen) = RustConnection::connect(None).ok()?;
            let root = server.setup().roots.get(screen)?.root;
            Some((server, root))
        };
        self.0.get_or_init(connect).as_ref()
    }
}

fn id_of(window: &Window) -> Option<xproto::Window> {
    match window.window_handle().ok()?.as_raw() {
        RawWindowHandle::Xlib(handle) => Some(handle.window as xproto::Window),
        _ => None,
    }
}

fn number(server: &RustConnection, window: xproto::Window, name: &str) -> Option<u32> {
    let name = server.intern_atom(true, name.as_bytes()).ok()?.reply().ok()?.atom;
    let request = server.get_property(false, window, name, AtomEnum::CARDINAL, 0, 1).ok()?;
    request.reply().ok()?.value32()?.next()
}
