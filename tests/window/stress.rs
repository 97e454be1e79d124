//! Random input through the real markup. `FLIPMINE_STRESS_EVENTS` makes the run longer.

use flipmine::controller::Launch;
use flipmine::store::Language;
use flipmine::window::markup::{
    Advisor, CardData, DealKind, GameKind, GameState, Page, Pictures, Screen, Sharing,
};
use flipmine::{Card, Mark, OperateConnector};
use i_slint_core::input::TouchPhase;
use i_slint_core::items::AccessibleRole;
use rand::rngs::Xoshiro256PlusPlus as Generator;
use rand::{RngExt, SeedableRng};
use slint::platform::{Key, PointerEventButton};
use slint::{ComponentHandle, Image, LogicalPosition, Model, SharedString};
use support::display::Display;

use crate::Player;
use crate::flip_book::{card_size, layers_of};

const EVENTS_A_CHECK: usize = 100;
const LAST_MARKUP_THEME: i32 = 3;
const BUTTONS: [PointerEventButton; 5] = [
    PointerEventButton::Left,
    PointerEventButton::Left,
    PointerEventButton::Left,
    PointerEventButton::Right,
    PointerEventButton::Middle,
];
const KEYS: [Key; 12] = [
    Key::LeftArrow,
    Key::RightArrow,
    Key::UpArrow,
    Key::DownArrow,
    Key::Space,
    Key::Return,
    Key::Escape,
    Key::Tab,
    Key::Home,
    Key::End,
    Key::PageDown,
    Key::Backspace,
];

fn pick<T: Clone>(generator: &mut Generator, choices: &[T]) -> T {
    choices[generator.random_range(0..choices.len())].clone()
}

fn change_a_setting(player: &Player, generator: &mut Generator) {
    let (settings, connector) = (player.settings(), player.connector());
    match generator.random_range(0..8) {
        0 => settings.invoke_choose_theme(generator.random_range(-1..4)),
        1 => player.prefer("animation", pick(generator, &["normal", "fast", "off"])),
        2 => player.prefer("language", pick(generator, &Language::all().collect::<Vec<_>>()).0.folder()),
        3 => player.prefer("left-click-chord", generator.random::<bool>()),
        4 => player.prefer("long-press-ms", generator.random_range(150..1000)),
        5 => {
            player.prefer("flat-flips", generator.random::<bool>());
            player.prefer("flip", pick(generator, &["", "page", "tumble"]));
            player.prefer("wave", pick(generator, &["", "rings", "columns"]));
        }
        6 => connector.set_question_marks(generator.random()),
        _ => connector.set_deal(pick(generator, &[DealKind::NoGuess, DealKind::Opening, DealKind::Classic])),
    }
}

fn random_event(player: &mut Player, generator: &mut Generator) {
    let size = player.display.window.size();
    let [x, y] = [size.width, size.height].map(|side| generator.random_range(-10.0..side as f32 + 10.0));
    let (position, button) = (LogicalPosition::new(x, y), pick(generator, &BUTTONS));
    let letter = SharedString::from(pick(generator, b"fchhhhouupnrblmwasdg+-0159?") as char);
    match generator.random_range(0..100) {
        0..25 => player.click_at(position, button),
        25..29 => player.press(position, button),
        29..35 => player.release(position, button),
        35..38 => player.scroll(x - 200.0, y - 200.0),
        38..46 => {
            let phase = pick(
                generator,
                &[TouchPhase::Started, TouchPhase::Moved, TouchPhase::Ended, TouchPhase::Cancelled],
            );
            player.touch(generator.random_range(0..2), phase, position);
        }
        46..60 => player.key(pick(generator, &KEYS)),
        60..76 => player.key(letter),
        76 => {
            player.holding(Key::Control, |player| player.key(pick(generator, &["c", "v", "z"])));
        }
        77..85 => {
            let mut controls = player.elements();
            controls
                .retain(|element| element.role != AccessibleRole::Text && !element.label.starts_with("Row"));
            if !controls.is_empty() {
                player.click_at(pick(generator, &controls).centre(), PointerEventButton::Left);
            }
        }
        85 => player.display.resize(generator.random_range(320..900), generator.random_range(240..700)),
        86 | 87 => change_a_setting(player, generator),
        88 | 89 if !player.viewer().get_watching() => {
            let games =
                [GameKind::Mines, GameKind::Mines, GameKind::Mines, GameKind::Twenty48, GameKind::Snake];
            player.app.window().global::<Screen>().invoke_choose_game(pick(generator, &games));
        }
        _ => _ = player.display.step(pick(generator, &[5, 16, 120, 700])),
    }
}

/// The pictures in `ui/art` that only this card may show. A blank has none, and a plain back has its theme's.
fn pictures_for(card: Card) -> Vec<String> {
    match (card.value, card.mark) {
        _ if card.fatal => vec!["blast".into()],
        (None | Some(-1), Mark::Flag) => vec!["flag".into(), "flag-won".into()],
        (Some(_), Mark::Flag) => vec!["wrong-flag".into()],
        (Some(-1), _) => vec!["bomb".into()],
        (Some(0), _) => vec![],
        (Some(value), _) => vec![format!("digits/{value}"), format!("suits/{value}")],
        (None, _) => ["motif", "lattice", "start", "question"].map(String::from).into(),
    }
}

fn is_drawn_as(player: &Player, (label, shown): (&str, &CardData), size: f32, card: Card) -> bool {
    let drawn: Vec<_> =
        layers_of(player, shown, size).iter().filter_map(|layer| layer.picture.to_rgba8()).collect();
    let shows = |place: usize, name: &str| {
        let file = Image::load_from_path(format!("ui/art/{name}.svg").as_ref()).unwrap();
        let pixels =
            player.app.window().global::<Pictures>().invoke_square(file, drawn[place].width() as f32);
        pixels.to_rgba8().unwrap().as_bytes() == drawn[place].as_bytes()
    };
    let risk = label.strip_suffix("% risk").and_then(|words| words.rsplit(' ').next());
    if let Some(risk) = risk.filter(|_| card.mark != Mark::Flag) {
        if shown.has_common_risk {
            return drawn.is_empty()
                && risk == player.app.window().global::<Advisor>().get_common_risk().to_string();
        }
        let mut glyphs = if risk == "100" { vec![risk] } else { risk.matches(char::is_numeric).collect() };
        glyphs.push("percent");
        return drawn.len() == glyphs.len()
            && glyphs.iter().enumerate().all(|(place, glyph)| shows(place, &format!("digits/{glyph}")));
    }
    if drawn.is_empty() {
        return card.mark != Mark::Flag && card.value.unwrap_or(0) == 0;
    }
    pictures_for(card).iter().any(|name| shows(0, name))
}

/// Returns how many cards were compared.
fn compare_cards(player: &mut Player) -> usize {
    player.prefer("language", Language::ENGLISH.folder());
    // A theme's folder has pictures of its own, which `pictures_for` does not know.
    player.settings().invoke_choose_theme(player.settings().get_theme().min(LAST_MARKUP_THEME));
    player.app.window().global::<Screen>().invoke_open(Page::Game);
    player.settle();
    player.settle();
    if player.viewer().get_watching() {
        return 0;
    }
    // A pasted position takes the place of the player's own game.
    let shown = player.app.controller().mines.shown_game().clone();
    let (cards, cols) = (shown.cards(), shown.grid().cols());
    let names = player.card_names();
    if names.is_empty() {
        return 0;
    }
    let size = card_size(player);
    for (label, drawn) in names.iter().zip(player.table().get_cards().iter()) {
        let numbers: Vec<usize> = label.split([' ', ',', ':']).filter_map(|word| word.parse().ok()).collect();
        let card = cards[(numbers[0] - 1) * cols + numbers[1] - 1];
        let named_down = ["face down", "question mark"].iter().any(|state| label.contains(state));
        assert!(is_drawn_as(player, (label, &drawn), size, card), "{label} is not drawn as {card:?}");
        assert_eq!(named_down, card.value.is_none() && card.mark != Mark::Flag, "{label} is {card:?}");
    }
    names.len()
}

/// The first frame after a pause shows the cards as they were before it. Returns whether there was a game to pause.
fn compare_across_a_pause(player: &mut Player) -> bool {
    let can_pause = player.connector().get_state() == GameState::Playing && !player.connector().get_paused();
    let in_view = player.app.window().global::<Screen>().get_game() == GameKind::Mines;
    let pauses = can_pause && in_view && !player.viewer().get_watching();
    if pauses {
        // Notices and tips come and go by themselves.
        player.send(slint::platform::WindowEvent::PointerExited);
        (0..2).for_each(|_| player.wait(5100));
        let mut pause_and_resume = |settles| {
            player.connector().invoke_set_paused(true);
            player.wait(0);
            player.connector().invoke_set_paused(false);
            player.finish_work();
            if settles {
                player.settle();
            }
            player.board_pixels()
        };
        assert!(pause_and_resume(true) == pause_and_resume(false), "the cards changed over a pause");
    }
    pauses
}

#[test]
fn random_input_causes_no_panic_and_the_cards_settle_to_the_rules() {
    let events = std::env::var("FLIPMINE_STRESS_EVENTS").map_or(3000, |events| events.parse().unwrap());
    let (folder, mut generator) = (tempfile::tempdir().unwrap(), Generator::seed_from_u64(events as u64));
    let mut player = Player::opening(Display::new(), OperateConnector::new(1), 640, 480);
    player.app.launch(Launch::in_folder(folder.path())).unwrap();
    // The system's file dialogs would wait for a person.
    player.app.window().global::<Sharing>().on_open(|_| ());
    player.app.window().global::<Sharing>().on_save(|_| ());
    let (mut compared, mut has_paused) = (0, false);
    for _ in 0..events / EVENTS_A_CHECK {
        for _ in 0..EVENTS_A_CHECK {
            random_event(&mut player, &mut generator);
            player.finish_work();
            // A full repaint heals what is stale, so it is seldom, and faults have time to build up.
            if generator.random_ratio(1, 25) {
                for milliseconds in [1, 16, 16] {
                    player.display.step(milliseconds);
                    player.display.assert_fresh("just after an event");
                }
            }
        }
        compared += compare_cards(&mut player);
        player.display.assert_fresh("at rest");
        has_paused |= compare_across_a_pause(&mut player);
    }
    println!("{compared} cards were compared");
    assert!(compared > events / 10, "only {compared} cards were compared");
    assert!(has_paused, "no game was ever there to pause");
}
