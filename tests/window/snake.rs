use std::collections::BTreeSet;

use flipmine::window::markup::{FieldSize, SnakeState};
use slint::platform::{Key, PointerEventButton};
use slint::{LogicalPosition, Model};
use support::storage::version_1_folder;

use crate::runs::plain_run;
use crate::{Player, on_board};

const ON_THE_FIELD: LogicalPosition = LogicalPosition::new(200.0, 200.0);

fn snake() -> Player {
    let mut player = on_board("*.");
    player.choose(&["Menu", "More", "Snake"]);
    player
}

fn head(player: &Player) -> (i32, i32) {
    (player.snake().get_head().col, player.snake().get_head().row)
}

fn step(player: &mut Player) {
    player.display.step(player.snake().get_step_ms() as u64);
    player.display.step(0);
}

/// The leftmost pixel of the head, which alone has the accent colour on the field.
fn head_x(player: &Player) -> usize {
    let width = player.display.width();
    let is_head = |&(at, pixel): &(usize, &slint::Rgb8Pixel)| {
        at % width < 500 && *pixel == slint::Rgb8Pixel::new(0xff, 0xc1, 0x45)
    };
    player.display.pixels.iter().enumerate().filter(is_head).map(|(at, _)| at % width).min().unwrap()
}

#[test]
fn keys_swipes_and_the_pad_steer_until_it_hits_a_wall() {
    let mut player = snake();
    player.wait(1000);
    assert!(head(&player) == (5, 6) && player.sees("Steer to start."));
    player.keys(&[Key::UpArrow, Key::LeftArrow]);
    let mut heads = Vec::new();
    for turn in 0..5 {
        match turn {
            2 => player.swipe(ON_THE_FIELD, 4.0, -40.0),
            3 => player.choose(&["Right"]),
            4 => player.key("W"),
            _ => {}
        }
        step(&mut player);
        heads.push(head(&player));
    }
    assert_eq!(heads, [(5, 5), (4, 5), (4, 4), (5, 4), (5, 3)]);
    player.wait(3000);
    assert!(player.sees("You crashed") && !player.display.step(500));
    player.choose(&["New game"]);
    assert_eq!((head(&player), player.snake().get_state()), ((5, 6), SnakeState::Ready));
}

#[test]
fn a_full_field_wins() {
    let mut player = snake();
    player.snake().set_wanted_field(FieldSize { cols: 4, rows: 2 });
    player.key("n");
    for _ in 0..60 {
        player.key(match head(&player) {
            (3, 1) => "w",
            (0, 0) => "s",
            (_, 0) => "a",
            _ => "d",
        });
        step(&mut player);
    }
    player.settle();
    assert!(player.sees("You filled it!") && player.sees("Length: 8") && player.sees("Best: 15"));
}

#[test]
fn the_head_glides_on_a_curve_and_a_right_click_picks_and_names_another() {
    let mut player = snake();
    let glide = |player: &mut Player| {
        player.keys(&[Key::F2, Key::RightArrow]);
        step(player);
        let places = [(); 9].map(|()| (player.display.step(20), head_x(player)).1);
        player.key("p");
        places
    };
    let linear = glide(&mut player);
    assert!(linear.windows(2).all(|pair| (2..=4).contains(&(pair[1] - pair[0]))), "{linear:?}");
    let (mut names, mut last) = (BTreeSet::new(), "Movement: Steady".to_owned());
    for _ in 0..80 {
        player.click_at(ON_THE_FIELD, PointerEventButton::Right);
        let name = player
            .elements()
            .into_iter()
            .find(|element| element.label.starts_with("Movement: "))
            .unwrap()
            .label;
        assert_ne!(std::mem::replace(&mut last, name.clone()), name);
        names.insert(name);
    }
    assert!(names.len() == 12 && names.contains("Movement: Bounces to a stop"));
    player.choose(&["Options", "Practice", "Close"]);
    let bouncing = glide(&mut player);
    assert!(!bouncing.is_sorted(), "{bouncing:?}");
}

#[test]
fn in_practice_a_click_adds_a_segment_and_nothing_kills_or_counts() {
    let mut player = snake();
    player.click_at(ON_THE_FIELD, PointerEventButton::Left);
    assert_eq!(player.snake().get_segments().row_count(), 2);
    player.choose(&["Options", "Practice", "1", "Close"]);
    (0..5).for_each(|_| player.click_at(ON_THE_FIELD, PointerEventButton::Left));
    assert_eq!((player.snake().get_segments().row_count(), player.snake().get_step_ms()), (7, 500));
    for key in "wasd".chars().chain(['d'; 30]) {
        player.key(key);
        step(&mut player);
    }
    assert_eq!((player.snake().get_state(), player.snake().get_best()), (SnakeState::Playing, 0));
}

#[test]
fn a_game_comes_back_in_the_next_run_paused_at_most_a_second_behind_and_a_hidden_one_stands_still() {
    let folder = version_1_folder();
    let reached = plain_run(folder.path(), |player| {
        player.choose(&["Menu", "More", "Snake"]);
        assert!(player.sees("Paused.") && player.sees("Best: 141") && head(player) == (10, 6));
        player.key("n");
        player.keys(&[Key::Escape, Key::DownArrow, Key::LeftArrow]);
        (0..10).for_each(|_| step(player));
        head(player)
    });
    plain_run(folder.path(), |player| {
        let resumed = head(player);
        assert!(
            player.sees("Paused.") && resumed.1 == 7 && (0..=5).contains(&(resumed.0 - reached.0)),
            "{resumed:?}"
        );
        player.choose(&["Up", "Menu", "Minesweeper"]);
        (0..2).for_each(|_| player.settle());
        assert!(slint::platform::duration_until_next_timer_update().is_none() && head(player) == resumed);
        player.key("p");
        assert!(!player.connector().get_paused(), "the keys are the Minesweeper's again");
    });
}
