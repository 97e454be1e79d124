//! Copying and pasting text.

use std::cell::RefCell;
use std::rc::Rc;

pub trait Clipboard {
    /// Returns whether it worked.
    fn copy(&self, text: &str) -> bool;

    /// Empty if the clipboard holds no text.
    fn paste(&self) -> String;
}

/// A clipboard that only this program sees, for a device and for tests.
impl Clipboard for RefCell<String> {
    fn copy(&self, text: &str) -> bool {
        self.replace(text.into());
        true
    }

    fn paste(&self) -> String {
        self.borrow().clone()
    }
}

#[cfg(not(feature = "desktop"))]
pub fn system() -> Rc<dyn Clipboard> {
    Rc::new(RefCell::new(String::new()))
}

#[cfg(feature = "desktop")]
pub fn system() -> Rc<dyn Clipboard> {
    Rc::new(DesktopClipboard(std::cell::LazyCell::new(|| arboard::Clipboard::new().ok().map(RefCell::new))))
}

/// Connects on first use and stays connected, because on Linux copied text lasts only as long as the connection.
#[cfg(feature = "desktop")]
struct DesktopClipboard(std::cell::LazyCell<Option<RefCell<arboard::Clipboard>>>);

#[cfg(feature = "desktop")]
impl Clipboard for DesktopClipboard {
    fn copy(&self, text: &str) -> bool {
        self.0.as_ref().is_some_and(|clipboard| clipboard.borrow_mut().set_text(text).is_ok())
    }

    fn paste(&self) -> String {
        self.0.as_ref().and_then(|clipboard| clipboard.borrow_mut().get_text().ok()).unwrap_or_default()
    }
}
