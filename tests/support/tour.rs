//! Walks the real game through every screen. The tests check each stop, and `cargo pictures` draws it.

use std::collections::BTreeMap;

use flipmine::controller::Launch;
use flipmine::learning::puzzles::PuzzleProgress;
use flipmine::store::Language;
use flipmine::{Deal, OperateConnector};
use mines::Level;
use slint::platform::{Key, WindowEvent};

use super::display::Display;
use super::player::Player;
use super::storage::version_1_folder;

/// In pixels, with the scale.
pub type Size = (u32, u32, f32);

/// The sizes that have to look designed.
pub const SIZES: [Size; 7] = [
    (320, 240, 1.0),
    (320, 420, 1.0),
    (480, 272, 1.0),
    (800, 480, 1.0),
    (480, 800, 1.0),
    (1280, 800, 1.0),
    (1920, 1080, 2.0),
];

/// The themes that the markup has. Slint allows a thread one display, so this and `walk` each use their own.
pub fn themes() -> Vec<String> {
    let names = || Player::opening(Display::new(), OperateConnector::new(1), 320, 240).app.theme_names();
    std::thread::spawn(names).join().unwrap().split_off(1)
}

/// Calls `visit` with the name of each stop, once it is at rest.
pub fn walk(size: Size, theme: &str, language: Language, mut visit: impl FnMut(&mut Player, &str) + Send) {
    std::thread::scope(|scope| _ = scope.spawn(|| walk_here(size, theme, language, &mut visit)));
}

fn walk_here((width, height, scale_factor): Size, theme: &str, language: Language, visit: Visit) {
    let folder = version_1_folder();
    std::fs::write(folder.path().join("settings.toml"), "animation = 'off'\nnonsense").unwrap();
    let setup = if width < 800 {
        Level::Beginner
    } else if language == Language::ENGLISH {
        Level::Expert
    } else {
        Level::Intermediate
    }
    .setup(Deal::default());
    let player = Player::opening(Display::new(), OperateConnector::new(4), width, height);
    let mut tour = Tour { player, translations: crate::translations(language), visit };
    let launch = Launch::in_folder(folder.path());
    let (board, language, theme) = (Some(setup), Some(language), Some(theme.into()));
    tour.player.app.launch(Launch { board, language, theme, ..launch }).unwrap();
    tour.player.send(WindowEvent::ScaleFactorChanged { scale_factor });
    tour.player.display.resize(width, height);
    tour.pages();
    tour.loss(setup.grid().centre());
    tour.win(setup.grid().centre());
    tour.history();
    tour.puzzles();
    tour.fit_screen();
    tour.twenty48();
    tour.snake();
}

type Visit<'a> = &'a mut dyn FnMut(&mut Player, &str);

struct Tour<'a> {
    player: Player,
    translations: BTreeMap<String, String>,
    visit: Visit<'a>,
}

impl Tour<'_> {
    fn word(&self, english: &'static str) -> &str {
        self.translations.get(english).map_or(english, String::as_str)
    }

    fn choose(&mut self, labels: &[&'static str]) {
        for label in labels {
            let label = self.word(label).to_owned();
            self.player.choose(&[&label]);
        }
    }

    fn stop_at(&mut self, scene: &str) {
        self.player.settle();
        (self.visit)(&mut self.player, scene);
    }

    fn turn(&mut self, cards: impl Iterator<Item = usize>) {
        cards.for_each(|card| _ = self.player.connector().invoke_is_bomb(card as i32));
    }

    fn values(&self) -> Vec<i8> {
        self.player.game(|game| game.map_bomb().unwrap().to_vec())
    }

    fn pages(&mut self) {
        self.stop_at("notice");
        self.choose(&["Dismiss", "Menu"]);
        self.stop_at("menu");
        self.choose(&["About"]);
        self.stop_at("about");
        assert!(self.player.sees(env!("CARGO_PKG_VERSION")));
        for (page, scene) in [("This game", "this-game"), ("More", "more")] {
            self.player.key(Key::Escape);
            self.choose(&["Menu", page]);
            self.stop_at(scene);
        }
        self.player.key(Key::Escape);
        self.choose(&["Menu", "Level"]);
        self.stop_at("level");
        self.choose(&["Custom"]);
        self.stop_at("custom");
        self.player.keys(&[Key::Escape, Key::Escape]);
        let beginner = format!("{} · {}", self.word("Beginner"), self.word("No guess"));
        for page in ["Settings", "Help", "Daily board", "Learn", "Statistics"] {
            self.choose(&["Menu", page]);
            self.stop_at(&page.to_lowercase().replace(' ', "-"));
            if page == "Statistics" {
                self.player.choose(&[&beginner]);
                self.stop_at("level-statistics");
            }
            if page == "Settings" {
                self.player.keys(&[Key::DownArrow, Key::Return]);
                self.stop_at("language");
                self.player.key(Key::Escape);
            }
            if page == "Learn" {
                self.choose(&["1-2"]);
                self.stop_at("example");
                self.choose(&["Next"]);
                self.stop_at("example-step");
                self.choose(&["Skip"]);
                self.stop_at("drill");
                self.choose(&["Show me one"]);
                self.stop_at("drill-help");
            }
            self.player.keys(&[Key::PageDown; 9]);
            self.stop_at(&format!("{}-end", page.to_lowercase().replace(' ', "-")));
            self.player.key(Key::Escape);
            if matches!(page, "Learn" | "Statistics") {
                self.player.key(Key::Escape);
            }
        }
        self.player.connector().invoke_no_fair_board();
        self.stop_at("no-fair-board");
        self.player.key(Key::Escape);
    }

    fn loss(&mut self, centre: usize) {
        self.turn([centre].into_iter());
        let values = self.values();
        let bombs: Vec<usize> = (0..values.len()).filter(|&index| values[index] < 0).collect();
        self.player.connector().invoke_cycle_mark(bombs[1] as i32);
        self.stop_at("game");
        self.choose(&["Menu", "More", "Open and share"]);
        self.stop_at("share");
        self.choose(&["Close", "Hint"]);
        self.stop_at("hint");
        self.choose(&["Dismiss", "Menu", "This game", "Show odds"]);
        self.stop_at("odds");
        self.choose(&["Menu", "This game", "Hide odds", "Menu", "This game", "Pause"]);
        self.stop_at("paused");
        self.player.key("p");
        self.player.display.step(4000);
        self.turn([bombs[bombs.len() / 2]].into_iter());
        self.stop_at("lost");
        self.review();
        self.player.settle();
        self.choose(&["New game"]);
    }

    fn review(&mut self) {
        for (labels, scene) in [
            (&["Review"][..], "review"),
            (&["Why?"], "review-verdict"),
            (&["Try again"], "review-retry"),
            (&["Show me"], "review-better-move"),
            (&["Figures"], "review-figures"),
            (&["Figures", "More"], "review-page"),
            (&["What if"], "what-if"),
            (&["Set up"], "position-page"),
        ] {
            self.choose(labels);
            self.stop_at(scene);
        }
        self.player.keys(&[Key::Escape; 2]);
        self.choose(&["Close the review"]);
    }

    fn history(&mut self) {
        self.choose(&["Menu", "Statistics", "History"]);
        self.stop_at("history");
        self.choose(&["All games"]);
        self.stop_at("history-filter");
        self.choose(&["Lost", "Clear all records"]);
        self.stop_at("history-clear");
        self.player.keys(&[Key::Escape; 3]);
    }

    fn puzzles(&mut self) {
        self.choose(&["Menu", "Learn"]);
        let rating = self.word("Rating {}").replace("{}", &PuzzleProgress::default().rating.to_string());
        self.player.choose(&[&format!("{} · {rating}", self.word("Puzzles"))]);
        self.stop_at("puzzle");
        self.player.answer_puzzle(false);
        self.stop_at("puzzle-wrong");
        self.choose(&["Streak"]);
        self.player.answer_puzzle(true);
        self.stop_at("puzzle-right");
        self.choose(&["Close the puzzles"]);
        self.player.settle();
        self.player.key(Key::Escape);
    }

    fn win(&mut self, centre: usize) {
        self.turn([centre].into_iter());
        self.player.display.step(12_340);
        let values = self.values();
        self.turn((0..values.len()).filter(|&card| values[card] >= 0));
        self.stop_at("won");
        assert!(self.player.sees(self.word("A new best time!")));
        self.choose(&["New game"]);
    }

    fn twenty48(&mut self) {
        self.choose(&["Menu", "More", "2048"]);
        self.stop_at("2048");
        self.player.key(Key::LeftArrow);
        self.stop_at("2048-won");
        self.choose(&["Keep going"]);
        self.player.slide_to_the_end();
        self.stop_at("2048-lost");
        self.choose(&["Menu"]);
        self.stop_at("2048-menu");
    }

    fn snake(&mut self) {
        self.choose(&["Snake"]);
        self.stop_at("snake");
        self.choose(&["Menu", "Options"]);
        self.stop_at("snake-options");
        self.choose(&["Close", "Menu", "Help"]);
        self.stop_at("snake-help");
        self.choose(&["Close", "Play"]);
        self.player.wait(1500);
        self.stop_at("snake-lost");
    }

    fn fit_screen(&mut self) {
        self.choose(&["Menu", "Level", "Fit screen", "Flag mode"]);
        self.player.key(Key::RightArrow);
        self.stop_at("fit");
    }
}
