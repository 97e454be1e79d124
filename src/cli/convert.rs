use std::path::PathBuf;

use anyhow::{Context, ensure};
use formats::replay::Outcome;
use formats::{Cause, Document, Format, listed_extensions};

use super::analyze::warn_of_mismatch;
use super::{read_file, source_name};
use crate::store::save_document;
use crate::system::terminal::printable;

#[derive(clap::Args)]
pub struct Options {
    /// A board, a replay or a board code; - is standard input
    #[arg(value_name = "IN")]
    from: PathBuf,
    #[arg(value_name = "OUT", help = format!("Its extension chooses the format: {}", listed_extensions(Format::is_written)))]
    to: PathBuf,
    /// Replace OUT if it exists
    #[arg(long, short)]
    force: bool,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    // `convert *.evf` can expand to two replays, and must not overwrite the second.
    ensure!(
        options.force || !options.to.exists(),
        "{} exists already; add --force to replace it",
        printable(&options.to)
    );
    let document = read_file(&options.from)?;
    if let Document::Replay(replay) = &document {
        warn_of_mismatch(&options.from, replay, &Outcome::of(replay));
    }
    let saved = save_document(&document, &options.to);
    let about_the_input = saved.as_ref().is_err_and(|error| error.cause == Cause::OnlyAPosition);
    saved.with_context(|| if about_the_input { source_name(&options.from) } else { printable(&options.to) })
}
