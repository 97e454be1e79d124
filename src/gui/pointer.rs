//! Feeds the board's mouse events to the classic mouse rules.

use slint::ComponentHandle;

use super::App;
use super::markup::{MouseButton, Settings};
use crate::mines::{Button, Mouse, Move};

type ButtonRule = fn(&mut Mouse, Button, Option<usize>) -> Option<Move>;

impl App {
    pub(super) fn bind_pointer(&self) {
        let on_button = |rule: ButtonRule| {
            let handle =
                self.handler(move |app, (button, row, col)| app.mouse_button(rule, button, row, col));
            move |button, row, col| handle((button, row, col))
        };
        self.table().on_mouse_pressed(on_button(Mouse::press));
        self.table().on_mouse_released(on_button(Mouse::release));
        let moved = self.handler(|app, (row, col)| app.show_pressed(app.card_at(row, col)));
        self.table().on_mouse_moved(move |row, col| moved((row, col)));
        self.table().on_mouse_left(self.action(|app| {
            app.mouse.take();
            app.show_pressed(None);
        }));
    }

    fn card_at(&self, row: i32, col: i32) -> Option<usize> {
        self.connector.borrow().game().grid().index(row, col)
    }

    fn mouse_button(&self, rule: ButtonRule, button: MouseButton, row: i32, col: i32) {
        let (card, mut mouse) = (self.card_at(row, col), self.mouse.get());
        let play = rule(&mut mouse, button.into(), card);
        self.mouse.set(mouse);
        if let Some(play) = play {
            self.play(self.with_left_click_chord(play));
        }
        self.show_pressed(card);
    }

    fn with_left_click_chord(&self, play: Move) -> Move {
        let chords = self.window.global::<Settings>().get_left_click_chords();
        if chords { play.or_chord(self.connector.borrow().game()) } else { play }
    }

    fn show_pressed(&self, card: Option<usize>) {
        let pending = self.mouse.get().pending(card).map(|play| self.with_left_click_chord(play));
        let connector = self.connector.borrow();
        let game = connector.game();
        let under = pending
            .into_iter()
            .flat_map(|play| game.grid().within(play.index(), usize::from(matches!(play, Move::Chord(_)))));
        self.cards.press(under.filter(|&index| game.cards()[index].can_turn()).collect());
    }
}
