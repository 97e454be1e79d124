//! A theme's `theme.toml`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use formats::{At, lines};
use toml::{Spanned, Value};

use super::{ThemeError, ThemeErrorKind, VERSION};
use crate::spelling::{plain, with_plain_spaces};

/// The only message of the TOML parser that is clear enough to show unchanged.
const DUPLICATE: &str = "duplicate key";
const LIST: &str = r#"write a list as ["one", "two"], with straight quotes, commas and both brackets"#;
/// Each bad line costs another reading of the whole file.
const MOST_BAD_LINES: usize = 20;

/// Its entries, and what has been found wrong so far. Reading a key removes it, so those that remain are unknown.
pub struct Manifest {
    file: PathBuf,
    /// Each key's line and value.
    entries: BTreeMap<String, (usize, Value)>,
    /// Whether a line could not be read, so that any key may only seem to be missing.
    has_bad_line: bool,
    errors: Vec<ThemeError>,
    warnings: Vec<ThemeError>,
}

impl Manifest {
    /// It fails only for a theme of a later version, whose keys could mean anything.
    pub(super) fn parse(file: PathBuf, text: &str) -> Result<Self, ThemeError> {
        let (entries, errors, warnings) = Default::default();
        let mut manifest = Self { file, entries, has_bad_line: false, errors, warnings };
        manifest.read_lines(lines(text).map(|line| with_plain_spaces(line.trim())).collect());
        if let Some(&(line, Value::Integer(version))) = manifest.entries.get("version")
            && version > VERSION
        {
            return Err(manifest.at(line, ThemeErrorKind::NewerVersion));
        }
        manifest.require("version", "1", |value| (value.as_integer() == Some(VERSION)).then_some(()));
        Ok(manifest)
    }

    /// A line that is not TOML is reported and blanked, so that the rest can be checked too.
    fn read_lines(&mut self, mut lines: Vec<String>) {
        while self.errors.len() < MOST_BAD_LINES {
            let text = lines.join("\n");
            let line_at = |offset: usize| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
            let error = match toml::from_str::<BTreeMap<Spanned<String>, Value>>(&text) {
                Ok(table) => {
                    return table
                        .into_iter()
                        .for_each(|(key, value)| self.add(key.get_ref(), line_at(key.span().start), value));
                }
                Err(error) => error,
            };
            let line = line_at(error.span().unwrap_or_default().start);
            let cause = if error.message() == DUPLICATE { DUPLICATE } else { syntax_advice(&text, line) };
            self.errors.push(self.at(line, ThemeErrorKind::unreadable(cause)));
            self.has_bad_line = true;
            // A broken list has no one line to blank.
            if cause == LIST && !lines[line - 1].ends_with(']')
                || std::mem::take(&mut lines[line - 1]).is_empty()
            {
                return;
            }
        }
    }

    fn add(&mut self, key: &str, line: usize, value: Value) {
        if let Some((other, _)) = self.entries.insert(plain(key), (line, value)) {
            self.errors.push(self.at(line.max(other), ThemeErrorKind::unreadable(DUPLICATE)));
        }
    }

    /// Removes a key and parses its value, if it is there. `allowed` describes what `read` accepts, for the error.
    pub fn take<T>(&mut self, key: &str, allowed: &str, read: impl FnOnce(&Value) -> Option<T>) -> Option<T> {
        let (line, value) = self.entries.remove(key)?;
        let read = read(&value);
        if read.is_none() {
            self.errors.push(self.at(line, ThemeErrorKind::BadValue(format!("{key} = {allowed}"))));
        }
        read
    }

    pub fn require<T>(
        &mut self,
        key: &str,
        allowed: &str,
        read: impl FnOnce(&Value) -> Option<T>,
    ) -> Option<T> {
        if !self.entries.contains_key(key) && !self.has_bad_line {
            self.errors
                .push(ThemeErrorKind::BadValue(format!("{key} = {allowed}")).in_file(self.file.clone()));
        }
        self.take(key, allowed, read)
    }

    /// Warns of a key's value if `judge` finds something to say of it.
    pub fn warn_if(&mut self, key: &str, judge: impl FnOnce(&Value) -> Option<ThemeErrorKind>) {
        let warning = self.entries.get(key).and_then(|(line, value)| Some(self.at(*line, judge(value)?)));
        self.warnings.extend(warning);
    }

    /// The errors and the warnings. A key that was never read is no error, since it may be from a later release.
    pub fn findings(mut self) -> [Vec<ThemeError>; 2] {
        for (key, (line, _)) in std::mem::take(&mut self.entries) {
            self.warnings.push(self.at(line, ThemeErrorKind::UnknownKey(key)));
        }
        [self.errors, self.warnings].map(|mut found| {
            found.sort_by_key(|error| if let At::Line(line) = error.at { line } else { usize::MAX });
            found
        })
    }

    fn at(&self, line: usize, kind: ThemeErrorKind) -> ThemeError {
        ThemeError { file: self.file.clone(), at: At::Line(line), kind }
    }
}

/// Advice on fixing a line that is not valid TOML. The parser's own messages are too technical for a theme's author.
fn syntax_advice(text: &str, line: usize) -> &'static str {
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
