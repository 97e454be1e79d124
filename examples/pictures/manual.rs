//! The pictures of the README and the docs.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};
use flipmine::{Deal, OperateConnector, Status};
use mines::solver::{Advice, HintRequest, Position};
use support::dealt;
use support::player::Player;

use crate::film::Film;

const EXPERT_COLS: usize = 30;
const CENTRE: usize = 8 * EXPERT_COLS + 15;

pub fn draw(folder: &Path) -> Result<()> {
    let mut player = Player::new(expert(11), 1120, 660);
    draw_hint(&mut player, &folder.join("hint.png"));
    draw_review(&mut player, &folder.join("review.png"))?;
    draw_theme_folders(&mut player, &folder.join("themes.png"))?;
    film_small_panel(&mut player, &folder.join("panel.png"))?;
    // Slint allows a thread one window of this kind.
    let filming =
        std::thread::scope(|scope| scope.spawn(|| film_expert_game(&folder.join("game.png"))).join());
    filming.ok().context("the game could not be filmed")?
}

fn expert(seed: u64) -> OperateConnector {
    dealt(seed, 16, EXPERT_COLS, 99, Deal::NoGuess)
}

fn draw_hint(player: &mut Player, path: &Path) {
    player.click(8, 15);
    for _ in 0..150 {
        player.key("h");
        player.finish_work();
        player.display.step(250);
    }
    player.choose(&["Hint"]);
    player.settle();
    player.display.save(path);
}

/// Goes on with the hint's game, and loses it on the first guess beside the numbers.
fn draw_review(player: &mut Player, path: &Path) -> Result<()> {
    for step in 0..130 {
        player.key("h");
        player.finish_work();
        player.display.step(if step % 40 == 20 { 6000 } else { 250 });
    }
    let bomb = player.game(|game| {
        let (odds, mut bombs) = (Position::of(game.game()).odds().ok()?, game.game().layout()?.bomb_cards());
        bombs.find(|&bomb| (0.3..1.0).contains(&odds.chances[bomb]))
    });
    player.connector().invoke_is_bomb(bomb.context("no bomb is a guess")? as i32);
    player.settle();
    player.choose(&["Review", "Figures", "Why?", "Better move"]);
    player.send(slint::platform::WindowEvent::PointerExited);
    player.settle();
    player.display.save(path);
    player.choose(&["Close the review"]);
    Ok(())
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
        player.settings().invoke_choose_theme(theme);
        player.settle();
        player.display.bytes()
    });
    let rows = left.chunks(width as usize * 3).zip(right.chunks(width as usize * 3));
    let mut encoder = png::Encoder::new(File::create(path)?, 2 * width, height);
    encoder.set_color(png::ColorType::Rgb);
    Ok(encoder
        .write_header()?
        .write_image_data(&rows.flat_map(|(left, right)| [left, right].concat()).collect::<Vec<_>>())?)
}

/// A wave in each theme.
fn film_small_panel(player: &mut Player, path: &Path) -> Result<()> {
    player.display.resize(480, 272);
    player.settle();
    player.choose(&["Menu", "Level", "Fit screen"]);
    let mut film = Film::default();
    for theme in 0..player.app.theme_names().len() as i32 - 1 {
        player.settings().invoke_choose_theme(theme);
        player.connector().invoke_retry();
        player.settle();
        film.shoot(&mut player.display, 600);
        player.click(2, 2);
        player.finish_work();
        film.shoot(&mut player.display, 1600);
    }
    film.save(&player.display, path)
}

/// The solver plays it with the mouse, on a board that begins with a large wave.
fn film_expert_game(path: &Path) -> Result<()> {
    let first_wave = |&seed: &u64| {
        let mut game = expert(seed);
        _ = game.is_bomb(CENTRE);
        game.cards().iter().filter(|card| card.value.is_some()).count()
    };
    let mut player = Player::new(expert((0..500).max_by_key(first_wave).unwrap_or_default()), 900, 560);
    let mut film = Film::default();
    film.shoot(&mut player.display, 600);
    player.click(8, 15);
    film.shoot(&mut player.display, 1200);
    let mut last = CENTRE;
    while player.game(|game| game.status()) == Status::Playing {
        let hint = player.game(|game| HintRequest::about(game.game()).near(last).hint());
        let hint = hint.context("a game in progress has a hint")?;
        for &card in &hint.cards {
            let (row, col) = (card / EXPERT_COLS, card % EXPERT_COLS);
            if hint.advice == Advice::Bombs {
                player.right_click(row, col)
            } else {
                player.click(row, col)
            }
            last = card;
        }
        film.shoot(&mut player.display, 80);
    }
    film.shoot(&mut player.display, 5000);
    film.save(&player.display, path)
}
