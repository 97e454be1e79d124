//! `analyze`: a full report on one file, or a line for each of many.

mod findings;
mod report;
mod reviewed;
mod summary;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use findings::Findings;
pub use findings::warn_of_mismatch;
use formats::{Format, listed_extensions};
use serde_json::json;
use walkdir::WalkDir;

use self::summary::Summary;
use super::{complain, every_core, progress_bar, source_name};
use crate::system::terminal::printable_json;

#[derive(clap::Args)]
pub struct Options {
    /// A .mine position, a board, a board code or a replay; - is standard input. Several, or a folder, get a line each
    ///
    /// A position begins with a line such as 9x9x10 (width, height, bombs), then has a line for each row: 0 to 8
    /// for a face-up card and H for a face-down one. A text board has * for a bomb and . or a digit for the rest.
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print one line of JSON for each file
    #[arg(long)]
    json: bool,
}

/// A path, and why it cannot be read if the search has shown that already.
type Found = (PathBuf, Option<String>);

pub fn run(options: &Options) -> anyhow::Result<()> {
    match &options.files[..] {
        [file] if !file.is_dir() => report_on_one(file, options.json),
        paths => report_on_many(&files_in(paths), options.json, paths.iter().any(|path| path.is_dir())),
    }
}

fn report_on_one(file: &Path, as_json: bool) -> anyhow::Result<()> {
    let findings = Findings::of(file).with_context(|| source_name(file))?;
    let mut out = BufWriter::new(io::stdout().lock());
    findings.warn(file);
    if as_json {
        writeln!(out, "{}", printable_json(&findings.json()))?
    } else {
        report::write(&mut out, &findings)?
    }
    Ok(out.flush()?)
}

/// A bad file does not stop the rest.
fn report_on_many(files: &[Found], as_json: bool, sums_up: bool) -> anyhow::Result<()> {
    let (progress, mut failures) = (progress_bar(files.len(), "files"), 0);
    let mut summary = Summary::default();
    let read = |(file, fault): &Found| match fault {
        Some(fault) => Err(fault.clone()),
        None => Findings::of(file).map_err(|error| format!("{error:#}")),
    };
    every_core::in_order(files, read, |(file, _), findings| {
        progress.inc(1);
        findings.iter().for_each(|findings| summary.add(findings));
        let line = if as_json {
            let mut object = findings.as_ref().map_or_else(|error| json!({"error": error}), Findings::json);
            object["file"] = json!(file.to_string_lossy());
            Some(printable_json(&object))
        } else {
            findings
                .as_ref()
                .ok()
                .map(|findings| format!("{}: {}", source_name(file), report::line(findings)))
        };
        failures += usize::from(findings.is_err());
        progress.suspend(|| {
            match &findings {
                Ok(findings) => findings.warn(file),
                Err(error) => complain(format_args!("flipmine: {}: {error}", source_name(file))),
            }
            line.map_or(Ok(()), |line| writeln!(io::stdout(), "{line}"))
        })?;
        Ok(())
    })?;
    progress.finish_and_clear();
    if sums_up && as_json {
        complain(&summary);
    } else if sums_up {
        writeln!(io::stdout(), "\n{summary}")?;
    }
    ensure!(failures == 0, "{failures} of {} files could not be read", files.len());
    Ok(())
}

/// Expands each folder, recursively, into its files with known extensions, sorted by name.
fn files_in(paths: &[PathBuf]) -> Vec<Found> {
    let mut files = Vec::new();
    for path in paths {
        let before = files.len();
        if !path.is_dir() {
            files.push((path.clone(), None));
            continue;
        }
        for entry in WalkDir::new(path).sort_by_file_name() {
            match entry {
                Ok(entry) if entry.path().is_file() && formats::format_named_by(entry.path()).is_some() => {
                    files.push((entry.into_path(), None));
                }
                Ok(_) => {}
                // An unreadable path is kept, so that opening it fails and is reported like any other bad file.
                Err(error) => files.extend(error.path().map(|path| (path.to_owned(), None))),
            }
        }
        if files.len() == before {
            let extensions = listed_extensions(Format::is_read);
            files.push((path.clone(), Some(format!("no file in this folder ends in one of {extensions}"))));
        }
    }
    files
}
