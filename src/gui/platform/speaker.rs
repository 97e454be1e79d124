//! The markup's `Speaker`. The audio device is opened on another thread at the first sound, and let go of in silence.

use std::borrow::Cow;
use std::cell::{LazyCell, RefCell};
use std::path::Path;
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::data_source::sources::decoder::{DecoderBuilder, DecoderOps};
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use slint::ComponentHandle;

use super::sounds::Sounds;
use crate::gui::markup::{AppWindow, Sound, Speaker};

const RATE: SampleRate = SampleRate::Sr48000;
/// An open device wakes the program a hundred times a second, so it is closed after this long with no sound.
const KEPT_OPEN: Duration = Duration::from_secs(10);
/// How long to wait before trying again where there was no device.
const RETRY: Duration = Duration::from_secs(60);
const LONGEST_SECONDS: u64 = 10;
const MOST_VOICES: usize = 8;
/// Sounds that come closer together than this, as in a fast replay, would only add up to a loud one.
const LEAST_GAP: Duration = Duration::from_millis(25);
/// Left out is the backend that plays to nowhere.
const BACKENDS: [Backend; 4] = [Backend::Wasapi, Backend::CoreAudio, Backend::PulseAudio, Backend::Alsa];

/// A WAV file and its volume.
type Request = (Cow<'static, [u8]>, f32);
/// What is left to play of a sound.
type Voice = std::vec::IntoIter<f32>;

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
            if play_until_silence(first, &incoming).is_err() {
                std::thread::sleep(RETRY);
                incoming.try_iter().for_each(drop);
            }
        }
    });
    requests
}

fn play_until_silence(first: Request, incoming: &Receiver<Request>) -> MaResult<()> {
    let voices = Arc::new(Mutex::new(Vec::<Voice>::new()));
    let backends = BACKENDS.into_iter().filter(|&backend| backend != Backend::Alsa || is_alsa_set_up());
    let (context, playing) = (ContextBuilder::new().preferred_backends(backends).build()?, voices.clone());
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(1)
        .sample_rate(RATE)
        .with_callback(move |_, out| {
            if let Ok(mut voices) = playing.lock() {
                out.fill_with(|| voices.iter_mut().filter_map(Iterator::next).sum::<f32>().clamp(-1.0, 1.0));
            }
        })?;
    device.device_start()?;
    let later = std::iter::from_fn(|| incoming.recv_timeout(KEPT_OPEN).ok());
    for (file, volume) in std::iter::once(first).chain(later) {
        let voice: Vec<f32> = decode(&file)?.into_iter().map(|sample| sample * volume).collect();
        if let Ok(mut voices) = voices.lock() {
            voices.retain(|voice| voice.len() > 0);
            if voices.len() < MOST_VOICES {
                voices.push(voice.into_iter());
            }
        }
    }
    Ok(())
}

/// With neither a sound card nor a configuration, ALSA prints dozens of complaints at every try.
fn is_alsa_set_up() -> bool {
    let own = std::env::home_dir().unwrap_or_default().join(".asoundrc");
    let signs = [Path::new("/dev/snd"), Path::new("/etc/asound.conf"), &own];
    signs.iter().any(|sign| sign.exists()) || std::env::var_os("ALSA_CONFIG_PATH").is_some()
}

/// At most [`LONGEST_SECONDS`] of a WAV file.
pub fn decode(file: &[u8]) -> MaResult<Vec<f32>> {
    let mut decoder = DecoderBuilder::new_f32().channels(1).sample_rate(RATE).from_memory(file)?;
    let mut samples = vec![0.0; decoder.length_pcm()?.min(LONGEST_SECONDS * 48_000) as usize];
    decoder.read_pcm_frames_into(&mut samples)?;
    Ok(samples)
}
