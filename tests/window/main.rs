//! The real markup over the real backend, with no display.

mod access;
mod advice;
mod animation;
mod connector;
mod daily;
mod designer;
mod embedded;
mod endings;
mod fast_players;
mod first_release;
mod flip_book;
mod hidden_cards;
mod history;
mod keyboard;
mod kiosk;
mod languages;
mod large_boards;
mod later_releases;
mod layouts;
mod learning;
mod levels;
mod messages;
mod mouse;
mod pages;
mod pause;
mod picture;
mod positions;
mod puzzles;
mod remote;
mod replays;
mod review;
mod runs;
mod saving;
mod screens;
mod snake;
mod sound;
mod stress;
mod theme_folders;
mod theme_motion;
mod themes;
mod touch;
mod twenty48;

use support::player::Player;

const BACK: u32 = 0x2f6fe0;
const FACE: u32 = 0xf7f2e7;
const BLANK: u32 = 0xe6e1d4;
const UNOPENED: u32 = 0x263654;
const ACCENT: u32 = 0xffc145;

/// A desktop window on a board whose rows are separated by `/`.
fn on_board(rows: &str) -> Player {
    Player::new(support::on_board(rows), 800, 520)
}
