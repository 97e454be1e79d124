//! The ways in which a run ends. Each leaves the event loop, after which the game is saved.

use std::cell::Cell;

use crate::store::EmergencySave;
use crate::system::terminal::{complain, printable};

/// Crates that panic when a request to the display fails, as their names appear in a panic's source path.
const WINDOW_SYSTEM_CRATES: [&str; 4] = ["winit-0.", "softbuffer-", "smithay-client-toolkit-", "wayland-"];

pub fn quit() {
    _ = slint::quit_event_loop();
}

/// A second interrupt ends the program at once, in case saving hangs.
#[cfg(unix)]
pub fn quit_on_signals() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGTERM, SIGINT, SIGQUIT])?;
    if !is_ignored(SIGHUP) {
        signals.add_signal(SIGHUP)?;
    }
    std::thread::Builder::new().name("signals".into()).spawn(move || {
        let mut arriving = signals.forever();
        arriving.next();
        // Queued, because quitting a loop that has not begun does nothing.
        _ = slint::invoke_from_event_loop(quit);
        // A terminal that closes can send SIGHUP twice.
        if let Some(signal) = arriving.find(|&signal| signal != SIGHUP) {
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

/// Whether the program was started with the signal ignored, as `nohup` does. Only Linux can tell.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}

/// Saves the game on a panic or on `exit`, which is how the window system's libraries react to losing the display.
pub fn save_on_sudden_end(emergency_save: EmergencySave) {
    SAVE_AT_EXIT.set(Some(SaveOnDrop(emergency_save.clone())));
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if std::thread::current().name() == Some("main") {
            emergency_save.save_and_wait();
        }
        if panic.location().is_some_and(|at| WINDOW_SYSTEM_CRATES.iter().any(|name| at.file().contains(name)))
        {
            complain(format_args!(
                "flipmine: the display was lost ({})",
                printable(panic.payload_as_str().unwrap_or_default())
            ));
            std::process::exit(1);
        }
        report(panic);
    }));
}

thread_local! {
    /// `exit` drops the thread-locals of the thread that calls it.
    static SAVE_AT_EXIT: Cell<Option<SaveOnDrop>> = const { Cell::new(None) };
}

struct SaveOnDrop(EmergencySave);

impl Drop for SaveOnDrop {
    fn drop(&mut self) {
        self.0.save_and_wait();
    }
}
