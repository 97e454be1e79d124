//! A replay file's metadata, such as the player's name and the program that wrote it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use mines::Flood;

use super::Mode;

const MOST_NOTES: usize = 100;
const MOST_BYTES: usize = 1000;
/// chardetng takes its hint as a top-level domain. Each is listed with the countries and languages that map to it.
const DOMAINS: [(&str, &[&[u8]]); 7] = [
    // The last two are China's own name, in UTF-8 and in GBK.
    ("cn", &[b"cn", b"zh_CN", b"China", "中国".as_bytes(), b"\xd6\xd0\xb9\xfa"]),
    ("tw", &[b"tw", b"hk", b"zh_TW", b"Taiwan", b"Hong Kong"]),
    ("jp", &[b"jp", b"ja", b"Japan"]),
    ("kr", &[b"kr", b"ko", b"Korea", b"South Korea"]),
    ("ru", &[b"ru", b"ua", b"by", b"Russia", b"Ukraine", b"Belarus"]),
    ("pl", &[b"pl", b"Poland"]),
    ("cz", &[b"cz", b"sk", b"Czechia", b"Czech Republic", b"Slovakia"]),
];

/// Keys and values. The values stay bytes, since files do not say what encoding they are in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes(Vec<(String, Vec<u8>)>);

impl Notes {
    pub const PROGRAM: &str = "Program";
    pub const PLAYER: &str = "Player";
    pub const COUNTRY: &str = "Country";
    pub const OUR_PROGRAM: &[u8] = b"Flipmine";
    pub const MODE: &str = "Mode";

    /// Drops control characters, so that a value can neither add a line to a file nor send escape codes to a terminal.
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

    /// The flood rule of the program that wrote the file, for a file that does not state one.
    pub fn flood(&self) -> Flood {
        match self.get(Self::PROGRAM).unwrap_or_default() {
            program if program == Self::OUR_PROGRAM || program.starts_with(b"Vienna") => Flood::TakesFlags,
            _ => Flood::StopsAtFlags,
        }
    }

    /// Decodes the player's name. The file's country, or else the viewer's language, helps to guess the encoding.
    pub fn player(&self, viewers_language: &str) -> Option<String> {
        let (bytes, mut detector) =
            (self.get(Self::PLAYER)?, EncodingDetector::new(Iso2022JpDetection::Deny));
        let domain =
            self.get(Self::COUNTRY).and_then(domain_of).or_else(|| domain_of(viewers_language.as_bytes()));
        detector.feed(bytes, true);
        let encoding = detector.guess(domain.map(str::as_bytes), Utf8Detection::Allow);
        Some(encoding.decode(bytes).0.replace(char::is_control, ""))
    }

    pub fn set_mode(&mut self, mode: Mode) {
        self.add(Self::MODE, mode.name().as_bytes());
    }

    /// Fails with the mode's name if it cannot be played. An unknown mode counts as assisted.
    pub fn mode(&self) -> Result<Mode, String> {
        let Some(name) = self.get(Self::MODE).map(String::from_utf8_lossy) else { return Ok(Mode::CLASSIC) };
        Mode::number_of(&name).map_or(Ok(Mode::ASSISTED), Mode::playable)
    }
}

fn domain_of(name: &[u8]) -> Option<&'static str> {
    let is_named = |names: &[&[u8]]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
    DOMAINS.iter().find(|(_, names)| is_named(names)).map(|&(domain, _)| domain)
}
