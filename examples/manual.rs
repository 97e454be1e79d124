//! Writes the man pages and shell completions under a prefix, such as `/usr/local`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Command;
use clap_complete::Shell;

const SEE_ALSO: &str = ".SH SEE ALSO\n.BR flipmine (6)\n";
const COMPLETIONS: [(Shell, &str); 3] = [
    (Shell::Bash, "share/bash-completion/completions/NAME"),
    (Shell::Fish, "share/fish/vendor_completions.d/NAME.fish"),
    (Shell::Zsh, "share/zsh/vendor-completions/_NAME"),
];

fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    fs::create_dir_all(path.parent().context("a path with no folder")?)?;
    Ok(fs::write(path, bytes)?)
}

/// Section 6 is for games. Each subcommand has a page of its own.
fn write_pages(prefix: &Path, command: &Command, ending: &str) -> anyhow::Result<()> {
    let page = clap_mangen::Man::new(command.clone())
        .section("6")
        .manual("Games Manual")
        .source(concat!("Flipmine ", env!("CARGO_PKG_VERSION")));
    let mut text = Vec::new();
    page.render(&mut text)?;
    text.extend(ending.as_bytes());
    write(&prefix.join("share/man/man6").join(page.get_filename()), &text)?;
    command.get_subcommands().try_for_each(|command| write_pages(prefix, command, SEE_ALSO))
}

fn main() -> anyhow::Result<()> {
    let prefix = PathBuf::from(std::env::args_os().nth(1).context("usage: manual PREFIX [flipmine-design]")?);
    let (command, ending) = match std::env::args().nth(2).as_deref() {
        Some("flipmine-design") => (flipmine::cli::design::command(), SEE_ALSO),
        _ => (flipmine::cli::command(), include_str!("../packaging/desktop/manual-ending.roff")),
    };
    let name = command.get_name().to_owned();
    for (shell, path) in COMPLETIONS {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut command.clone(), &name, &mut script);
        write(&prefix.join(path.replace("NAME", &name)), &script)?;
    }
    let mut command = command.disable_help_subcommand(true);
    command.build();
    write_pages(&prefix, &command, ending)
}
