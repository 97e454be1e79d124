//! `settings.toml`. It is read and changed one statement at a time, so a bad line does not affect the others, and
//! comments, another copy's changes and whatever a later release wrote are all preserved.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use toml::Value;

use super::Settings;
use super::files::{self, Problem, VERSION};
use super::lock::{Lock, LockWait};
use super::settings::{Entry, expected_of};
use super::statements::{self, Meaning, Statement};

/// A larger file is not read, and not written.
const MOST_BYTES: usize = 64 << 10;

pub struct SettingsFile {
    path: PathBuf,
    /// The values of the settings that the file omits.
    defaults: Settings,
    /// Changes that could not be written yet.
    unsaved: Vec<Entry>,
}

impl SettingsFile {
    fn new(folder: &Path, defaults: Settings) -> Self {
        Self { path: folder.join("settings.toml"), defaults, unsaved: Vec::new() }
    }

    /// Reads the settings without repairing the file or reporting its problems.
    pub fn peek(folder: &Path) -> Settings {
        let file = Self::new(folder, Settings::default());
        file.understand(&file.read().unwrap_or_default(), &mut Vec::new())
    }

    pub fn open(folder: &Path, defaults: Settings, problems: &mut Vec<Problem>) -> (Self, Settings) {
        let file = Self::new(folder, defaults);
        let mut statements =
            file.read().inspect_err(|problem| problems.push(problem.clone())).unwrap_or_default();
        if statements.iter().any(is_damage) {
            let _lock = Lock::wait_for(&file.path, LockWait::Brief);
            statements = file.read_and_mend(problems).unwrap_or(statements);
        }
        let settings = file.understand(&statements, problems);
        (file, settings)
    }

    fn understand(&self, statements: &[Statement], problems: &mut Vec<Problem>) -> Settings {
        let mut settings = self.defaults.clone();
        let mut not_understood = None;
        for statement in statements {
            let understood = match &statement.meaning {
                Meaning::Assignment { key, value } if key == "version" => value.is_integer(),
                Meaning::Assignment { key, value } => settings.set(key, value).is_some(),
                Meaning::Tables => false,
                Meaning::Nothing | Meaning::NotToml => true,
            };
            if !understood {
                not_understood.get_or_insert(statement);
            }
        }
        problems.extend(not_understood.map(|statement| Problem::NotUnderstood {
            file: self.path.clone(),
            line: statement.line,
            expected: expected_of(&statement.text),
        }));
        settings
    }

    pub fn change(&mut self, changes: Vec<Entry>) {
        self.unsaved.retain(|earlier| changes.iter().all(|change| change.key != earlier.key));
        self.unsaved.extend(changes);
    }

    pub fn save(&mut self, wait: LockWait, problems: &mut Vec<Problem>) -> io::Result<()> {
        if self.unsaved.is_empty() {
            return Ok(());
        }
        if files::is_read_only(&self.path) {
            problems.push(Problem::ReadOnly { file: self.path.clone() });
            return Ok(());
        }
        let _lock = Lock::wait_for(&self.path, wait)?;
        if let Some(statements) = self.read_and_mend(problems) {
            let mut text = joined(&statements);
            // Letters in an older encoding would be written back as this character.
            if text.contains(char::REPLACEMENT_CHARACTER) && std::fs::read_to_string(&self.path).is_err() {
                files::back_up(&self.path)?;
            }
            if text.is_empty() {
                text = self.defaults.entries().iter().fold(text, |text, entry| with_entry(&text, entry));
            }
            if !statements.iter().any(|statement| statement.assigns("version")) {
                text = format!("version = {VERSION}{}{text}", line_ending(&text));
            }
            let text = self.unsaved.iter().fold(text, |text, entry| with_entry(&text, entry));
            files::replace(&self.path, |out| out.write_all(text.as_bytes()))?;
        }
        self.unsaved.clear();
        Ok(())
    }

    /// `None` if the file must not be written.
    fn read_and_mend(&self, problems: &mut Vec<Problem>) -> Option<Vec<Statement>> {
        let statements = self.read().inspect_err(|problem| problems.push(problem.clone())).ok()?;
        let (damage, sound): (Vec<_>, Vec<_>) = statements.into_iter().partition(is_damage);
        let Some(first) = damage.first() else { return Some(sound) };
        let write_sound = |out: &mut dyn Write| out.write_all(joined(&sound).as_bytes());
        let mut problem = files::back_up_and_repair(&self.path, first.line, write_sound);
        let mut mended = None;
        if let Problem::Damaged { expected, .. } = &mut problem {
            (*expected, mended) = (Some(expected_of(&first.text)), Some(sound));
        }
        problems.push(problem);
        mended
    }

    fn read(&self) -> Result<Vec<Statement>, Problem> {
        let text = match files::open(&self.path) {
            Ok(Some(file)) => formats::read_text(file).ok().filter(|text| text.len() <= MOST_BYTES),
            Ok(None) => Some(String::new()),
            Err(_) => None,
        };
        let statements =
            statements::split(&text.ok_or_else(|| Problem::Unreadable { file: self.path.clone() })?);
        let is_newer = |statement: &Statement| match &statement.meaning {
            Meaning::Assignment { key, value: Value::Integer(version) } => {
                key == "version" && *version > VERSION as i64
            }
            _ => false,
        };
        if statements.iter().any(is_newer) {
            Err(Problem::Newer { file: self.path.clone() })
        } else {
            Ok(statements)
        }
    }
}

fn is_damage(statement: &Statement) -> bool {
    matches!(statement.meaning, Meaning::NotToml)
}

fn joined(statements: &[Statement]) -> String {
    statements.iter().map(|statement| statement.text.as_str()).collect()
}

fn line_ending(text: &str) -> &'static str {
    ["\r\n", "\n", "\r"].into_iter().find(|ending| text.contains(ending)).unwrap_or("\n")
}

/// Changes the key's line, or adds one ahead of any table.
fn with_entry(text: &str, entry: &Entry) -> String {
    let (mut statements, ending) = (statements::split(text), line_ending(text));
    let assignment = format!("{} = {}", entry.key, entry.value);
    if let Some(statement) = statements.iter_mut().rfind(|statement| statement.assigns(&entry.key)) {
        statement.text = format!("{assignment} {}", statement.comment()).trim_end().to_owned() + ending;
        return joined(&statements);
    }
    // Comments just above a table belong to it.
    let has_tables = statements.last().is_some_and(|last| matches!(last.meaning, Meaning::Tables));
    let last_assignment =
        statements.iter().rposition(|statement| matches!(statement.meaning, Meaning::Assignment { .. }));
    let place = if has_tables { last_assignment.map_or(0, |at| at + 1) } else { statements.len() };
    let (mut before, after) = (joined(&statements[..place]), joined(&statements[place..]));
    if !before.is_empty() && !before.ends_with(['\n', '\r']) {
        before += ending;
    }
    format!("{before}{ending}# {}{ending}{assignment}{ending}{after}", entry.allowed)
}
