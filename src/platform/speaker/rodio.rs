//! Sound through rodio, where miniaudio has no bindings that compile: with MinGW, and on processors such as 32-bit Arm.

use std::io::Cursor;
use std::time::Duration;

use rodio::decoder::DecoderError;
use rodio::{Decoder, DeviceSinkBuilder, Source};

use super::{LONGEST_SECONDS, Request};

pub fn play(requests: impl Iterator<Item = Request>) -> anyhow::Result<()> {
    let mut device = DeviceSinkBuilder::open_default_sink()?;
    device.log_on_drop(false);
    for (file, volume) in requests {
        device.mixer().add(decode(&file)?.amplify(volume));
    }
    Ok(())
}

/// At most [`LONGEST_SECONDS`] of a WAV file.
pub fn decode(file: &[u8]) -> Result<impl Source + use<>, DecoderError> {
    Ok(Decoder::new_wav(Cursor::new(file.to_vec()))?.take_duration(Duration::from_secs(LONGEST_SECONDS)))
}
