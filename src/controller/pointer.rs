//! Turns what the mouse, a finger or a key does to a card into a move. A `card` of `None` is off the board.

use formats::replay::{Action, Input, SQUARE, Step};
use mines::{Button, Mouse, Move, Status};

use super::{Controller, Job};

#[derive(Default)]
pub struct Pointer {
    mouse: Mouse,
    /// Its x and y, in the units of a replay.
    place: [i16; 2],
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

    /// Where the mouse is, in cards from the board's corner. Only replays care for more than the card.
    pub fn set_mouse_place(&mut self, x: f32, y: f32) {
        self.pointer.place = [x, y].map(|cards| (cards * f32::from(SQUARE)).floor() as i16);
    }

    pub fn press_mouse(&mut self, button: Button, card: Option<usize>) {
        self.use_mouse(Action::Press(button), card);
    }

    pub fn release_mouse(&mut self, button: Button, card: Option<usize>) {
        self.use_mouse(Action::Release(button), card);
    }

    pub fn move_mouse(&mut self, card: Option<usize>) {
        self.use_mouse(Action::Move, card);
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
        let Some(play) = pending.filter(|_| !self.shows_position()) else { return Vec::new() };
        let (game, reach) = (self.shown_connector().game(), usize::from(matches!(play, Move::Chord(_))));
        game.grid().within(play.index(), reach).filter(|&card| game.cards()[card].can_turn()).collect()
    }

    fn use_mouse(&mut self, action: Action, card: Option<usize>) {
        let is_in_play = self.connector.status() == Status::Playing && !self.connector.paused();
        let is_recorded = is_in_play && self.shows_own_game() && !self.is_doing(Job::Deal);
        let moves_before = self.connector.game().moves().len();
        if let Some(play) = action.on(&mut self.pointer.mouse, card) {
            self.flag_around_or_play(self.as_clicked(play));
        }
        self.pointer.pending = self.pointer.mouse.pending(card).map(|play| self.as_clicked(play));
        if is_recorded {
            // A first click that waits for its board makes its move when that arrives.
            let moves_after = self.connector.game().moves().len() + usize::from(self.is_doing(Job::Deal));
            let milliseconds = self.connector.elapsed_milliseconds();
            let [x, y] = self.pointer.place;
            self.mouse_log
                .add(Step { input: Input { milliseconds, action, x, y }, made: moves_before..moves_after });
        }
    }

    fn flag_around_or_play(&mut self, play: Move) {
        let may_flag = self.settings.click_flags && matches!(play, Move::Turn(_) | Move::Chord(_));
        if !(may_flag && self.shows_own_game() && self.connector.flag_bombs_beside(play.index())) {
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
