//! The markup's `Speaker`. The audio device is opened on another thread at the first sound, and closed when idle.

#[cfg_attr(all(not(windows), any(target_arch = "x86_64", target_arch = "aarch64")), path = "miniaudio.rs")]
#[cfg_attr(any(windows, not(any(target_arch = "x86_64", target_arch = "aarch64"))), path = "rodio.rs")]
mod device;

use std::borrow::Cow;
use std::cell::{LazyCell, RefCell};
use std::rc::Rc;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

pub use device::decode;
use slint::ComponentHandle;

use super::sounds::Sounds;
use crate::window::markup::{AppWindow, Sound, Speaker};

/// An open device wakes the program a hundred times a second, so it is closed after this long with no sound.
const KEPT_OPEN: Duration = Duration::from_secs(10);
/// How long to wait before trying again where there was no device.
const RETRY: Duration = Duration::from_secs(60);
const LONGEST_SECONDS: u64 = 10;
/// Repeats of a sound within this time, as in a fast replay, are dropped, since they would only add up to a loud one.
const LEAST_GAP: Duration = Duration::from_millis(25);

/// A WAV file and its volume.
type Request = (Cow<'static, [u8]>, f32);

pub fn bind(window: &AppWindow, sounds: Rc<RefCell<Sounds>>) {
    let (requests, mut last) = (LazyCell::new(start_thread), None::<(Sound, Instant)>);
    window.global::<Speaker>().on_output(move |sound, volume| {
        if volume > 0.0 && last.is_none_or(|(before, at)| before != sound || at.elapsed() >= LEAST_GAP) {
            last = Some((sound, Instant::now()));
            _ = requests.send((sounds.borrow().file_of(sound), volume.min(1.0)));
        }
    });
}

fn start_thread() -> Sender<Request> {
    let (requests, incoming) = mpsc::channel();
    _ = std::thread::Builder::new().name("speaker".into()).spawn(move || {
        while let Ok(first) = incoming.recv() {
            let later = std::iter::from_fn(|| incoming.recv_timeout(KEPT_OPEN).ok());
            if device::play(std::iter::once(first).chain(later)).is_err() {
                std::thread::sleep(RETRY);
                incoming.try_iter().for_each(drop);
            }
        }
    });
    requests
}
