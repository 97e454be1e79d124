//! A theme's folder: its `theme.toml`, and the files beside it. The markup's `Look` defines what the keys mean.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use formats::{At, lines, read_text};
use toml::{Spanned, Value};

use crate::spelling::{plain, with_plain_spaces};
use crate::system::terminal::printable;

pub const MANIFEST: &str = "theme.toml";
pub const VERSION: i64 = 1;
/// The only message of the TOML parser that is clear enough to show unchanged.
const DUPLICATE: &str = "duplicate key";
const MEDIA: &str = "svg png jpg jpeg gif webp ttf otf woff woff2 wav mp3 ogg";

/// A theme can be named by its folder or by its manifest.
pub fn folder_of(path: &Path) -> &Path {
    match path.parent().filter(|_| path.ends_with(MANIFEST)) {
        Some(folder) if folder.as_os_str().is_empty() => Path::new("."),
        folder => folder.unwrap_or(path),
    }
}

/// What is wrong with a theme, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {at}{flaw}", printable(file))]
pub struct ThemeError {
    pub file: PathBuf,
    pub at: At,
    pub flaw: ThemeErrorKind,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ThemeErrorKind {
    /// An untranslated message, usually from the system or from the library that read the file.
    #[error("{}", printable(.0))]
    Unreadable(String),
    #[error("there is no such file")]
    NotFound,
    /// What a valid line or file would be. It has no prose, so it needs no translation.
    #[error("expected {0}")]
    BadValue(String),
    #[error("`{}` is not a key of a theme, so it is passed over", printable(.0))]
    UnknownKey(String),
    #[error("this theme is for a newer Flipmine")]
    NewerVersion,
    #[error("it is not a plain file inside the theme's folder")]
    Outside,
    #[error("it is larger than the limit of {0} MB")]
    TooLarge(u64),
    #[error("a side of it is longer than the limit of {0} pixels")]
    TooManyPixels(u32),
    #[error("an SVG may not use <{0}>; save it as a PNG")]
    ForbiddenElement(&'static str),
    #[error("the theme takes too much time or memory to load; make this file simpler")]
    TooIntricate,
}

impl ThemeErrorKind {
    pub fn unreadable(error: impl ToString) -> Self {
        Self::Unreadable(error.to_string())
    }

    pub fn in_file(self, file: PathBuf) -> ThemeError {
        ThemeError { file, at: At::Whole, flaw: self }
    }
}

/// A theme's files, on the disk or built into the game. Letter case does not matter in their names.
pub struct ThemeFiles {
    folder: PathBuf,
    files: BTreeMap<String, Source>,
    asked_for: RefCell<BTreeSet<String>>,
}

enum Source {
    Disk(PathBuf),
    BuiltIn(&'static [u8]),
}

impl ThemeFiles {
    pub fn open(folder: &Path) -> Result<Self, ThemeError> {
        let entries =
            fs::read_dir(folder).map_err(|error| ThemeErrorKind::unreadable(error).in_file(folder.into()))?;
        let files = entries.flatten().map(|entry| (key_of(&entry.path()), Source::Disk(entry.path())));
        Ok(Self { folder: folder.into(), files: files.collect(), asked_for: RefCell::default() })
    }

    pub fn built_in(folder: &Path, files: impl Iterator<Item = (&'static Path, &'static [u8])>) -> Self {
        let files = files.map(|(path, bytes)| (key_of(path), Source::BuiltIn(bytes))).collect();
        Self { folder: folder.into(), files, asked_for: RefCell::default() }
    }

    pub fn is_on_disk(&self) -> bool {
        self.files.values().any(|source| matches!(source, Source::Disk(_)))
    }

    /// Reads the file called `name` and decodes it. `None` if there is no such file.
    pub fn read<T>(
        &self,
        name: &str,
        most_megabytes: u64,
        decode: impl FnOnce(Vec<u8>) -> Result<T, ThemeErrorKind>,
    ) -> Result<Option<T>, ThemeError> {
        self.asked_for.borrow_mut().insert(name.into());
        let (path, bytes) = match self.files.get(name) {
            None => return Ok(None),
            Some(Source::BuiltIn(bytes)) => (self.folder.join(name), Ok(bytes.to_vec())),
            Some(Source::Disk(path)) => (path.clone(), self.read_inside(path, most_megabytes)),
        };
        bytes.and_then(decode).map(Some).map_err(|flaw| flaw.in_file(path))
    }

    /// The pictures, fonts and sounds that nothing has read, which are likely to be misnamed.
    pub fn unused(&self) -> Vec<&str> {
        let is_media = |name: &&String| {
            name.rsplit_once('.').is_some_and(|(_, kind)| MEDIA.split(' ').any(|media| media == kind))
        };
        let media = self.files.keys().filter(is_media).map(String::as_str);
        media.filter(|name| !name.starts_with('.') && !self.asked_for.borrow().contains(*name)).collect()
    }

    /// Reads a regular file inside the folder. A symbolic link could lead anywhere, and reading a pipe might never end.
    fn read_inside(&self, path: &Path, most_megabytes: u64) -> Result<Vec<u8>, ThemeErrorKind> {
        let real = |path: &Path| path.canonicalize().map_err(ThemeErrorKind::unreadable);
        let (file, most_bytes, mut bytes) = (real(path)?, most_megabytes << 20, Vec::new());
        if !file.starts_with(real(&self.folder)?) || !file.is_file() {
            return Err(ThemeErrorKind::Outside);
        }
        File::open(file)
            .and_then(|file| file.take(most_bytes + 1).read_to_end(&mut bytes))
            .map_err(ThemeErrorKind::unreadable)?;
        if bytes.len() as u64 > most_bytes {
            Err(ThemeErrorKind::TooLarge(most_megabytes))
        } else {
            Ok(bytes)
        }
    }

    pub fn manifest(&self) -> Result<Manifest, ThemeError> {
        let file = self.folder.join(MANIFEST);
        match self.read(MANIFEST, 1, |bytes| read_text(&bytes[..]).map_err(ThemeErrorKind::unreadable))? {
            Some(text) => Manifest::parse(file, &text),
            None => Err(ThemeErrorKind::NotFound.in_file(file)),
        }
    }
}

fn key_of(path: &Path) -> String {
    plain(&path.file_name().unwrap_or_default().to_string_lossy())
}

/// The entries of `theme.toml`. Reading a key removes it, so those that remain are the unknown ones.
pub struct Manifest {
    file: PathBuf,
    /// Each key's line and value.
    entries: BTreeMap<String, (usize, Value)>,
}

impl Manifest {
    fn parse(file: PathBuf, text: &str) -> Result<Self, ThemeError> {
        let text = with_plain_spaces(&lines(text).map(str::trim).collect::<Vec<_>>().join("\n"));
        let line_at = |offset: usize| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        let mut manifest = Self { file, entries: BTreeMap::new() };
        let table: BTreeMap<Spanned<String>, Value> = toml::from_str(&text).map_err(|error| {
            let line = line_at(error.span().unwrap_or_default().start);
            let cause = if error.message() == DUPLICATE { DUPLICATE } else { syntax_advice(&text, line) };
            manifest.error(line, ThemeErrorKind::unreadable(cause))
        })?;
        for (key, value) in table {
            let line = line_at(key.span().start);
            if let Some((other, _)) = manifest.entries.insert(plain(key.get_ref()), (line, value)) {
                return Err(manifest.error(line.max(other), ThemeErrorKind::unreadable(DUPLICATE)));
            }
        }
        match manifest.entries.get("version") {
            Some((line, Value::Integer(version))) if *version > VERSION => {
                Err(manifest.error(*line, ThemeErrorKind::NewerVersion))
            }
            _ => manifest
                .require("version", "1", |value| (value.as_integer() == Some(VERSION)).then_some(()))
                .map(|()| manifest),
        }
    }

    /// Removes a key and parses its value, if it is there. `allowed` describes what `read` accepts, for the error.
    pub fn take<T>(
        &mut self,
        key: &str,
        allowed: &str,
        read: impl FnOnce(&Value) -> Option<T>,
    ) -> Result<Option<T>, ThemeError> {
        let Some((line, value)) = self.entries.remove(key) else { return Ok(None) };
        read(&value)
            .map(Some)
            .ok_or_else(|| self.error(line, ThemeErrorKind::BadValue(format!("{key} = {allowed}"))))
    }

    pub fn require<T>(
        &mut self,
        key: &str,
        allowed: &str,
        read: impl FnOnce(&Value) -> Option<T>,
    ) -> Result<T, ThemeError> {
        let missing = ThemeErrorKind::BadValue(format!("{key} = {allowed}")).in_file(self.file.clone());
        self.take(key, allowed, read)?.ok_or(missing)
    }

    /// A warning for each key that was never read. It is not an error, since the key may be from a later release.
    pub fn warnings(mut self) -> Vec<ThemeError> {
        let mut left: Vec<_> = std::mem::take(&mut self.entries).into_iter().collect();
        left.sort_by_key(|(_, (line, _))| *line);
        left.into_iter().map(|(key, (line, _))| self.error(line, ThemeErrorKind::UnknownKey(key))).collect()
    }

    fn error(&self, line: usize, flaw: ThemeErrorKind) -> ThemeError {
        ThemeError { file: self.file.clone(), at: At::Line(line), flaw }
    }
}

/// Advice on fixing a line that is not valid TOML. The parser's own messages are too technical for a theme's author.
fn syntax_advice(text: &str, line: usize) -> &'static str {
    const LIST: &str = r#"write a list as ["one", "two"], with straight quotes, commas and both brackets"#;
    let mut lines = text.split_inclusive('\n');
    let above: String = lines.by_ref().take(line - 1).collect();
    if above.parse::<toml::Table>().is_err() {
        return if above.contains("\"\"\"") || above.contains("'''") {
            "a text in triple quotes, or a list, is not closed"
        } else {
            LIST
        };
    }
    let assignment = lines.next().unwrap_or_default().split_once('=');
    let is_key = |key: &str| !key.is_empty() && !key.contains([' ', ':']);
    let Some((_, value)) = assignment.filter(|(key, _)| is_key(key.trim())) else {
        return "write the line as key = value, with no space in the key, or begin it with # for a comment";
    };
    match value.trim().to_lowercase() {
        value if value.starts_with('[') => LIST,
        value if value.starts_with("true") || value.starts_with("false") => {
            "write true or false in small letters"
        }
        value if value.starts_with(|first: char| first.is_ascii_digit() || first == '.') => {
            "write a number as 4 or 0.5, and put anything else in straight quotes"
        }
        value if value.starts_with('"') && value.contains('\\') => {
            "put a text that has a backslash in single quotes"
        }
        _ => r#"put the value between two straight quotes, as in key = "value""#,
    }
}
