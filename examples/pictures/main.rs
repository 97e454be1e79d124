//! Draws every screen in every theme at every size, and a contact sheet of them.

mod film;
mod manual;

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Parser;
use flipmine::store::Language;
use support::tour;
use support::tour::Size;

const STYLE: &str = "body { font-family: sans-serif; background: #777; color: #fff } img { max-width: 100% } \
                     table { table-layout: fixed; width: 100% } td { vertical-align: top }";

#[derive(Parser)]
#[command(name = "cargo pictures")]
struct Options {
    #[arg(default_value = "target/pictures")]
    folder: PathBuf,
    /// Draw only this theme
    #[arg(long)]
    theme: Option<String>,
    /// Draw only the size of this width
    #[arg(long)]
    width: Option<u32>,
    /// Draw the pictures of the README and the docs instead
    #[arg(long, conflicts_with_all = ["theme", "width"])]
    manual: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let folder = &options.folder;
    let (mut themes, mut sizes) = (tour::themes(), tour::SIZES.to_vec());
    themes.retain(|theme| options.theme.as_ref().is_none_or(|wanted| wanted == theme));
    sizes.retain(|size| options.width.is_none_or(|wanted| wanted == size.0));
    anyhow::ensure!(
        !themes.is_empty() && !sizes.is_empty(),
        "choose from {:?} and {:?}",
        tour::themes(),
        tour::SIZES
    );
    fs::create_dir_all(folder)?;
    if options.manual {
        return manual::draw(folder);
    }

    let mut sheet =
        format!("<!doctype html><meta charset=utf-8><title>Flipmine</title><style>{STYLE}</style>\n");
    for size in sizes {
        let screens = draw_screens(folder, size, &themes);
        writeln!(sheet, "<h2>{}x{}</h2><table>", size.0, size.1)?;
        for screen in screens {
            writeln!(sheet, "<tr><th align=left>{screen}<tr>")?;
            for name in themes.iter().map(|theme| file_name(size, &screen, theme)) {
                writeln!(sheet, "<td><a href='{name}'><img loading=lazy src='{name}' alt='{name}'></a>")?;
            }
        }
        writeln!(sheet, "</table>")?;
    }
    fs::write(folder.join("index.html"), sheet)?;
    println!("{}", folder.join("index.html").display());
    Ok(())
}

fn file_name((width, height, _): Size, screen: &str, theme: &str) -> String {
    let theme = theme.replace(|letter: char| !letter.is_alphanumeric(), "-");
    format!("{width}x{height}-{screen}-{theme}.png")
}

/// Returns the screens' names.
fn draw_screens(folder: &Path, size: Size, themes: &[String]) -> Vec<String> {
    let mut screens = vec![Vec::new(); themes.len()];
    std::thread::scope(|scope| {
        for (theme, screens) in themes.iter().zip(&mut screens) {
            scope.spawn(move || {
                tour::walk(size, theme, Language::ENGLISH, |player, screen| {
                    player.display.save(&folder.join(file_name(size, screen, theme)));
                    screens.push(screen.to_owned());
                });
            });
        }
    });
    screens.swap_remove(0)
}
