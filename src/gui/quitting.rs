//! The ways in which a run ends. Each leaves the event loop, after which the game is saved.

use slint::{CloseRequestResponse, ComponentHandle};

use super::App;

impl App {
    pub(super) fn bind_quitting(&self) {
        self.screen().on_quit(quit);
        let in_kiosk = self.handler(|app, ()| app.screen().get_kiosk());
        self.window.window().on_close_requested(move || {
            if in_kiosk(()) {
                CloseRequestResponse::KeepWindowShown
            } else {
                CloseRequestResponse::HideWindow
            }
        });
    }
}

fn quit() {
    _ = slint::quit_event_loop();
}

/// A second signal ends the program at once, in case saving hangs.
#[cfg(unix)]
pub fn quit_on_signals() -> std::io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGTERM, SIGINT])?;
    std::thread::Builder::new().name("signals".into()).spawn(move || {
        let mut arriving = signals.forever();
        arriving.next();
        // Queued, because quitting a loop that has not begun does nothing.
        _ = slint::invoke_from_event_loop(quit);
        _ = arriving.next().map(signal_hook::low_level::emulate_default_handler);
    })?;
    Ok(())
}
