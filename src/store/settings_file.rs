//! `settings.toml`. It is read and changed a line at a time, so a bad line costs only itself, and a person's
//! comments and another copy's changes stay.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use toml::{Table, Value};

use super::Settings;
use super::files::{self, Problem, VERSION};
use super::settings::{Entry, expected_of};
use crate::formats;
use crate::spelling::plain;

pub struct SettingsFile {
    path: PathBuf,
    /// For whatever the file does not say.
    defaults: Settings,
    /// Changes that could not be written yet.
    unsaved: Vec<Entry>,
}

/// The file's sound lines, and what they set.
struct Contents {
    lines: Vec<String>,
    settings: Settings,
    first_bad_line: Option<(usize, String)>,
}

impl SettingsFile {
    pub fn open(folder: &Path, defaults: Settings, problems: &mut Vec<Problem>) -> (Self, Settings) {
        let file = Self { path: folder.join("settings.toml"), defaults, unsaved: Vec::new() };
        let mut contents = file
            .read()
            .inspect_err(|problem| problems.push(problem.clone()))
            .unwrap_or_else(|_| file.empty());
        if contents.first_bad_line.is_some() {
            let _lock = files::lock_for(&file.path);
            contents = file.read_and_mend(problems).unwrap_or(contents);
        }
        (file, contents.settings)
    }

    pub fn change(&mut self, changes: Vec<Entry>) {
        self.unsaved.extend(changes);
    }

    pub fn save(&mut self, problems: &mut Vec<Problem>) -> io::Result<()> {
        if self.unsaved.is_empty() {
            return Ok(());
        }
        let _lock = files::lock_for(&self.path)?;
        if let Some(Contents { mut lines, .. }) = self.read_and_mend(problems) {
            if lines.is_empty() {
                lines.extend(self.defaults.entries().iter().flat_map(new_lines));
            }
            if line_of(&lines, "version").is_none() {
                lines.insert(0, format!("version = {VERSION}"));
            }
            for entry in &self.unsaved {
                match line_of(&lines, entry.key) {
                    Some(at) => lines[at] = with_value(&lines[at], entry),
                    None => lines.extend(new_lines(entry)),
                }
            }
            files::replace(&self.path, |out| write(out, &lines))?;
        }
        self.unsaved.clear();
        Ok(())
    }

    /// `None` if the file must not be written.
    fn read_and_mend(&self, problems: &mut Vec<Problem>) -> Option<Contents> {
        let contents = self.read().inspect_err(|problem| problems.push(problem.clone())).ok()?;
        let problem = contents.first_bad_line.clone().map(|(line, wanted)| {
            let mut problem = files::set_aside(&self.path, line, |out| write(out, &contents.lines));
            if let Problem::Damaged { expected, .. } = &mut problem {
                *expected = Some(wanted);
            }
            problem
        });
        let writable = !matches!(problem, Some(Problem::Unreadable { .. }));
        problems.extend(problem);
        writable.then_some(contents)
    }

    fn empty(&self) -> Contents {
        Contents { lines: Vec::new(), settings: self.defaults.clone(), first_bad_line: None }
    }

    fn read(&self) -> Result<Contents, Problem> {
        let text =
            files::open(&self.path).ok().and_then(|file| file.map(formats::read_text).transpose().ok());
        let text = text.ok_or_else(|| Problem::Unreadable { file: self.path.clone() })?.unwrap_or_default();
        let mut contents = self.empty();
        for (number, line) in (1..).zip(formats::lines(&text)) {
            let sound = match read_line(line) {
                Some(Some((key, Value::Integer(version))))
                    if key == "version" && version > VERSION as i64 =>
                {
                    return Err(Problem::Newer { file: self.path.clone() });
                }
                Some(Some((key, value))) if key == "version" => value.is_integer(),
                Some(Some((key, value))) => contents.settings.set(&key, &value).is_some(),
                comment => comment.is_some(),
            };
            if sound {
                contents.lines.push(line.into());
            } else {
                contents.first_bad_line.get_or_insert_with(|| (number, expected_of(line)));
            }
        }
        Ok(contents)
    }
}

/// `None` if the line is not TOML, and `Some(None)` if it is empty or a comment.
fn read_line(line: &str) -> Option<Option<(String, Value)>> {
    let table: Table = line.to_lowercase().parse().ok()?;
    Some(table.into_iter().next().map(|(key, value)| (plain(&key), value)))
}

fn line_of(lines: &[String], wanted: &str) -> Option<usize> {
    lines.iter().rposition(|line| read_line(line).flatten().is_some_and(|(key, _)| key == wanted))
}

fn new_lines(entry: &Entry) -> [String; 3] {
    [String::new(), format!("# {}", entry.allowed), with_value("", entry)]
}

/// Keeps a comment at the end of the line.
fn with_value(line: &str, entry: &Entry) -> String {
    let comment = line.match_indices('#').map(|(at, _)| at).find(|&at| read_line(&line[..at]).is_some());
    format!("{} = {} {}", entry.key, entry.value, comment.map_or("", |at| &line[at..])).trim_end().into()
}

fn write(out: &mut dyn Write, lines: &[String]) -> io::Result<()> {
    lines.iter().try_for_each(|line| writeln!(out, "{line}"))
}
