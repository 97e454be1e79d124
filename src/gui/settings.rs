//! The saved settings, to and from the markup.

use slint::ComponentHandle;

use super::{App, markup};
use crate::mines::Grid;
use crate::store::{Language, LevelChoice, Settings};

impl App {
    pub(super) fn settings(&self) -> markup::Settings<'_> {
        self.window.global()
    }

    pub(super) fn screen(&self) -> markup::Screen<'_> {
        self.window.global()
    }

    pub(super) fn bind_settings(&self) {
        self.select_language();
        self.settings().on_edited(self.action(|app| {
            app.select_language();
            app.load_showing_game();
            app.save_soon();
        }));
    }

    /// The markup counts these from -1, which follows the system.
    pub fn theme_names(&self) -> Vec<String> {
        let themes =
            (0..self.window.get_theme_count()).map(|place| self.window.invoke_theme_id(place).into());
        [Settings::default().theme].into_iter().chain(themes).collect()
    }

    pub(super) fn apply_settings(&self, settings: &Settings) {
        let global = self.settings();
        self.screen().set_game(settings.game.into());
        global.set_fit_screen(settings.level == LevelChoice::FitScreen);
        global.set_animation(settings.animation.into());
        global.set_theme(
            self.theme_names().iter().position(|name| *name == settings.theme).unwrap_or(0) as i32 - 1,
        );
        global.set_language(settings.language.into());
        global.set_left_click_chords(settings.left_click_chord);
        global.set_long_press_ms(settings.long_press_ms);
        self.window_choice.set(settings.window);
        self.select_language();
        self.with_connector(|connector| {
            if let LevelChoice::Board { grid, bombs } = settings.level {
                connector.set_plat_rows(grid.rows() as i32);
                connector.set_plat_cols(grid.cols() as i32);
                connector.set_bomb_count(bombs as i32);
            }
            connector.set_deal(settings.deal);
            connector.set_question_marks(settings.question_marks);
            settings.deal_effect.into_iter().for_each(|effect| connector.set_anim_type(effect));
        });
    }

    pub(super) fn current_settings(&self) -> Settings {
        let (global, mut connector) = (self.settings(), self.connector.borrow_mut());
        self.receive_properties(&mut connector);
        let next = Grid::new(connector.plat_rows(), connector.plat_cols())
            .ok()
            .zip(usize::try_from(connector.bomb_count()).ok());
        let next = next
            .filter(|&(grid, bombs)| bombs < grid.cards())
            .map(|(grid, bombs)| LevelChoice::Board { grid, bombs });
        Settings {
            game: self.screen().get_game().into(),
            level: if global.get_fit_screen() {
                LevelChoice::FitScreen
            } else {
                next.unwrap_or(connector.game().setup().into())
            },
            deal: connector.deal(),
            deal_effect: connector.anim_pinned().then(|| connector.anim_type()),
            animation: global.get_animation().into(),
            theme: self
                .theme_names()
                .into_iter()
                .nth(global.get_theme().saturating_add(1) as usize)
                .unwrap_or_default(),
            language: global.get_language().into(),
            question_marks: connector.question_marks(),
            left_click_chord: global.get_left_click_chords(),
            long_press_ms: global.get_long_press_ms(),
            window: self.window_choice.get(),
        }
    }

    fn select_language(&self) {
        let chinese = match self.settings().get_language().into() {
            Language::System => sys_locale::get_locale().is_some_and(|locale| locale.starts_with("zh")),
            chosen => chosen == Language::Chinese,
        };
        // Only a build with no bundled translations fails here, and it stays in English.
        _ = slint::select_bundled_translation(if chinese { "zh_CN" } else { "en" });
    }
}
