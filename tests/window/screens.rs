//! Every screen at each supported size, in each language.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use flipmine::store::Language;
use flipmine::window::markup::{Page, Screen};
use i_slint_core::item_tree::ItemRc;
use i_slint_core::item_tree::ParentItemTraversalMode::StopAtPopups;
use i_slint_core::items::{AccessibleRole, ComplexText, Orientation, TextHorizontalAlignment, TextWrap};
use i_slint_core::lengths::LogicalRect as Rect;
use i_slint_core::window::WindowInner;
use slint::ComponentHandle;
use support::player::Element;
use support::tour::{SIZES, Size, walk};

use crate::Player;

fn is_card(element: &Element, pitch: f32) -> bool {
    element.size.width <= pitch && element.label.contains(char::is_numeric)
}

/// Returns each control that is too small for a finger, and whatever runs off the side.
fn check(player: &mut Player, page: &str) -> Vec<String> {
    let mut faults = Vec::new();
    let window = &player.display.window;
    let slint::LogicalSize { width, height } = window.size().to_logical(window.scale_factor());
    // Six keys of the keypad stand side by side.
    let (mut board, least_side) = (None, if width < 320.0 { 38.0 } else { 44.0 });
    if player.app.window().global::<Screen>().get_page() == Page::Drill {
        let cards =
            player.elements().into_iter().filter(|element| is_card(element, 56.0)).collect::<Vec<_>>();
        assert!(cards.len() >= 20 && cards.iter().all(|card| card.position.y + card.size.height <= height));
        // The smallest screen has no room for so many at a finger's size.
        board = (height <= 240.0).then_some(44.0);
    }
    for element in player.elements() {
        board = board.or((element.role == AccessibleRole::Table).then_some(player.pitch()));
        // Cards can be small, and half out of view.
        if board.is_some_and(|pitch| is_card(&element, pitch)) {
            continue;
        }
        if is_control(element.role) && element.size.width.min(element.size.height) < least_side {
            faults.push(format!("{} is too small", element.label));
        }
        if element.position.x < 0.0 || element.position.x + element.size.width > width + 0.5 {
            faults.push(format!("{} is clipped", element.label));
        }
    }
    if matches!(page.split_once('-'), Some((_, "won" | "lost"))) {
        check_result(player, page);
    }
    if page.ends_with("-fit") {
        check_fit(player);
    }
    faults
}

/// No part of a Minesweeper result lies over the board.
fn check_result(player: &Player, page: &str) {
    let place = |element: &Element| {
        Rect::new(
            (element.position.x, element.position.y).into(),
            (element.size.width, element.size.height).into(),
        )
    };
    let elements = player.elements();
    let board = place(elements.iter().find(|element| element.role == AccessibleRole::Table).unwrap());
    for element in elements.iter().filter(|element| element.role != AccessibleRole::Table) {
        let is_clear = !place(element).inflate(-1.0, -1.0).intersects(&board);
        assert!(is_clear || is_card(element, player.pitch()), "{page}: {element:?} covers the board");
    }
}

/// The texts that need more room than they have, or that meet or run out inside a button.
fn cut_short(player: &Player) -> Vec<String> {
    let (window, mut cut) = (WindowInner::from_pub(player.app.window().window()), Vec::new());
    let mut in_controls = Vec::new();
    let root = ItemRc::new_root(window.component());
    let place = |item: &ItemRc| Rect::new(item.map_to_window(item.geometry().origin), item.geometry().size);
    root.visit_descendants::<()>(|item| {
        if let Some(text) = item.downcast::<ComplexText>().filter(|_| item.is_visible()) {
            let (text, own) = (text.as_pin_ref(), place(item));
            let needs =
                |way, across| item.borrow().as_ref().layout_info(way, across, &window.window_adapter(), item);
            let width = needs(Orientation::Horizontal, -1.0);
            let is_squeezed = match text.wrap() {
                TextWrap::NoWrap => width.preferred > own.width() + 1.0,
                _ => {
                    width.min > own.width() + 1.0
                        || needs(Orientation::Vertical, own.width()).preferred > own.height() + 2.0
                }
            };
            let holders = std::iter::successors(Some(item.clone()), |item| item.parent_item(StopAtPopups));
            let holder =
                holders.skip(1).find(|holder| holder.is_accessible() && is_control(holder.accessible_role()));
            let mut ink = own;
            if text.horizontal_alignment() == TextHorizontalAlignment::Right {
                ink.origin.x += (own.width() - width.preferred).max(0.0);
            }
            ink.size.width = own.width().min(width.preferred);
            let is_beside = |(other_holder, other): &(ItemRc, Rect)| {
                Some(other_holder) == holder.as_ref() && other.inflate(-2.0, -2.0).intersects(&ink)
            };
            let overlaps = in_controls.iter().any(is_beside);
            in_controls.extend(holder.clone().map(|holder| (holder, ink)));
            let runs_out = holder.is_some_and(|holder| !place(&holder).inflate(1.0, 1.0).contains_rect(&own));
            cut.extend((is_squeezed || overlaps || runs_out).then(|| text.text().into()));
        }
        ControlFlow::Continue(())
    });
    cut
}

fn is_control(role: AccessibleRole) -> bool {
    matches!(role, AccessibleRole::Button | AccessibleRole::RadioButton | AccessibleRole::Switch)
}

fn check_fit(player: &Player) {
    let (setup, pitch) = (player.connector().get_setup(), player.pitch());
    let board =
        player.elements().into_iter().find(|element| element.role == AccessibleRole::Table).unwrap().size;
    assert!(
        pitch >= 44.0
            && board.width < pitch * (setup.cols + 1) as f32
            && board.height < pitch * (setup.rows + 1) as f32
    );
}

/// Reports every text that is cut, so that a translator can mend them all at once.
fn tour(size: Size, languages: impl Iterator<Item = Language>) {
    let mut cut = BTreeSet::new();
    for language in languages {
        let folder = language.folder();
        walk(size, "midnight", language, |player, page| {
            player.shot(&format!("{folder}-{page}"));
            // Whether a picture is stale does not depend on its language, and takes long to find out.
            if language == Language::ENGLISH {
                player.display.assert_fresh(page);
            }
            let faults = check(player, &format!("{folder}-{page}"));
            cut.extend(
                faults.into_iter().chain(cut_short(player)).map(|text| format!("{folder}-{page}: {text}")),
            );
        });
    }
    assert!(cut.is_empty(), "{cut:#?}");
}

fn english() -> impl Iterator<Item = Language> {
    [Language::ENGLISH].into_iter()
}

fn every_language() -> impl Iterator<Item = Language> {
    Language::all().map(|(language, _)| language)
}

#[test]
fn every_page_fits_a_small_panel_that_stands_upright() {
    tour((272, 480, 1.0), english());
}

macro_rules! tours {
    ($($(#[$slow:meta])? $test:ident: $size:expr, $languages:expr;)+) => {
        $(#[test]
        $(#[$slow])?
        fn $test() {
            tour(SIZES[$size], $languages);
        })+
    };
}

tours! {
    every_page_fits_320x240: 0, english().chain(Language::closest_to("zh"));
    every_page_fits_320x420: 1, english().chain(Language::closest_to("de"));
    every_page_fits_480x272_in_every_language: 2, every_language();
    every_page_fits_800x480: 3, english();
    every_page_fits_480x800: 4, english();
    every_page_fits_1280x800: 5, english();
    every_page_fits_1920x1080_at_2x: 6, english();
    #[ignore = "slow; tests/checks/languages runs it"]
    every_page_fits_320x420_in_every_language: 1, every_language();
    #[ignore = "slow; tests/checks/languages runs it"]
    every_page_fits_800x480_in_every_language: 3, every_language();
    #[ignore = "slow; tests/checks/languages runs it"]
    every_page_fits_1280x800_in_every_language: 5, every_language();
}
