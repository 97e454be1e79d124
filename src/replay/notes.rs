//! What a file says that plays no part in the game, such as the player's name.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::Mode;
use crate::mines::Flood;

const MOST_NOTES: usize = 100;
const MOST_BYTES: usize = 1000;

/// Keys and values. The values stay bytes, since no format but EVF says what encoding they are in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes(Vec<(String, Vec<u8>)>);

impl Notes {
    pub const PROGRAM: &str = "Program";
    pub const PLAYER: &str = "Player";
    pub const OUR_PROGRAM: &[u8] = b"Flipmine";
    pub const MODE: &str = "Mode";

    /// Control characters are dropped, so that a value can neither start a line of a file nor steer a terminal.
    pub fn add(&mut self, key: &str, value: &[u8]) {
        let mut value = value.to_vec();
        value.retain(|byte| !byte.is_ascii_control());
        if let Ok(text) = str::from_utf8(&value) {
            value = text.replace(char::is_control, "").into();
        }
        let value = value.trim_ascii();
        if (1..=MOST_BYTES).contains(&value.len()) && self.0.len() < MOST_NOTES {
            self.0.push((key.into(), value.into()));
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().map(|(key, value)| (key.as_str(), value.as_slice()))
    }

    pub fn get(&self, wanted: &str) -> Option<&[u8]> {
        self.iter().find(|(key, _)| key.eq_ignore_ascii_case(wanted)).map(|(_, value)| value)
    }

    /// The rule of the program that wrote the file, for a file that does not state one.
    pub fn flood(&self) -> Flood {
        if self.get(Self::PROGRAM) == Some(Self::OUR_PROGRAM) {
            Flood::TakesFlags
        } else {
            Flood::StopsAtFlags
        }
    }

    pub fn player(&self) -> Option<String> {
        self.text(Self::PLAYER)
    }

    pub fn set_mode(&mut self, mode: Mode) {
        self.add(Self::MODE, mode.name().as_bytes());
    }

    /// The error is the name of a mode that cannot be played. One that is not known may have helped the player.
    pub fn mode(&self) -> Result<Mode, String> {
        let Some(name) = self.text(Self::MODE) else { return Ok(Mode::CLASSIC) };
        Mode::number_of(&name).map_or(Ok(Mode::ASSISTED), Mode::playable)
    }

    fn text(&self, wanted: &str) -> Option<String> {
        let bytes = self.get(wanted)?;
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        Some(detector.guess(None, Utf8Detection::Allow).decode(bytes).0.replace(char::is_control, ""))
    }
}
