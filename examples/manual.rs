//! Writes the man pages and shell completions under a prefix, such as `/usr/local`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Command;
use clap_complete::Shell;

const COMPLETIONS: [(Shell, &str); 3] = [
    (Shell::Bash, "share/bash-completion/completions/flipmine"),
    (Shell::Fish, "share/fish/vendor_completions.d/flipmine.fish"),
    (Shell::Zsh, "share/zsh/vendor-completions/_flipmine"),
];

fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    fs::create_dir_all(path.parent().context("a path with no folder")?)?;
    Ok(fs::write(path, bytes)?)
}

/// Section 6 is for games.
fn write_page(prefix: &Path, command: &Command, ending: &str) -> anyhow::Result<()> {
    let page = clap_mangen::Man::new(command.clone())
        .section("6")
        .manual("Games Manual")
        .source(concat!("Flipmine ", env!("CARGO_PKG_VERSION")));
    let mut text = Vec::new();
    page.render(&mut text)?;
    text.extend(ending.as_bytes());
    write(&prefix.join("share/man/man6").join(page.get_filename()), &text)
}

fn main() -> anyhow::Result<()> {
    let prefix = PathBuf::from(std::env::args_os().nth(1).context("usage: manual PREFIX")?);
    for (shell, path) in COMPLETIONS {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut flipmine::internal::command(), "flipmine", &mut script);
        write(&prefix.join(path), &script)?;
    }
    let mut command = flipmine::internal::command().disable_help_subcommand(true);
    command.build();
    write_page(&prefix, &command, include_str!("../packaging/desktop/manual-ending.roff"))?;
    command
        .get_subcommands()
        .try_for_each(|command| write_page(&prefix, command, ".SH SEE ALSO\n.BR flipmine (6)\n"))
}
