//! Draws every screen in every theme at every size, a contact sheet of them, and the README's pictures.

#[path = "../tests/support/display.rs"]
mod display;
#[path = "../tests/support/player.rs"]
mod player;
#[path = "../tests/support/storage.rs"]
mod storage;
#[path = "../tests/support/mod.rs"]
mod support;
#[path = "../tests/support/tour.rs"]
mod tour;

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Parser;
use flipmine::Deal;
use flipmine::internal::Language;

use player::Player;
use tour::Size;

const FRAME_MS: u16 = 33;
const STILL_MS: u16 = 600;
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
    draw_for_the_readme(folder)?;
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

/// The last two themes are folders. They are drawn side by side.
fn draw_theme_folders(player: &mut Player, path: &Path) -> Result<()> {
    let (width, height) = (520, 380);
    player.display.resize(width, height);
    player.key("l");
    player.choose(&["Beginner"]);
    player.connector().invoke_is_bomb(40);
    for _ in 0..16 {
        player.key("h");
        player.finish_work();
    }
    player.wait(6000);
    let count = player.app.theme_names().len() as i32 - 1;
    let [left, right] = [count - 2, count - 1].map(|theme| {
        player.settings().set_theme(theme);
        player.settle();
        player.display.bytes()
    });
    let rows = left.chunks(width as usize * 3).zip(right.chunks(width as usize * 3));
    let mut encoder = png::Encoder::new(fs::File::create(path)?, 2 * width, height);
    encoder.set_color(png::ColorType::Rgb);
    Ok(encoder
        .write_header()?
        .write_image_data(&rows.flat_map(|(left, right)| [left, right].concat()).collect::<Vec<_>>())?)
}

fn draw_for_the_readme(folder: &Path) -> Result<()> {
    let mut player = Player::new(support::dealt(11, 16, 30, 99, Deal::NoGuess), 1120, 660);
    player.click(8, 15);
    for _ in 0..150 {
        player.key("h");
        player.finish_work();
        player.display.step(250);
    }
    player.choose(&["Hint"]);
    player.settle();
    player.display.save(&folder.join("screenshot.png"));

    draw_theme_folders(&mut player, &folder.join("themes.png"))?;

    player.display.resize(480, 272);
    player.settle();
    player.choose(&["Menu", "Level", "Fit screen"]);
    let mut frames = Vec::new();
    for theme in 0..player.app.theme_names().len() as i32 - 1 {
        player.settings().set_theme(theme);
        player.connector().invoke_retry();
        player.settle();
        frames.push((player.display.bytes(), STILL_MS));
        player.click(2, 2);
        player.finish_work();
        for _ in 0..1000 / FRAME_MS {
            player.display.step(FRAME_MS.into());
            frames.push((player.display.bytes(), FRAME_MS));
        }
        frames.push((player.display.bytes(), STILL_MS));
    }
    frames.dedup_by(|(later, more), (earlier, lasts)| {
        *lasts += if later == earlier { *more } else { 0 };
        later == earlier
    });
    let mut encoder = player.display.encoder(&folder.join("flip.png"));
    encoder.set_animated(frames.len() as u32, 0)?;
    encoder.set_compression(png::Compression::High);
    let mut film = encoder.write_header()?;
    for (frame, lasts) in frames {
        film.set_frame_delay(lasts, 1000)?;
        film.write_image_data(&frame)?;
    }
    Ok(film.finish()?)
}
