//! Reads a theme's pictures, fonts, sounds and motion, within their limits.

use std::path::Path;
use std::time::Duration;

use slint::Image;

use super::picture_files;
use super::trial::{Kind, Trial};
use crate::motion::Motion;
use crate::platform::{fonts, pictures, speaker};
use crate::store::theme_folder::{ThemeError, ThemeErrorKind, ThemeFiles};

const MOST_SVG_MEGABYTES: u64 = 1;
const MOST_RASTER_MEGABYTES: u64 = 24;
const MOST_FONT_MEGABYTES: u64 = 24;
const MOST_SOUND_MEGABYTES: u64 = 2;
/// A larger PNG or JPEG is scaled down to these.
const LONGEST_KEPT_SIDE: u32 = 1024;
const LONGEST_KEPT_TABLE_SIDE: u32 = 2560;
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
    errors: Vec<ThemeError>,
}

impl<'a> Media<'a> {
    pub fn new(files: &'a ThemeFiles, detail: Detail, program: Option<&'a Path>) -> Self {
        let cpu_time = if detail == Detail::Whole { CPU_TIME } else { PREVIEW_CPU_TIME };
        Self {
            files,
            detail,
            trial: (!files.is_built_in()).then(|| Trial::new(program, cpu_time)),
            errors: Vec::new(),
        }
    }

    /// The first of `STEM.svg`, `.png`, `.jpg` and `.jpeg`.
    pub fn picture(&mut self, stem: &str) -> Option<Image> {
        let side = match (self.detail, stem) {
            (Detail::Preview, "back" | "1") => PREVIEW_SIDE,
            (Detail::Preview, _) => return None,
            (Detail::Whole, "table" | "logo") => pictures::LONGEST_SVG_SIDE,
            (Detail::Whole, _) => pictures::LONGEST_SVG_SIDE_ON_A_CARD,
        };
        let longest_side = if stem == "table" { LONGEST_KEPT_TABLE_SIDE } else { LONGEST_KEPT_SIDE };
        let svg = self.read(&format!("{stem}.svg"), MOST_SVG_MEGABYTES, Kind::Svg { side }, |bytes| {
            picture_files::svg(&bytes)
        });
        let picture = svg.or_else(|| {
            ["png", "jpg", "jpeg"].iter().find_map(|kind| {
                let decode = |bytes: Vec<u8>| picture_files::raster(&bytes, longest_side);
                self.read(
                    &format!("{stem}.{kind}"),
                    MOST_RASTER_MEGABYTES,
                    Kind::Raster { longest_side },
                    decode,
                )
            })
        })?;
        let is_shrunk = self.detail == Detail::Preview && self.trial.is_some();
        Some(if is_shrunk { pictures::drawn(&picture, side) } else { picture })
    }

    pub fn font(&mut self, name: &str) -> Option<Vec<u8>> {
        let checked = |file: Vec<u8>| {
            fonts::is_font(&file).then_some(file).ok_or(ThemeErrorKind::BadValue("TTF, OTF".into()))
        };
        self.read(name, MOST_FONT_MEGABYTES, Kind::Font, checked)
    }

    pub fn sound(&mut self, name: &str) -> Option<Vec<u8>> {
        let checked = |file: Vec<u8>| {
            speaker::decode(&file).is_ok().then_some(file).ok_or(ThemeErrorKind::BadValue("WAV".into()))
        };
        self.read(name, MOST_SOUND_MEGABYTES, Kind::Sound, checked)
    }

    /// It needs no trial, since the size of the file bounds the work.
    pub fn motion(&mut self) -> Option<Motion> {
        self.files.motion().map_err(|error| self.errors.push(error)).ok()?
    }

    pub fn into_errors(self) -> Vec<ThemeError> {
        self.errors
    }

    fn read<T>(
        &mut self,
        name: &str,
        most_megabytes: u64,
        kind: Kind,
        decode: impl FnOnce(Vec<u8>) -> Result<T, ThemeErrorKind>,
    ) -> Option<T> {
        let is_spent = self.errors.iter().any(|error| matches!(error.kind, ThemeErrorKind::TooIntricate(_)));
        let read = self.files.read(name, most_megabytes, |bytes| {
            // Once the budget is spent, no other file can be tried, and none is to blame.
            if is_spent {
                return Ok(None);
            }
            self.trial.iter_mut().try_for_each(|trial| trial.admit(kind, &bytes))?;
            decode(bytes).map(Some)
        });
        read.map_err(|error| self.errors.push(error)).ok()??
    }
}
