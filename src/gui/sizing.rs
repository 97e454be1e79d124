//! The window's size, which suits the board until the player chooses one.

use std::cell::Cell;

use slint::{ComponentHandle, LogicalSize};

use super::App;
use crate::store::WindowChoice;

#[derive(Default)]
pub struct Sizing {
    /// The size that the window was last given to suit a board.
    suited: Cell<LogicalSize>,
    pub chosen: Cell<WindowChoice>,
}

impl App {
    fn has_suited_size(&self, size: LogicalSize) -> bool {
        let suited = self.sizing.suited.get();
        (suited.width - size.width).abs() + (suited.height - size.height).abs() < 2.0
    }

    pub(super) fn suit_window_to_board(&self) {
        let (window, wanted) = (self.window.window(), self.window.get_suited_size());
        let wanted = LogicalSize::new(wanted.width, wanted.height);
        // Until it is shown, the window takes its size from the markup.
        if window.is_visible() {
            let size = window.size().to_logical(window.scale_factor());
            if self.settings().get_fit_screen() || !self.has_suited_size(size) {
                return;
            }
            window.set_size(wanted);
        }
        self.sizing.suited.set(wanted);
    }
}

#[cfg(feature = "desktop")]
impl App {
    /// Call it before the window is shown.
    pub(super) fn restore_window_size(&self) {
        if let WindowChoice::Size { width, height } = self.sizing.chosen.get() {
            self.window.window().set_size(LogicalSize::new(width.into(), height.into()));
        }
    }

    pub(super) fn remember_window_size(&self) {
        let window = self.window.window();
        let size = window.size().to_logical(window.scale_factor());
        self.sizing.chosen.set(match size {
            _ if self.screen().get_full() => return,
            _ if window.is_maximized() => WindowChoice::Maximised,
            _ if self.has_suited_size(size) => WindowChoice::Suited,
            LogicalSize { width, height } => WindowChoice::sized(width.round() as u16, height.round() as u16)
                .unwrap_or(self.sizing.chosen.get()),
        });
        self.save_soon();
    }
}
