//! How a run ends on Windows. No maintained crate tells of a log-off, or holds a closing console back until a save.
#![allow(unsafe_code)]

use std::cell::OnceCell;

use slint::winit_030::winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use slint::winit_030::winit::window::Window;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::Win32::UI::Shell::{DefSubclassProc, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::{WM_ENDSESSION, WM_QUERYENDSESSION};
use windows_sys::core::BOOL;

use crate::controller::Controller;
use crate::platform::quitting::quit;
use crate::window::Link;

thread_local! {
    static GAME: OnceCell<Link> = const { OnceCell::new() };
}

/// Only the first call does anything.
pub fn save_when_session_ends(window: &Window, game: &Link) {
    let Ok(RawWindowHandle::Win32(handle)) = window.window_handle().map(|handle| handle.as_raw()) else {
        return;
    };
    if GAME.with(|known| known.set(game.clone())).is_ok() {
        // SAFETY: the window is alive and belongs to this thread, and both functions have the signatures asked for.
        unsafe {
            SetWindowSubclass(handle.hwnd.get() as HWND, Some(on_message), 0, 0);
            SetConsoleCtrlHandler(Some(on_console_signal), true.into());
        }
    }
}

unsafe extern "system" fn on_message(
    window: HWND,
    message: u32,
    is_ending: WPARAM,
    reason: LPARAM,
    _: usize,
    _: usize,
) -> LRESULT {
    match (message, GAME.with(|game| game.get().cloned())) {
        // Another program may still call the log-off off, so this only pauses, which saves.
        (WM_QUERYENDSESSION, Some(game)) => game.act(Controller::went_out_of_sight),
        // Windows may end the process as soon as this returns.
        (WM_ENDSESSION, Some(game)) if is_ending != 0 => {
            game.act(Controller::finish_and_wait);
            quit();
        }
        _ => {}
    }
    // SAFETY: these are the arguments that Windows gave.
    unsafe { DefSubclassProc(window, message, is_ending, reason) }
}

/// Ctrl+C, or the console's close button. It runs on a thread of its own, and the process ends if it returns.
extern "system" fn on_console_signal(_: u32) -> BOOL {
    _ = slint::invoke_from_event_loop(quit);
    std::thread::sleep(std::time::Duration::from_secs(20));
    false.into()
}
