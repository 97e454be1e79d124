//! Walks through every page at each supported size, in each language.

use std::collections::HashMap;

use flipmine::internal::{Language, Launch, Level, Place};
use flipmine::{Deal, OperateConnector};
use i_slint_core::items::AccessibleRole;
use slint::platform::{Key, WindowEvent};

use crate::Player;
use crate::display::Display;
use crate::player::Element;
use crate::storage::version_1_folder;

struct Tour {
    player: Player,
    name: &'static str,
    translations: HashMap<&'static str, &'static str>,
}

impl Tour {
    fn word(&self, english: &'static str) -> &'static str {
        self.translations.get(english).unwrap_or(&english)
    }

    fn choose(&mut self, labels: &[&'static str]) {
        let labels: Vec<&str> = labels.iter().map(|label| self.word(label)).collect();
        self.player.choose(&labels);
    }

    /// The picture is right, controls are big enough for a finger, and nothing runs off the side.
    fn check(&mut self, page: &str) {
        self.player.settle();
        self.player.shot(&format!("{}-{page}", self.name));
        let repainted_in_parts = self.player.display.pixels.clone();
        self.player.display.repaint();
        let wrong = repainted_in_parts
            .iter()
            .zip(&self.player.display.pixels)
            .filter(|(part, whole)| part.b.abs_diff(whole.b) > 24);
        assert_eq!(wrong.count(), 0, "{page}: something is left over or shows through");
        let window = &self.player.display.window;
        let width = window.size().to_logical(window.scale_factor()).width;
        let is_card =
            |element: &Element| element.label.starts_with(['R', '第']) && element.label.contains([':', '：']);
        for element in self.player.elements().into_iter().filter(|element| !is_card(element)) {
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
    }

    fn turn(&mut self, cards: impl Iterator<Item = usize>) {
        cards.for_each(|card| _ = self.player.connector().invoke_is_bomb(card as i32));
    }

    fn values(&self) -> Vec<i8> {
        self.player.app.with_connector(|game| game.map_bomb().unwrap().to_vec())
    }

    fn pages(&mut self) {
        self.check("notice");
        self.choose(&["Dismiss", "Menu"]);
        self.check("menu");
        self.choose(&["Level"]);
        self.check("level");
        self.choose(&["Custom"]);
        self.check("custom");
        self.player.keys(&[Key::Escape, Key::Escape]);
        for page in ["Settings", "Help", "Statistics"] {
            self.choose(&["Menu", page]);
            if page == "Statistics" && self.player.connector().get_setup().bombs == 99 {
                self.player.keys(&[Key::LeftArrow, Key::LeftArrow]);
            }
            self.check(&page.to_lowercase());
            self.player.keys(&[Key::PageDown; 9]);
            self.check(&format!("{}-end", page.to_lowercase()));
            self.player.key(Key::Escape);
        }
        self.player.connector().invoke_no_fair_board();
        self.check("no-fair-board");
        self.player.key(Key::Escape);
    }

    fn loss(&mut self, centre: usize) {
        self.turn([centre].into_iter());
        let values = self.values();
        let bombs: Vec<usize> = (0..values.len()).filter(|&index| values[index] < 0).collect();
        self.player.connector().invoke_cycle_mark(bombs[1] as i32);
        self.check("game");
        self.choose(&["Hint"]);
        self.check("hint");
        self.choose(&["Dismiss", "Menu", "Show odds"]);
        self.check("odds");
        self.choose(&["Menu", "Hide odds", "Menu", "Pause"]);
        self.check("paused");
        self.player.key("p");
        self.turn([bombs[bombs.len() / 2]].into_iter());
        self.check("lost");
        self.choose(&["Show me why"]);
        self.check("why");
        self.choose(&["Dismiss", "Fold away"]);
        self.check("folded");
        self.choose(&["Show the result", "New game"]);
    }

    fn win(&mut self, centre: usize) {
        self.turn([centre].into_iter());
        self.player.display.step(12_340);
        let values = self.values();
        self.turn((0..values.len()).filter(|&card| values[card] >= 0));
        self.check("won");
        assert!(self.player.sees(self.word("A new best time!")));
        self.choose(&["New game"]);
    }

    fn fit_screen(&mut self) {
        self.choose(&["Menu", "Level", "Fit screen", "Flag mode"]);
        self.player.key(Key::RightArrow);
        self.check("fit");
        let (setup, pitch) = (self.player.connector().get_setup(), self.player.pitch());
        let board = self
            .player
            .elements()
            .into_iter()
            .find(|element| element.role == AccessibleRole::Table)
            .unwrap()
            .size;
        assert!(
            pitch >= 44.0
                && board.width < pitch * (setup.cols + 1) as f32
                && board.height < pitch * (setup.rows + 1) as f32
        );
    }
}

fn tour(width: u32, height: u32, scale_factor: f32, name: &'static str) {
    let folder = version_1_folder();
    std::fs::write(folder.path().join("settings.toml"), "animation = 'off'\nnonsense").unwrap();
    let setup = if width >= 800 { Level::Expert } else { Level::Beginner }.setup(Deal::default());
    let player = Player::opening(Display::new(), OperateConnector::new(4), width, height);
    let mut tour = Tour { player, name, translations: HashMap::new() };
    let mut launch =
        Launch { board: Some(setup), ..Launch::from_settings_in(Place::all_in(folder.path().into())) };
    launch.language = Some(if name == "zh" { Language::Chinese } else { Language::English });
    launch.theme = (name == "daylight").then(|| name.into());
    if name == "zh" {
        tour.translations = crate::support::chinese().into_iter().collect();
    }
    tour.player.app.launch(launch).unwrap();
    tour.player.send(WindowEvent::ScaleFactorChanged { scale_factor });
    tour.player.display.resize(width, height);
    tour.pages();
    tour.loss(setup.grid().centre());
    tour.win(setup.grid().centre());
    tour.fit_screen();
}

macro_rules! tours {
    ($($test:ident: $tour:expr,)+) => {
        $(#[test]
        fn $test() {
            let (width, height, scale_factor, name) = $tour;
            tour(width, height, scale_factor, name);
        })+
    };
}

tours! {
    every_page_fits_320x240: (320, 240, 1.0, "en"),
    every_page_fits_480x272: (480, 272, 1.0, "en"),
    every_page_fits_800x480: (800, 480, 1.0, "en"),
    every_page_fits_480x800: (480, 800, 1.0, "en"),
    every_page_fits_1280x800: (1280, 800, 1.0, "en"),
    every_page_fits_1920x1080_at_2x: (1920, 1080, 2.0, "en"),
    every_page_fits_320x240_in_chinese: (320, 240, 1.0, "zh"),
    every_page_fits_800x480_in_chinese: (800, 480, 1.0, "zh"),
    every_page_fits_800x480_in_daylight: (800, 480, 1.0, "daylight"),
}
