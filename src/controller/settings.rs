//! The settings. Some are also properties of the connector, which markup may set directly.

use super::Controller;
use crate::store::{LevelChoice, Settings};

impl Controller {
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// For any setting but the level, the deal, its effect and question marks, which are set on the connector.
    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.settings
    }

    pub(super) fn copy_settings_to_properties(&mut self) {
        let (connector, settings) = (&mut self.connector, &self.settings);
        if let LevelChoice::Board(board) = settings.level {
            connector.set_plat_rows(board.rows as i32);
            connector.set_plat_cols(board.cols as i32);
            connector.set_bomb_count(board.bombs as i32);
        }
        connector.set_deal(settings.deal);
        connector.set_question_marks(settings.question_marks);
        connector.set_anim_pinned(false);
        if let Some(effect) = settings.deal_effect {
            connector.set_anim_type(effect);
        }
    }

    pub(super) fn copy_properties_to_settings(&mut self) {
        if self.settings.level != LevelChoice::FitScreen {
            self.settings.level = self.next_board().into();
        }
        self.settings.deal = self.connector.deal();
        self.settings.question_marks = self.connector.question_marks();
        self.settings.deal_effect = self.connector.anim_pinned().then(|| self.connector.anim_type());
    }
}
