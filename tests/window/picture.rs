//! What is on the screen is true, pixel by pixel.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use flipmine::Deal;
use flipmine::window::markup::{Page, Screen};
use slint::platform::{Key, WindowEvent};
use slint::{ComponentHandle, Model};
use support::dealt;

use crate::flip_book::{card_size, layers_of};
use crate::{Player, on_board};

const HIGH_CONTRAST: i32 = 3;

/// Shapes enough text for Slint to sweep its cache of it.
fn scroll_with_the_odds_on() -> Player {
    let mut player = Player::new(dealt(1, 120, 120, 2200, Deal::Opening), 1024, 600);
    player.click(60, 60);
    player.key("o");
    player.settle();
    for frame in 0..60 {
        player.scroll(0.0, if frame / 10 % 2 == 0 { 150.0 } else { -150.0 });
        player.display.step(1);
    }
    player
}

#[test]
fn the_clock_and_the_counter_go_on_after_much_other_text() {
    let mut player = scroll_with_the_odds_on();
    let face_down = player.game(|game| game.cards().iter().position(|card| card.value.is_none()));
    player.connector().invoke_cycle_mark(face_down.unwrap() as i32);
    player.wait(2000);
    player.display.assert_fresh("after scrolling");
}

#[test]
fn a_label_still_grows_with_its_text_after_much_other_text() {
    let mut player = scroll_with_the_odds_on();
    let short = player.elements().into_iter().find(|label| label.label.starts_with("Time")).unwrap();
    player.connector().set_seconds(36_000);
    player.wait(0);
    assert!(player.find("Time: 10:00:00").size.width > short.size.width + 20.0);
    player.display.assert_fresh("after the clock grew");
}

#[test]
fn the_score_of_2048_is_drawn_afresh_all_game_long() {
    let mut player = on_board("*.");
    player.choose(&["Menu", "More", "2048"]);
    for _ in 0..12 {
        for key in [Key::LeftArrow, Key::DownArrow, Key::RightArrow, Key::UpArrow].repeat(10) {
            player.key(key);
            (0..5).for_each(|_| _ = player.display.step(60));
        }
        player.display.assert_fresh("in 2048");
        player.key("n");
    }
}

#[test]
fn open_cards_are_open_in_the_first_frame_after_any_cover() {
    let mut player = on_board("..........*..*/..........**..");
    player.prefer("animation", "off");
    player.click(0, 0);
    player.settle();
    let open = player.board_pixels();
    player.prefer("animation", "normal");
    player.wait(0);
    assert!(!open.is_empty() && player.board_pixels() == open, "after a change of speed");
    for (cover, uncover) in [("p", "p"), ("?", "\u{1b}"), ("l", "\u{1b}"), ("\u{1b}", "\u{1b}")] {
        player.key(cover);
        player.settle();
        assert!(player.board_pixels() != open, "{cover} covers nothing");
        player.key(uncover);
        for frame in 0..3 {
            assert!(player.board_pixels() == open, "in frame {frame} after {cover}");
            player.display.step(100);
        }
    }
}

#[test]
fn every_gap_between_cards_has_one_width_at_any_scale() {
    let mut player = Player::new(dealt(1, 16, 30, 99, Deal::Opening), 1024, 600);
    for scale_factor in [1.1, 1.25, 1.5, 1.75] {
        for (width, height) in [(1445, 860), (1520, 863), (1711, 1001)] {
            player.send(WindowEvent::ScaleFactorChanged { scale_factor });
            player.display.resize(width, height);
            player.settle();
            let (first, last, table) =
                (player.card(0, 0), player.card(15, 29), player.display.pixel(0.0, 0.0));
            let [left, top, right, bottom] =
                [first.x, first.y, last.x, last.y].map(|at| (at * scale_factor) as u32);
            let across = (left..right).map(|x| player.display.pixel(x as f32, top as f32) == table);
            let down = (top..bottom).map(|y| player.display.pixel(left as f32, y as f32) == table);
            let line: Vec<bool> = across.chain(down).collect();
            let gaps = line.chunk_by(|a, b| a == b).filter(|run| run[0]).map(<[bool]>::len);
            assert_eq!(gaps.clone().count(), 29 + 15);
            assert_eq!(gaps.collect::<BTreeSet<_>>().len(), 1, "at {scale_factor} in {width}x{height}");
        }
    }
}

#[test]
fn a_cards_picture_is_stretched_at_no_size() {
    let mut player = on_board("*..*.*..*.*..*.*..*.");
    player.click(0, 1);
    player.click(0, 0);
    for pitch in 21..=60 {
        player.display.resize(20 * pitch + 40, 600);
        player.settle();
        let (cards, size) = (player.table().get_cards(), card_size(&player));
        let mut pictures: Vec<_> = cards.iter().flat_map(|card| layers_of(&player, &card, size)).collect();
        pictures.retain(|layer| layer.picture.size().width > 0);
        assert_eq!(pictures.len(), 20);
        for layer in pictures {
            assert_eq!(layer.picture.size().width as f32, layer.width, "at a pitch of {pitch}");
        }
    }
}

#[test]
fn a_page_scrolls_by_whole_pixels_so_that_its_outlines_stay_whole() {
    let mut player = Player::new(dealt(1, 9, 9, 10, Deal::Opening), 750, 340);
    player.settings().invoke_choose_theme(HIGH_CONTRAST);
    player.app.window().global::<Screen>().invoke_open(Page::Daily);
    player.settle();
    let mut scroll = |by| {
        player.scroll(0.0, by);
        player.settle();
        player.display.assert_fresh("after scrolling");
        // The scroll bar, at the right edge, may move by less.
        let rows = player.display.pixels.chunks(750);
        rows.flat_map(|row| row[..744].to_vec()).collect::<Vec<_>>()
    };
    let (top, scrolled) = (scroll(0.0), scroll(-60.0));
    assert!(scrolled != top, "the page did not scroll");
    for step in [-0.2, -0.2, 0.6, 0.2] {
        assert!(scroll(step) == scrolled, "a part of a pixel changed the picture");
    }
}

#[test]
fn an_outline_stays_whole_beside_a_repaint() {
    let mut player = Player::new(dealt(1, 9, 9, 10, Deal::Opening), 514, 250);
    player.settings().invoke_choose_theme(HIGH_CONTRAST);
    player.app.window().global::<Screen>().invoke_open(Page::Menu);
    // The menu's rows share out the height, which seldom comes to whole pixels.
    for height in 252..256 {
        player.display.resize(514, height);
        player.settle();
        for row in 0..height {
            // A sliver, such as the edge of a tip, has the whole row of pixels drawn again.
            player.display.repaint_strip(row as f32 + 0.8, 0.1);
        }
        player.display.assert_fresh(&format!("at a height of {height}"));
    }
}

#[test]
fn no_markup_goes_around_the_label_that_keeps_repainting() {
    fn with_plain_text(folder: &Path) -> Vec<PathBuf> {
        let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let has_text = |path: &Path| fs::read_to_string(path).is_ok_and(|text| text.contains(" Text {"));
        paths
            .flat_map(|path| if path.is_dir() { with_plain_text(&path) } else { vec![path] })
            .filter(|path| has_text(path))
            .collect()
    }
    let found = with_plain_text(Path::new("ui"));
    let names: BTreeSet<_> = found.iter().map(|path| path.file_stem().unwrap().to_str().unwrap()).collect();
    assert_eq!(names, ["label"].into());
}
