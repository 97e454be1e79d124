//! Reads a theme's pictures, fonts and sounds, within their limits.

use std::path::Path;
use std::time::Duration;

use slint::Image;

use super::picture_files;
use super::trial::{Kind, Trial};
use crate::platform::{fonts, pictures, speaker};
use crate::store::theme_folder::{ThemeError, ThemeErrorKind, ThemeFiles};

const MOST_SVG_MEGABYTES: u64 = 1;
const MOST_PNG_MEGABYTES: u64 = 8;
const MOST_FONT_MEGABYTES: u64 = 24;
const MOST_SOUND_MEGABYTES: u64 = 2;
const LONGEST_PNG_SIDE: u32 = 1024;
const LONGEST_TABLE_PNG_SIDE: u32 = 2560;
/// The trial's CPU budget. The game then repeats the same work, so loading a theme takes at most twice this.
const CPU_TIME: Duration = Duration::from_millis(900);
/// The settings page makes a preview of every theme, so each gets little time and keeps few pixels.
const PREVIEW_CPU_TIME: Duration = Duration::from_millis(100);
const PREVIEW_SIDE: u32 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Only what the settings page shows.
    Preview,
    Whole,
}

pub struct Media<'a> {
    files: &'a ThemeFiles,
    detail: Detail,
    /// `None` for a theme that is built in.
    trial: Option<Trial<'a>>,
}

impl<'a> Media<'a> {
    pub fn new(files: &'a ThemeFiles, detail: Detail, program: Option<&'a Path>) -> Self {
        let cpu_time = if detail == Detail::Whole { CPU_TIME } else { PREVIEW_CPU_TIME };
        Self { files, detail, trial: files.is_on_disk().then(|| Trial::new(program, cpu_time)) }
    }

    /// `STEM.svg`, or else `STEM.png`.
    pub fn picture(&mut self, stem: &str) -> Result<Option<Image>, ThemeError> {
        let side = match (self.detail, stem) {
            (Detail::Preview, "back" | "1") => PREVIEW_SIDE,
            (Detail::Preview, _) => return Ok(None),
            (Detail::Whole, "table" | "logo") => pictures::LONGEST_SVG_SIDE,
            (Detail::Whole, _) => pictures::LONGEST_SVG_SIDE_ON_A_CARD,
        };
        let longest_side = if stem == "table" { LONGEST_TABLE_PNG_SIDE } else { LONGEST_PNG_SIDE };
        let picture =
            match self.read(&format!("{stem}.svg"), MOST_SVG_MEGABYTES, Kind::Svg { side }, |bytes| {
                picture_files::svg(&bytes)
            })? {
                None => self.read(
                    &format!("{stem}.png"),
                    MOST_PNG_MEGABYTES,
                    Kind::Png { longest_side },
                    |bytes| picture_files::png(&bytes, longest_side),
                )?,
                picture => picture,
            };
        let is_shrunk = self.detail == Detail::Preview && self.trial.is_some();
        Ok(picture.map(|picture| if is_shrunk { pictures::drawn(&picture, side) } else { picture }))
    }

    pub fn font(&mut self, name: &str) -> Result<Option<Vec<u8>>, ThemeError> {
        let checked = |file: Vec<u8>| {
            fonts::is_font(&file).then_some(file).ok_or(ThemeErrorKind::BadValue("TTF, OTF".into()))
        };
        self.read(name, MOST_FONT_MEGABYTES, Kind::Font, checked)
    }

    pub fn sound(&mut self, name: &str) -> Result<Option<Vec<u8>>, ThemeError> {
        let checked = |file: Vec<u8>| {
            speaker::decode(&file).is_ok().then_some(file).ok_or(ThemeErrorKind::BadValue("WAV".into()))
        };
        self.read(name, MOST_SOUND_MEGABYTES, Kind::Sound, checked)
    }

    fn read<T>(
        &mut self,
        name: &str,
        most_megabytes: u64,
        kind: Kind,
        decode: impl FnOnce(Vec<u8>) -> Result<T, ThemeErrorKind>,
    ) -> Result<Option<T>, ThemeError> {
        self.files.read(name, most_megabytes, |bytes| {
            self.trial.iter_mut().try_for_each(|trial| trial.admit(kind, &bytes))?;
            decode(bytes)
        })
    }
}
