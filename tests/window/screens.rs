//! Every screen at each supported size, in each language.

use std::ops::ControlFlow;

use flipmine::internal::Language;
use i_slint_core::item_tree::ItemRc;
use i_slint_core::items::{AccessibleRole, ComplexText, Orientation, TextWrap};
use i_slint_core::window::WindowInner;
use slint::ComponentHandle;

use crate::Player;
use crate::player::Element;
use crate::tour::{SIZES, walk};

/// The picture is right, controls are big enough for a finger, and nothing runs off the side.
fn check(player: &mut Player, page: &str) {
    player.display.assert_fresh(page);
    let window = &player.display.window;
    let width = window.size().to_logical(window.scale_factor()).width;
    let is_card =
        |element: &Element| element.label.starts_with(['R', '第']) && element.label.contains([':', '：']);
    for element in player.elements().into_iter().filter(|element| !is_card(element)) {
        let is_control = matches!(
            element.role,
            AccessibleRole::Button | AccessibleRole::RadioButton | AccessibleRole::Switch
        );
        assert!(
            !is_control || element.size.width.min(element.size.height) >= 44.0,
            "{page}: {element:?} is too small"
        );
        assert!(
            element.position.x >= 0.0 && element.position.x + element.size.width <= width + 0.5,
            "{page}: {element:?} is clipped"
        );
    }
    assert_eq!(cut_short(player), [""; 0], "{page}");
    if page == "fit" {
        check_fit(player);
    }
}

/// The one-line texts that are wider than their room.
fn cut_short(player: &Player) -> Vec<String> {
    let (window, mut cut) = (WindowInner::from_pub(player.app.window().window()), Vec::new());
    ItemRc::new_root(window.component()).visit_descendants::<()>(|item| {
        if let Some(text) =
            item.downcast::<ComplexText>().filter(|text| text.as_pin_ref().wrap() == TextWrap::NoWrap)
        {
            let wanted = item.borrow().as_ref().layout_info(
                Orientation::Horizontal,
                -1.0,
                &window.window_adapter(),
                item,
            );
            cut.extend(
                (item.is_visible() && wanted.preferred > item.geometry().width() + 1.0)
                    .then(|| text.as_pin_ref().text().into()),
            );
        }
        ControlFlow::Continue(())
    });
    cut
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

macro_rules! tours {
    ($($test:ident: $size:expr, $language:ident;)+) => {
        $(#[test]
        fn $test() {
            walk(SIZES[$size], "midnight", Language::$language, |player, page| {
                player.shot(&format!("{}-{page}", stringify!($language)));
                check(player, page);
            });
        })+
    };
}

tours! {
    every_page_fits_320x240: 0, English;
    every_page_fits_480x272: 1, English;
    every_page_fits_800x480: 2, English;
    every_page_fits_480x800: 3, English;
    every_page_fits_1280x800: 4, English;
    every_page_fits_1920x1080_at_2x: 5, English;
    every_page_fits_320x240_in_chinese: 0, Chinese;
    every_page_fits_800x480_in_chinese: 2, Chinese;
}
