//! Sound through miniaudio, which loads the system's audio library at run time.

use std::path::Path;
use std::sync::{Arc, Mutex};

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::data_source::sources::decoder::{DecoderBuilder, DecoderOps};
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::{LONGEST_SECONDS, Request};

const RATE: SampleRate = SampleRate::Sr48000;
const MOST_VOICES: usize = 8;
/// The null backend is left out, so that opening fails when there is no audio device.
const BACKENDS: [Backend; 3] = [Backend::CoreAudio, Backend::PulseAudio, Backend::Alsa];

/// The samples of one sound that have not been played yet.
type Voice = std::vec::IntoIter<f32>;

pub fn play(requests: impl Iterator<Item = Request>) -> MaResult<()> {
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
    for (file, volume) in requests {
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

/// With neither a sound card nor a configuration, ALSA prints dozens of errors each time that it is opened.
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
