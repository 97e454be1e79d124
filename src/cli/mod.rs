//! The command line, with one module for each subcommand.

mod analyze;
mod autoplay;
mod board_options;
mod convert;
mod daily;
pub mod design;
mod every_core;
mod generate;
mod play;
mod terminal_board;
mod terminal_hint;
mod theme;
mod window;

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Context;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{CommandFactory, Parser, Subcommand};
use formats::Document;
use indicatif::{ProgressBar, ProgressStyle};

use crate::spelling::NamedEnum;
use crate::store::{Folders, open_document};
use crate::system::terminal::{complain, printable};

/// A flip-card Minesweeper that never makes you guess
///
/// With no command, it opens the window.
#[derive(Parser)]
#[command(name = "flipmine", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: window::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Play in the terminal
    Play(play::Options),
    /// Print solved boards as text
    Generate(generate::Options),
    /// Report on positions, boards and replays
    Analyze(analyze::Options),
    /// Let the solver play, and report its win rate
    Autoplay(autoplay::Options),
    /// Convert a board or a replay, by file extension
    Convert(convert::Options),
    /// Start a theme's folder, check it, or pack it as one file
    #[command(subcommand)]
    Theme(theme::Action),
}

/// Options that parse but cannot be carried out together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct BadUsage(String);

/// The clap definition, from which the manual page and the shell completions are generated.
pub fn command() -> clap::Command {
    Arguments::command()
}

pub fn main() -> ExitCode {
    #[cfg(all(feature = "gui", not(test)))]
    crate::window::trial::serve_if_asked();
    let arguments = parse::<Arguments>(&std::env::args_os().collect::<Vec<_>>());
    exit_code(match arguments.command {
        None => window::run(&arguments.window, Folders::standard()),
        Some(Command::Play(options)) => play::run(&options),
        Some(Command::Generate(options)) => generate::run(&options),
        Some(Command::Analyze(options)) => analyze::run(&options),
        Some(Command::Autoplay(options)) => autoplay::run(&options),
        Some(Command::Convert(options)) => convert::run(&options),
        Some(Command::Theme(action)) => theme::run(&action),
    })
}

fn exit_code(outcome: anyhow::Result<()>) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            complain(format_args!("flipmine: {error:#}"));
            ExitCode::from(if error.is::<BadUsage>() { 2 } else { 1 })
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// clap echoes a bad argument verbatim, so on an error the arguments are parsed again with control characters escaped.
fn parse<T: Parser>(words: &[OsString]) -> T {
    T::try_parse_from(words)
        .unwrap_or_else(|error| T::try_parse_from(words.iter().map(printable)).err().unwrap_or(error).exit())
}

/// A clap parser for the names of a [`NamedEnum`].
fn by_name<T: NamedEnum + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(possible_values::<T>())
        .try_map(|word| T::named(&word).ok_or("it is not one of the names"))
}

fn possible_values<T: NamedEnum>() -> impl Iterator<Item = PossibleValue> {
    T::NAMES.iter().map(|&(_, names, help)| {
        let value = PossibleValue::new(names[0]).aliases(&names[1..]);
        if help.is_empty() { value } else { value.help(help) }
    })
}

/// The bar is hidden unless standard error is a terminal.
fn progress_bar(length: usize, unit: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{wide_bar}} {{pos}}/{{len}} {unit}, {{eta}} left"));
    ProgressBar::new(length as u64).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// Opens a document, and adds the file's name to any error.
fn read_file(path: &Path) -> anyhow::Result<Document> {
    open_document(path).with_context(|| source_name(path))
}

fn source_name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { printable(path) }
}
