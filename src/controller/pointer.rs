//! Turns what the mouse, a finger or a key does to a card into a move. A `card` of `None` is off the board.

use super::Controller;
use crate::mines::{Button, Mouse, Move};

#[derive(Default)]
pub struct Pointer {
    mouse: Mouse,
    /// The move that letting go would make.
    pending: Option<Move>,
    /// Taps and left clicks place flags.
    is_in_flag_mode: bool,
}

impl Controller {
    pub fn card_at(&self, row: i32, col: i32) -> Option<usize> {
        self.connector.game().grid().index(row, col)
    }

    pub fn set_flag_mode(&mut self, on: bool) {
        self.pointer.is_in_flag_mode = on;
    }

    pub fn press_mouse(&mut self, button: Button, card: Option<usize>) {
        let play = self.pointer.mouse.press(button, card);
        self.click(play, card);
    }

    pub fn release_mouse(&mut self, button: Button, card: Option<usize>) {
        let play = self.pointer.mouse.release(button, card);
        self.click(play, card);
    }

    pub fn move_mouse(&mut self, card: Option<usize>) {
        self.pointer.pending = self.pointer.mouse.pending(card).map(|play| self.as_clicked(play));
    }

    pub fn put_finger_on(&mut self, card: Option<usize>) {
        self.pointer.pending = card.map(|card| self.as_tapped(card));
    }

    /// Ends any press without a move.
    pub fn let_go_of_pointer(&mut self) {
        (self.pointer.mouse, self.pointer.pending) = (Mouse::default(), None);
    }

    pub fn tap(&mut self, card: Option<usize>) {
        if let Some(card) = card {
            self.flag_around_or_play(self.as_tapped(card));
        }
    }

    pub fn mark(&mut self, card: Option<usize>) {
        if let Some(card) = card {
            self.play(Move::Mark(card));
        }
    }

    /// The cards that look pressed, by the player or by whoever played the replay.
    pub fn pressed_cards(&self) -> Vec<usize> {
        let pending = self.watching().map_or(self.pointer.pending, |watching| watching.pending());
        let Some(play) = pending else { return Vec::new() };
        let (game, reach) = (self.shown_connector().game(), usize::from(matches!(play, Move::Chord(_))));
        game.grid().within(play.index(), reach).filter(|&card| game.cards()[card].can_turn()).collect()
    }

    fn click(&mut self, play: Option<Move>, card: Option<usize>) {
        if let Some(play) = play {
            self.flag_around_or_play(self.as_clicked(play));
        }
        self.move_mouse(card);
    }

    fn flag_around_or_play(&mut self, play: Move) {
        let may_flag = self.settings.click_flags && matches!(play, Move::Turn(_) | Move::Chord(_));
        if !(may_flag && self.watching().is_none() && self.connector.flag_bombs_beside(play.index())) {
            self.play(play);
        }
    }

    fn as_clicked(&self, play: Move) -> Move {
        let chords = self.settings.left_click_chord || self.guidance().is_some();
        self.in_flag_mode(if chords { play.or_chord(self.connector.game()) } else { play })
    }

    fn as_tapped(&self, card: usize) -> Move {
        self.in_flag_mode(Move::Turn(card).or_chord(self.connector.game()))
    }

    fn in_flag_mode(&self, play: Move) -> Move {
        match play {
            Move::Turn(card) if self.pointer.is_in_flag_mode => Move::Mark(card),
            other => other,
        }
    }
}
