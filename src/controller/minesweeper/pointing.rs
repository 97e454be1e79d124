//! Routes the mouse and fingers to whatever is on the table.

use formats::replay::{Action, SQUARE};
use mines::Move;

use super::{Aim, Games, Guide, Intent, Minesweeper, View, Watching};
use crate::store::Preferences;

/// Where the mouse, a finger or the keyboard's cursor is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pointing {
    pub row: i32,
    pub col: i32,
    /// The mouse's x and y, in cards from the board's corner. Only replays need more than the card.
    pub place: [f32; 2],
    pub flag_mode: bool,
}

impl Minesweeper {
    /// The cards that look pressed, by the player or by whoever played the replay.
    pub fn pressed_cards(&self) -> Vec<usize> {
        let pending = self
            .view
            .watching()
            .filter(|_| !self.view.takes_clicks())
            .map_or(self.pointer.pending(), Watching::pending);
        let Some(play) = pending.filter(|_| self.view.study().is_none()) else { return Vec::new() };
        let (game, reach) = (self.shown_connector().game(), usize::from(matches!(play, Move::Chord(_))));
        game.grid().within(play.index(), reach).filter(|&card| game.cards()[card].can_turn()).collect()
    }

    /// Returns the move that the mouse asks for, and notes the mouse's path for the replay.
    pub fn use_mouse(&mut self, action: Action, at: Pointing, preferences: &Preferences) -> Option<Intent> {
        let intent =
            self.pointer.use_mouse(action, aim(&self.games, &self.view, &self.guide, at, preferences));
        let place = at.place.map(|cards| (cards * f32::from(SQUARE)).floor() as i16);
        if let Some(play) = self.playable() {
            play.log_mouse(action, place, intent.is_some());
        }
        intent
    }

    pub fn put_finger_on(&mut self, at: Pointing, preferences: &Preferences) {
        self.pointer.put_finger_on(aim(&self.games, &self.view, &self.guide, at, preferences));
    }

    /// Returns the move that a tap asks for.
    pub fn tap(&self, at: Pointing, preferences: &Preferences) -> Option<Intent> {
        aim(&self.games, &self.view, &self.guide, at, preferences).tap()
    }
}

fn aim<'a>(
    games: &'a Games,
    view: &'a View,
    guide: &Guide,
    at: Pointing,
    preferences: &Preferences,
) -> Aim<'a> {
    let game = view.connector().unwrap_or(games.play.connector()).game();
    Aim {
        game,
        card: game.grid().index(at.row, at.col),
        // A puzzle and a review have no flag button with which to turn the mode off.
        flag_mode: at.flag_mode && (view.shows_own_game() || view.study().is_some()),
        // The guided game teaches the chord.
        click_chords: preferences.left_click_chord || guide.guidance().is_some(),
        click_flags: preferences.click_flags && view.shows_own_game(),
    }
}
