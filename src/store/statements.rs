//! Splits TOML into its statements, each with its exact text, so that one can change while the rest stay as they are.

use toml::{Table, Value};

use crate::spelling::{plain, with_plain_spaces};

/// A value may run over this many lines.
const MOST_LINES: usize = 100;

pub struct Statement {
    /// The number of its first line, counted from 1.
    pub line: usize,
    /// Its exact text, including any line ending.
    pub text: String,
    pub meaning: Meaning,
}

pub enum Meaning {
    /// An empty line or a comment.
    Nothing,
    /// The key is in lower case.
    Assignment {
        key: String,
        value: Value,
    },
    /// A table's header and the whole rest of the file, none of which is at the top level.
    Tables,
    NotToml,
}

impl Statement {
    pub fn assigns(&self, wanted: &str) -> bool {
        matches!(&self.meaning, Meaning::Assignment { key, .. } if key == wanted)
    }

    /// The comment after an assignment, or an empty string if there is none.
    pub fn comment(&self) -> &str {
        let mut starts = self.text.match_indices('#').map(|(at, _)| at);
        starts.find(|&at| parse(&self.text[..at]).is_some()).map_or("", |at| self.text[at..].trim_end())
    }
}

/// The key that a line was meant to have, even if it is not TOML.
pub fn intended_key(line: &str) -> String {
    plain(line.split(['=', ':']).next().unwrap_or_default())
}

pub fn split(text: &str) -> Vec<Statement> {
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    let lines: Vec<&str> = text.split_inclusive(ending).collect();
    let (mut statements, mut at) = (Vec::new(), 0);
    while at < lines.len() {
        let (length, meaning) = first_of(&lines[at..]);
        statements.push(Statement { line: at + 1, text: lines[at..at + length].concat(), meaning });
        at += length;
    }
    statements
}

/// How many lines the first statement has, and what it says.
fn first_of(lines: &[&str]) -> (usize, Meaning) {
    let may_go_on = lines[0].contains(['[', '{']) || lines[0].contains("\"\"\"") || lines[0].contains("'''");
    let mut lengths = 1..=lines.len().min(if may_go_on { MOST_LINES } else { 1 });
    match lengths.find_map(|length| Some((length, parse(&lines[..length].concat())?))) {
        None => (1, Meaning::NotToml),
        Some(_) if lines[0].trim_start().starts_with('[') => (lines.len(), Meaning::Tables),
        Some((length, table)) => match table.into_iter().next() {
            Some((key, value)) => (length, Meaning::Assignment { key: plain(&key), value }),
            None => (length, Meaning::Nothing),
        },
    }
}

/// Parses TOML leniently: it retries with ordinary spaces, then in lower case, because people type `True` for `true`.
fn parse(text: &str) -> Option<Table> {
    let text = text.trim();
    let tidied = || with_plain_spaces(text);
    text.parse().or_else(|_| tidied().parse()).or_else(|_| tidied().to_lowercase().parse()).ok()
}
