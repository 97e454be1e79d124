//! A theme's files, wherever they are.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use formats::read_text;
use walkdir::WalkDir;
use zip::ZipArchive;

use super::{MANIFEST, Manifest, ThemeError, ThemeErrorKind, archive, root_of};
use crate::motion::{self, Motion};
use crate::spelling::plain;

const MEDIA: &str = "svg png jpg jpeg gif webp ttf otf woff woff2 wav mp3 ogg";

/// They are in a folder, in a zip, or built into the game. Letter case does not matter in their names.
pub struct ThemeFiles {
    folder: PathBuf,
    /// Each with the path by which a message names it.
    files: BTreeMap<String, (PathBuf, Source)>,
    zip: Option<RefCell<ZipArchive<File>>>,
    asked_for: RefCell<BTreeSet<String>>,
}

enum Source {
    Disk,
    Zipped(usize),
    BuiltIn(&'static [u8]),
}

impl ThemeFiles {
    pub fn open(path: &Path) -> Result<Self, ThemeError> {
        let opened = if archive::is_zip(path) { Self::in_zip(path) } else { Self::in_folder(&root_of(path)) };
        opened.map_err(|kind| kind.in_file(path.into()))
    }

    pub fn built_in(folder: &Path, files: impl Iterator<Item = (&'static Path, &'static [u8])>) -> Self {
        Self::of(folder, files.map(|(path, bytes)| (path.into(), Source::BuiltIn(bytes))))
    }

    fn in_folder(folder: &Path) -> Result<Self, ThemeErrorKind> {
        let entries = fs::read_dir(folder).map_err(ThemeErrorKind::unreadable)?.flatten();
        Ok(Self::of(folder, entries.map(|entry| (entry.path(), Source::Disk))))
    }

    /// The theme is whatever lies beside the outermost manifest.
    fn in_zip(path: &Path) -> Result<Self, ThemeErrorKind> {
        let zip = archive::open(path)?;
        let names = (0..zip.len())
            .filter_map(|index| Some((index, zip.name_for_index(index)?.ok()?.replace('\\', "/"))));
        let names = Vec::from_iter(names.map(|(index, name)| (index, PathBuf::from(name))));
        let manifests = names.iter().filter(|(_, name)| key_of(name) == MANIFEST);
        let root = manifests.filter_map(|(_, name)| name.parent()).min_by_key(|folder| folder.iter().count());
        let beside = names.iter().filter(|(_, name)| name.parent() == root);
        let files =
            beside.filter_map(|(index, name)| Some((path.join(name.file_name()?), Source::Zipped(*index))));
        Ok(Self { zip: Some(zip.into()), ..Self::of(path, files) })
    }

    fn of(folder: &Path, files: impl Iterator<Item = (PathBuf, Source)>) -> Self {
        let files = files.map(|file| (key_of(&file.0), file)).collect();
        Self { folder: folder.into(), files, zip: None, asked_for: RefCell::default() }
    }

    pub fn is_built_in(&self) -> bool {
        self.files.values().all(|(_, source)| matches!(source, Source::BuiltIn(_)))
    }

    /// Reads the file called `name` and decodes it. `None` if there is no such file.
    pub fn read<T>(
        &self,
        name: &str,
        most_megabytes: u64,
        decode: impl FnOnce(Vec<u8>) -> Result<T, ThemeErrorKind>,
    ) -> Result<Option<T>, ThemeError> {
        let Some((path, source)) = self.files.get(name) else { return Ok(None) };
        self.asked_for.borrow_mut().insert(name.into());
        let bytes = match (source, &self.zip) {
            (Source::BuiltIn(bytes), _) => Ok(bytes.to_vec()),
            (&Source::Zipped(index), Some(zip)) => zip
                .borrow_mut()
                .by_index(index)
                .map_err(ThemeErrorKind::unreadable)
                .and_then(|file| within(file, most_megabytes)),
            _ => self.open_inside(path).and_then(|file| within(file, most_megabytes)),
        };
        bytes.and_then(decode).map(Some).map_err(|kind| kind.in_file(path.clone()))
    }

    pub fn manifest(&self) -> Result<Manifest, ThemeError> {
        let file = self.folder.join(MANIFEST);
        match self.read(MANIFEST, 1, |bytes| read_text(&bytes[..]).map_err(ThemeErrorKind::unreadable))? {
            Some(text) => Manifest::parse(file, &text),
            None => Err(ThemeErrorKind::NotFound.in_file(file)),
        }
    }

    /// `None` for a theme with no motion of its own.
    pub fn motion(&self) -> Result<Option<Motion>, ThemeError> {
        #[derive(serde::Deserialize)]
        struct Header {
            version: u32,
        }
        self.read(motion::FILE, motion::MOST_MEGABYTES, |bytes| {
            let text = read_text(&bytes[..]).map_err(ThemeErrorKind::unreadable)?;
            let damaged = |_| ThemeErrorKind::unreadable("it is damaged; delete it and export again");
            match serde_json::from_str(&text).map_err(damaged)? {
                Header { version: ..=motion::VERSION } => serde_json::from_str(&text).map_err(damaged),
                _ => Err(ThemeErrorKind::NewerVersion),
            }
        })
    }

    /// The files that have been read.
    pub fn used(&self) -> Vec<String> {
        self.asked_for.borrow().iter().cloned().collect()
    }

    /// The pictures, fonts and sounds that nothing has read, which are likely to be misnamed.
    pub fn unused(&self) -> Vec<&str> {
        let media = self.files.keys().map(String::as_str).filter(|name| is_media(name));
        media.filter(|name| !self.asked_for.borrow().contains(*name)).collect()
    }

    /// Licences and other notes, which have to travel with the pictures and fonts.
    pub fn notes(&self) -> Vec<String> {
        let is_note = |name: &str| matches!(name.rsplit_once('.'), None | Some((_, "txt" | "md")));
        let notes = self.files.iter().filter(|(name, (path, _))| is_note(name) && !path.is_dir());
        notes.map(|(name, _)| name.clone()).collect()
    }

    /// The subfolders that hold pictures, fonts or sounds, where the game does not look.
    pub fn subfolders_with_media(&self) -> BTreeSet<PathBuf> {
        let is_shown =
            |entry: &walkdir::DirEntry| entry.depth() == 0 || !key_of(entry.path()).starts_with('.');
        let deep = WalkDir::new(&self.folder).max_depth(3).into_iter().filter_entry(is_shown).flatten();
        let media = deep.filter(|entry| entry.depth() > 1 && is_media(&key_of(entry.path())));
        media
            .filter_map(|entry| Some(entry.path().parent()?.strip_prefix(&self.folder).ok()?.into()))
            .collect()
    }

    /// Opens a regular file inside the folder. A symbolic link could lead anywhere, and reading a pipe might never end.
    fn open_inside(&self, path: &Path) -> Result<File, ThemeErrorKind> {
        let real = |path: &Path| path.canonicalize().map_err(ThemeErrorKind::unreadable);
        let file = real(path)?;
        if !file.starts_with(real(&self.folder)?) || !file.is_file() {
            return Err(ThemeErrorKind::Outside);
        }
        File::open(file).map_err(ThemeErrorKind::unreadable)
    }
}

fn within(file: impl Read, most_megabytes: u64) -> Result<Vec<u8>, ThemeErrorKind> {
    let (most_bytes, mut bytes) = (most_megabytes << 20, Vec::new());
    file.take(most_bytes + 1).read_to_end(&mut bytes).map_err(ThemeErrorKind::unreadable)?;
    if bytes.len() as u64 > most_bytes { Err(ThemeErrorKind::TooLarge(most_megabytes)) } else { Ok(bytes) }
}

fn is_media(name: &str) -> bool {
    !name.starts_with('.')
        && name.rsplit_once('.').is_some_and(|(_, kind)| MEDIA.split(' ').any(|media| media == kind))
}

fn key_of(path: &Path) -> String {
    plain(&path.file_name().unwrap_or_default().to_string_lossy())
}
