//! No sound, on processors that miniaudio has no bindings for.

use std::convert::Infallible;

use super::Request;

pub fn play(requests: impl Iterator<Item = Request>) -> Result<(), Infallible> {
    requests.for_each(drop);
    Ok(())
}

pub fn decode(_file: &[u8]) -> Result<(), Infallible> {
    Ok(())
}
