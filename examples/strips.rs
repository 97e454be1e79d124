//! Draws a strip of frames of a flip, a wave, each deal, a win and a loss, in every theme.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Parser;
use flipmine::Deal;
use slint::LogicalPosition;
use support::player::Player;

const ROWS: usize = 9;
const COLS: usize = 14;
const FIRST: (usize, usize) = (4, 6);
const FRAMES: usize = 12;

#[derive(Parser)]
#[command(name = "cargo strips")]
struct Options {
    #[arg(default_value = "target/strips")]
    folder: PathBuf,
    /// Draw only this theme
    #[arg(long)]
    theme: Option<String>,
}

/// The part of the screen that a strip shows, and how its frames are laid out.
#[derive(Clone, Copy)]
struct Shot {
    corner: LogicalPosition,
    width: usize,
    height: usize,
    frames_across: usize,
}

impl Shot {
    fn of_cards(
        player: &Player,
        (row, col): (usize, usize),
        rows: usize,
        cols: usize,
        frames_across: usize,
    ) -> Self {
        let (first, pitch) = (player.card(row, col), player.pitch());
        let corner = LogicalPosition::new(first.x - pitch / 2.0 - 4.0, first.y - pitch / 2.0 - 4.0);
        Self { corner, width: cols * pitch as usize + 8, height: rows * pitch as usize + 8, frames_across }
    }

    fn film(self, player: &mut Player, milliseconds_apart: u64, path: &Path) -> Result<()> {
        let (width, height) = (self.width * self.frames_across, self.height * FRAMES / self.frames_across);
        let mut sheet = vec![[0; 3]; width * height];
        player.display.step(0);
        for frame in 0..FRAMES {
            player.display.step(milliseconds_apart);
            let (left, top) =
                (frame % self.frames_across * self.width, frame / self.frames_across * self.height);
            for (x, y) in (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y))) {
                let [_, rgb @ ..] =
                    player.display.pixel(self.corner.x + x as f32, self.corner.y + y as f32).to_be_bytes();
                sheet[(top + y) * width + left + x] = rgb;
            }
        }
        player.settle();
        let mut encoder = png::Encoder::new(File::create(path)?, width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgb);
        Ok(encoder.write_header()?.write_image_data(sheet.as_flattened())?)
    }
}

fn main() -> Result<()> {
    let options = Options::parse();
    fs::create_dir_all(&options.folder)?;
    let mut player = Player::new(support::dealt(5, ROWS, COLS, 16, Deal::NoGuess), 800, 456);
    for (index, theme) in (0..).zip(player.app.theme_names().split_off(1)) {
        if options.theme.as_ref().is_none_or(|wanted| *wanted == theme) {
            player.settings().invoke_choose_theme(index);
            draw_strips(&mut player, |name| options.folder.join(format!("{theme}-{name}.png")))?;
        }
    }
    println!("{}", options.folder.display());
    Ok(())
}

fn draw_strips(player: &mut Player, path: impl Fn(&str) -> PathBuf) -> Result<()> {
    let board = Shot::of_cards(player, (0, 0), ROWS, COLS, 3);
    player.connector().set_anim_pinned(true);
    for effect in 0..4 {
        player.connector().set_anim_type(effect);
        player.connector().invoke_retry();
        board.film(player, 65, &path(&format!("deal-{effect}")))?;
    }
    player.click(FIRST.0, FIRST.1);
    player.finish_work();
    board.film(player, 40, &path("wave"))?;

    let values = player.game(|game| game.map_bomb().unwrap_or_default().to_vec());
    let face_down = |player: &Player, wanted: fn(i8) -> bool| {
        let cards = player.game(|game| game.cards().to_vec());
        (0..cards.len())
            .filter(|&card| cards[card].value.is_none() && wanted(values[card]))
            .collect::<Vec<_>>()
    };
    let is_inside =
        |card: &usize| (1..ROWS - 1).contains(&(card / COLS)) && (1..COLS - 1).contains(&(card % COLS));
    let number = face_down(player, |value| value > 0).into_iter().find(is_inside).unwrap_or(COLS + 1);
    player.click(number / COLS, number % COLS);
    Shot::of_cards(player, (number / COLS - 1, number % COLS - 1), 3, 3, 6).film(
        player,
        22,
        &path("flip"),
    )?;

    let (bombs, safe) = (face_down(player, |value| value < 0), face_down(player, |value| value >= 0));
    for &card in bombs.iter().step_by(3).chain(safe.last()) {
        player.right_click(card / COLS, card % COLS);
    }
    let fatal = bombs[bombs.len() / 6 * 3 + 1];
    player.click(fatal / COLS, fatal % COLS);
    board.film(player, 70, &path("loss"))?;

    player.connector().invoke_undo();
    if let Some(card) = safe.last() {
        player.right_click(card / COLS, card % COLS);
    }
    for &card in &safe {
        player.connector().invoke_is_bomb(card as i32);
        if face_down(player, |value| value >= 0).is_empty() {
            break;
        }
        player.wait(400);
    }
    board.film(player, 150, &path("win"))
}
