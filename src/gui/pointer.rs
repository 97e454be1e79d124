//! Turns what the mouse, a finger or a key does to a card into a move.

use super::App;
use super::markup::MouseButton;
use crate::mines::{Button, Mouse, Move};

type ButtonRule = fn(&mut Mouse, Button, Option<usize>) -> Option<Move>;

impl App {
    pub(super) fn bind_pointer(&self) {
        let table = self.table();
        let on_button = |rule: ButtonRule| {
            let handle = self.handler(move |app, (button, row, col)| {
                app.mouse_button(rule, button, app.card_at(row, col))
            });
            move |button, row, col| handle((button, row, col))
        };
        let on_card = |act: fn(&Self, Option<usize>)| {
            let handle = self.handler(move |app, (row, col)| act(app, app.card_at(row, col)));
            move |row, col| handle((row, col))
        };
        table.on_mouse_pressed(on_button(Mouse::press));
        table.on_mouse_released(on_button(Mouse::release));
        table.on_mouse_moved(on_card(Self::show_mouse));
        table.on_mouse_left(self.action(|app| {
            app.mouse.take();
            app.show_pressed(None);
        }));
        table.on_finger_down(on_card(|app, card| app.show_pressed(card.map(|card| app.tap_move(card)))));
        table.on_tap(on_card(|app, card| _ = card.map(|card| app.play(app.tap_move(card)))));
        table.on_mark(on_card(|app, card| _ = card.map(|card| app.play(Move::Mark(card)))));
    }

    fn card_at(&self, row: i32, col: i32) -> Option<usize> {
        self.connector.borrow().game().grid().index(row, col).filter(|_| !self.is_watching())
    }

    fn mouse_button(&self, rule: ButtonRule, button: MouseButton, card: Option<usize>) {
        let mut mouse = self.mouse.get();
        let play = rule(&mut mouse, button.into(), card);
        self.mouse.set(mouse);
        if let Some(play) = play {
            self.play(self.mouse_move(play));
        }
        self.show_mouse(card);
    }

    fn or_chord(&self, play: Move) -> Move {
        play.or_chord(self.connector.borrow().game())
    }

    fn in_flag_mode(&self, play: Move) -> Move {
        match play {
            Move::Turn(card) if self.table().get_flag_mode() => Move::Mark(card),
            other => other,
        }
    }

    fn tap_move(&self, card: usize) -> Move {
        self.in_flag_mode(self.or_chord(Move::Turn(card)))
    }

    fn mouse_move(&self, play: Move) -> Move {
        let chords = self.settings().get_left_click_chords();
        self.in_flag_mode(if chords { self.or_chord(play) } else { play })
    }

    fn show_mouse(&self, card: Option<usize>) {
        self.show_pressed(self.mouse.get().pending(card).map(|play| self.mouse_move(play)));
    }

    pub(super) fn show_pressed(&self, pending: Option<Move>) {
        let connector = self.shown_connector().borrow();
        let game = connector.game();
        let under = pending
            .into_iter()
            .flat_map(|play| game.grid().within(play.index(), usize::from(matches!(play, Move::Chord(_)))));
        self.cards.press(under.filter(|&index| game.cards()[index].can_turn()).collect());
    }
}
