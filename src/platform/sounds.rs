//! The WAV file of each sound: the theme's, or else the game's own.

use std::borrow::Cow;

use crate::window::markup::Sound;

macro_rules! with_files {
    ($($sound:ident: $file:literal),+) => {
        &[$((Sound::$sound, $file, include_bytes!(concat!(env!("FLIPMINE_UI"), "/sounds/", $file)))),+]
    };
}

/// Each sound, the name of its file, and the game's own file.
pub const ALL: &[(Sound, &str, &[u8])] = with_files! {
    Flip: "flip.wav", Wave: "wave.wav", Chord: "chord.wav", Flag: "flag.wav", Unflag: "unflag.wav",
    Win: "win.wav", Loss: "loss.wav", Slide: "slide.wav", Merge: "merge.wav", Eat: "eat.wav"
};

#[derive(Default)]
pub struct Sounds(pub Vec<(Sound, Vec<u8>)>);

impl Sounds {
    pub fn file_of(&self, wanted: Sound) -> Cow<'static, [u8]> {
        match self.0.iter().find(|(sound, _)| *sound == wanted) {
            Some((_, file)) => file.clone().into(),
            None => ALL.iter().find(|(sound, ..)| *sound == wanted).map_or(&[][..], |own| own.2).into(),
        }
    }
}
