//! A theme as one zip file. It is read where it lies and never unpacked, so no name in it can lead anywhere.

use std::fs::{self, File};
use std::io::{self, Cursor, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{ThemeError, ThemeErrorKind, ThemeFiles};
use crate::spelling::plain;
use crate::system::atomic;

const MOST_MEGABYTES: u64 = 64;
const MOST_FILES: usize = 500;

pub fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("zip")) && !path.is_dir()
}

pub(super) fn open(path: &Path) -> Result<ZipArchive<File>, ThemeErrorKind> {
    let metadata = fs::metadata(path).map_err(ThemeErrorKind::unreadable)?;
    if !metadata.is_file() {
        return Err(ThemeErrorKind::Outside);
    } else if metadata.len() > MOST_MEGABYTES << 20 {
        return Err(ThemeErrorKind::TooLarge(MOST_MEGABYTES));
    }
    let file = File::open(path).map_err(ThemeErrorKind::unreadable)?;
    let archive = ZipArchive::new(file).map_err(|_| ThemeErrorKind::BadValue("ZIP".into()))?;
    if archive.len() > MOST_FILES { Err(ThemeErrorKind::TooManyFiles(MOST_FILES)) } else { Ok(archive) }
}

/// Writes the named files of a theme into the zip `to`. It replaces no file but an earlier zip of the same theme.
pub fn pack(files: &ThemeFiles, names: &[String], to: &Path) -> Result<(), ThemeError> {
    if to.exists() && name_in(to).ok() != Some(name_of(files)?) {
        return Err(
            ThemeErrorKind::unreadable("it is there already, and is not this theme").in_file(to.into())
        );
    }
    let (mut zip, failed) = (ZipWriter::new(Cursor::new(Vec::new())), |error| unreadable(error, to));
    for name in names {
        let bytes = files.read(name, MOST_MEGABYTES, Ok)?.unwrap_or_default();
        let started = zip.start_file(name, SimpleFileOptions::default()).map_err(io::Error::from);
        started.and_then(|()| zip.write_all(&bytes)).map_err(failed)?;
    }
    let packed = zip.finish().map_err(|error| failed(error.into()))?.into_inner();
    atomic::replace(to, |out| out.write_all(&packed)).map_err(failed)
}

/// Copies the zip into the folder `themes`, and returns the id that it has there. A newer version takes the place of
/// a zip of the same theme, which is kept as `.old` in case the new one is broken. Any other
/// theme keeps its id, whether it is there or among the `taken`.
pub fn install(zip: &Path, themes: &Path, taken: &[String]) -> Result<String, ThemeError> {
    let (name, stem) = (name_in(zip)?, plain(&zip.file_stem().unwrap_or_default().to_string_lossy()));
    let (stem, place) = (stem.trim_start_matches('.'), |id: &str| themes.join(format!("{id}.zip")));
    let is_free = |id: &String| match place(id).exists() {
        true => name_in(&place(id)).is_ok_and(|other| other == name),
        false => !id.is_empty() && !taken.contains(id),
    };
    let ids = (1..).map(|copy| if copy == 1 { stem.into() } else { format!("{stem}-{copy}") });
    let id = ids.filter(|id| !themes.join(id).is_dir()).find(is_free).unwrap_or_default();
    let copy = |out: &mut dyn Write| io::copy(&mut File::open(zip)?, out).map(drop);
    if let Ok(installed) = fs::read(place(&id)) {
        if fs::read(zip).is_ok_and(|opened| opened == installed) {
            return Ok(id);
        }
        let kept = place(&id).with_added_extension("old");
        fs::copy(place(&id), &kept).map_err(|error| unreadable(error, &kept))?;
    }
    let copied = fs::create_dir_all(themes).and_then(|()| atomic::replace(&place(&id), copy));
    copied.map_err(|error| unreadable(error, &place(&id))).map(|()| id)
}

fn name_in(zip: &Path) -> Result<Option<String>, ThemeError> {
    name_of(&ThemeFiles::open(zip)?)
}

fn name_of(files: &ThemeFiles) -> Result<Option<String>, ThemeError> {
    Ok(files.manifest()?.take("name", "", |name| name.as_str().map(Into::into)))
}

fn unreadable(error: io::Error, file: &Path) -> ThemeError {
    ThemeErrorKind::unreadable(error).in_file(file.into())
}
