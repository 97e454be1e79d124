use std::path::PathBuf;

use anyhow::Context;

use super::{read_file, source_name};
use crate::formats::{Cause, playable_extensions};

#[derive(clap::Args)]
pub struct Options {
    /// A board, a replay or a board code; - is standard input
    #[arg(value_name = "IN")]
    from: PathBuf,
    #[arg(value_name = "OUT", help = format!("Its extension chooses the format: {}", playable_extensions()))]
    to: PathBuf,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let saved = read_file(&options.from)?.save(&options.to);
    let about_the_input = saved.as_ref().is_err_and(|error| error.cause == Cause::OnlyAPosition);
    saved.with_context(|| source_name(if about_the_input { &options.from } else { &options.to }))
}
