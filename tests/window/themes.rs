use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use flipmine::store::Language;
use flipmine::window::markup::{CardData, CardMark, Page, Screen, TileData};
use i_slint_core::item_tree::ItemRc;
use i_slint_core::items::{AccessibleRole, ColorScheme, ComplexText, SimpleText};
use i_slint_core::lengths::LogicalRect;
use i_slint_core::window::WindowInner;
use slint::{Color, ComponentHandle, Model};
use support::tour::{themes, walk};

use crate::{Player, on_board};

/// Relative luminance, as WCAG defines it.
fn luminance(colour: u32) -> f32 {
    let [_, red, green, blue] = colour.to_be_bytes().map(|channel| match f32::from(channel) / 255.0 {
        dark if dark <= 0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

fn contrast(one: u32, other: u32) -> f32 {
    let (one, other) = (luminance(one) + 0.05, luminance(other) + 0.05);
    one.max(other) / one.min(other)
}

fn text_of(item: &ItemRc) -> Option<(String, Color)> {
    let simple =
        item.downcast::<SimpleText>().map(|text| (text.as_pin_ref().text(), text.as_pin_ref().color()));
    let complex =
        || item.downcast::<ComplexText>().map(|text| (text.as_pin_ref().text(), text.as_pin_ref().color()));
    simple.or_else(complex).map(|(text, brush)| (text.into(), brush.color()))
}

/// Each text that shows, with its colour and the commonest other colour beside its strokes.
fn texts_on_screen(player: &Player) -> Vec<(String, u32, u32)> {
    let (window, mut texts) = (player.app.window().window(), Vec::new());
    let page_open = player.app.window().global::<Screen>().get_page() != Page::Game;
    ItemRc::new_root(WindowInner::from_pub(window).component()).visit_descendants::<()>(|item| {
        let area = LogicalRect::new(item.map_to_window(item.geometry().origin), item.geometry().size);
        // A dialog or a banner covers what came before it, and a page veils all of it.
        if item.is_accessible() && item.accessible_role() == AccessibleRole::Groupbox {
            texts.retain(|(under, _)| !page_open && !area.intersects(under));
        }
        // Disabled controls are see-through, and the symbols on cards are pictures.
        let readable =
            |(text, ink): &(String, Color)| ink.alpha() == 255 && text.chars().any(char::is_alphanumeric);
        if let Some((text, ink)) = text_of(item).filter(readable).filter(|_| item.is_visible()) {
            let (ink, scale) = (ink.as_argb_encoded() & 0xff_ffff, window.scale_factor());
            let (corner, size) = (area.origin * scale, area.size * scale);
            let (columns, rows) = (
                corner.x as u32..(corner.x + size.width) as u32,
                corner.y as u32..(corner.y + size.height) as u32,
            );
            let pixels = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
            let pixels = pixels.filter(|&(x, y)| x < window.size().width && y < window.size().height);
            let colour_at = |(x, y): (u32, u32)| player.display.pixel(x as f32, y as f32);
            let inked: BTreeSet<(u32, u32)> = pixels.clone().filter(|&at| colour_at(at) == ink).collect();
            // Text in the very colour of its ground has no strokes to be found.
            if inked.len() > 50 && inked.len() == pixels.clone().count() {
                texts.push((area, (text.clone(), ink, ink)));
            }
            let mut colours = BTreeMap::<u32, usize>::new();
            for at in pixels
                .filter(|&(x, y)| inked.contains(&(x + 3, y)) || inked.contains(&(x.wrapping_sub(3), y)))
            {
                *colours.entry(colour_at(at)).or_default() += 1;
            }
            colours.remove(&ink);
            let behind = colours.into_iter().max_by_key(|&(_, count)| count).filter(|&(_, count)| count >= 8);
            texts.extend(behind.map(|(behind, _)| (area, (text, ink, behind))));
        }
        ControlFlow::Continue(())
    });
    texts.into_iter().map(|(_, text)| text).collect()
}

fn too_faint(texts: Vec<(String, u32, u32)>) -> impl Iterator<Item = String> {
    let faint = texts.into_iter().filter(|&(_, ink, behind)| contrast(ink, behind) < 4.5);
    faint.map(|(text, ink, behind)| {
        format!("{text:?}: #{ink:06x} on #{behind:06x} is {:.2}", contrast(ink, behind))
    })
}

#[test]
fn all_text_on_every_screen_has_a_contrast_of_4_5_in_every_theme() {
    let mut faint = BTreeSet::new();
    for theme in themes() {
        walk((960, 544, 2.0), &theme, Language::ENGLISH, |player, page| {
            // Cards have a test of their own, at a size where they are whole and their strokes can be measured.
            let mut texts = texts_on_screen(player);
            texts.retain(|(text, ..)| text.chars().count() > 2 && text != "100");
            assert!(!texts.is_empty(), "{theme}, {page}: only {texts:?}");
            faint.extend(too_faint(texts).map(|text| format!("{theme}, {text}")));
        });
    }
    assert!(faint.is_empty(), "{faint:#?}");
}

fn card_states() -> Vec<CardData> {
    let down = CardData { risk: -1, ..CardData::default() };
    let up = |value, mark| CardData { face_up: true, value, mark, ..down.clone() };
    let mut states = vec![
        down.clone(),
        CardData { pressed: true, ..down.clone() },
        CardData { start: true, ..down.clone() },
        CardData { mark: CardMark::Flag, ..down.clone() },
        CardData { mark: CardMark::Question, ..down.clone() },
        CardData { fatal: true, ..up(-1, CardMark::None) },
        up(-1, CardMark::Flag),
        up(1, CardMark::Flag),
    ];
    states.extend((-1..=8).map(|value| up(value, CardMark::None)));
    states.push(CardData { unopened: true, ..up(2, CardMark::None) });
    states.extend([0, 1, 50, 100].map(|risk| CardData { risk, ..down.clone() }));
    states
}

/// Calls `check` in each theme, with one card in each state, eight to a row.
fn with_every_state(check: impl Fn(&Player, &str)) {
    let mut player = on_board("*......./......../........");
    for (place, theme) in player.app.theme_names().into_iter().skip(1).enumerate() {
        player.settings().invoke_choose_theme(place as i32);
        for (slot, state) in card_states().into_iter().enumerate() {
            let (row, col) = (slot as i32 / 8, slot as i32 % 8);
            player.table().get_cards().set_row_data(slot, CardData { row, col, ..state });
        }
        player.settle();
        player.shot(&format!("states-{theme}"));
        check(&player, &theme);
    }
}

#[test]
fn every_digit_and_every_risk_has_a_contrast_of_4_5() {
    with_every_state(|player, theme| {
        for (slot, card) in
            card_states().iter().enumerate().filter(|(_, card)| card.value > 0 || card.risk >= 0)
        {
            let paper = player.colour(slot / 8, slot % 8);
            let square = player.square(slot / 8, slot % 8).concat();
            let inked = square.iter().filter(|&&pixel| contrast(pixel, paper) >= 4.5).count();
            assert!(inked * 50 > square.len(), "{theme}: {card:?}");
        }
    });
}

#[test]
fn an_opened_region_is_one_calm_area() {
    let mut player = on_board("...*./...*./...*.");
    player.click(0, 0);
    for (place, theme) in player.app.theme_names().into_iter().skip(1).enumerate() {
        player.settings().invoke_choose_theme(place as i32);
        player.settle();
        let number = player.colour(0, 2);
        assert!(
            player.square(1, 1).concat().into_iter().all(|blank| contrast(blank, number) < 2.0),
            "{theme}"
        );
    }
}

#[test]
fn every_tile_of_2048_can_be_read_and_told_from_the_next_in_every_theme() {
    let mut player = Player::new(flipmine::OperateConnector::new(1), 480, 272);
    player.choose(&["Menu", "More", "2048"]);
    for place in 0..player.app.theme_names().len() as i32 - 1 {
        player.settings().invoke_choose_theme(place);
        for lowest in [1, 2] {
            let tiles = (0..16).map(|at| TileData {
                row: at / 4,
                col: at % 4,
                value: 1 << (lowest + at),
                ..TileData::default()
            });
            player.twenty48().set_tiles(slint::ModelRc::new(tiles.collect::<slint::VecModel<_>>()));
            player.settle();
            let texts = texts_on_screen(&player);
            let fill =
                |rank: i32| texts.iter().find(|(text, ..)| *text == (1 << rank).to_string()).unwrap().2;
            assert!((lowest..lowest + 15).all(|rank| (fill(rank) != fill(rank + 1)) || rank > 11));
            assert_eq!(too_faint(texts).collect::<Vec<_>>(), [""; 0]);
        }
    }
}

#[test]
fn all_card_states_differ_in_greyscale() {
    with_every_state(|player, theme| {
        let (states, side) = (card_states(), (player.pitch() * 0.8) as i32);
        let grey = |slot: usize| {
            let centre = player.card(slot / 8, slot % 8);
            let at = |pixel: i32| {
                (centre.x + (pixel % side - side / 2) as f32, centre.y + (pixel / side - side / 2) as f32)
            };
            (0..side * side).map(at).map(|(x, y)| player.display.pixel(x, y)).collect::<Vec<_>>()
        };
        for (one, other) in (0..states.len()).flat_map(|one| (0..one).map(move |other| (one, other))) {
            let unlike =
                grey(one).into_iter().zip(grey(other)).filter(|&(a, b)| contrast(a, b) >= 1.4).count();
            assert!(
                unlike * 50 >= (side * side) as usize,
                "{theme}: {:?} is like {:?}",
                states[one],
                states[other]
            );
        }
    });
}

#[test]
fn the_system_decides_between_light_and_dark_until_a_theme_is_chosen() {
    let mut player = on_board("*.");
    let is_light = |player: &mut Player, scheme| {
        WindowInner::from_pub(player.app.window().window()).context().set_color_scheme(scheme);
        player.settle();
        luminance(player.display.pixel(0.0, 0.0)) > 0.5
    };
    let schemes = [ColorScheme::Unknown, ColorScheme::Light, ColorScheme::Dark];
    assert_eq!(schemes.map(|scheme| is_light(&mut player, scheme)), [false, true, false]);
    player.choose(&["Menu", "Settings", "Daylight", "Close"]);
    assert_eq!(schemes.map(|scheme| is_light(&mut player, scheme)), [true; 3]);
}
