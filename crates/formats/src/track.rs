//! Gathers the mouse events of a replay file, whatever its format.

use mines::{Button, Mouse};

use crate::replay::{Action, Input, SQUARE};

pub struct Track {
    inputs: Vec<Input>,
    /// The side of a card, in the file's pixels.
    square: f64,
    mouse: Mouse,
    has_pressed_left: bool,
    is_shifted: bool,
    /// The time of the events that are added next. An event is never given a time before that of the previous one.
    pub milliseconds: u32,
    /// The x and y of the events that are added next, in the file's pixels.
    pub place: (f64, f64),
}

impl Track {
    pub fn new(square: u16) -> Self {
        Self {
            inputs: Vec::new(),
            square: square.max(1).into(),
            mouse: Mouse::default(),
            has_pressed_left: false,
            is_shifted: false,
            milliseconds: 0,
            place: (0.0, 0.0),
        }
    }

    pub fn latest(&self) -> u32 {
        self.inputs.last().map_or(0, |last| last.milliseconds)
    }

    pub fn wait(&mut self, milliseconds: impl Into<u32>) {
        self.milliseconds = self.milliseconds.saturating_add(milliseconds.into());
    }

    pub fn slide(&mut self, across: impl Into<f64>, down: impl Into<f64>) {
        self.place = (self.place.0 + across.into(), self.place.1 + down.into());
    }

    pub fn is_down(&self, button: Button) -> bool {
        self.mouse.is_down(button)
    }

    pub fn add(&mut self, action: Action) {
        match action {
            Action::Release(Button::Left) if std::mem::take(&mut self.is_shifted) => {
                return self.add(Action::Release(Button::Middle));
            }
            // Some programs start recording at the first click's release, so the missing press is added.
            Action::Release(Button::Left) if !self.has_pressed_left => self.add(Action::Press(Button::Left)),
            _ => self.has_pressed_left |= action == Action::Press(Button::Left),
        }
        action.on(&mut self.mouse, None);
        let [x, y] =
            [self.place.0, self.place.1].map(|at| (at * f64::from(SQUARE) / self.square).floor() as i16);
        self.inputs.push(Input { milliseconds: self.milliseconds.max(self.latest()), action, x, y });
    }

    /// With Shift, the left button chords as the middle one does.
    pub fn press_with_shift(&mut self) {
        self.is_shifted = true;
        self.add(Action::Press(Button::Middle));
    }

    pub fn right_click(&mut self) {
        self.add(Action::Press(Button::Right));
        self.add(Action::Release(Button::Right));
    }

    pub fn flag(&mut self, row: u8, col: u8) {
        self.place = ((f64::from(col) + 0.5) * self.square, (f64::from(row) + 0.5) * self.square);
        self.right_click();
    }

    pub fn finish(self) -> Vec<Input> {
        self.inputs
    }
}

/// The actions that RMV and EVF give the event codes 1 to 7.
pub const NUMBERED_ACTIONS: [Action; 7] = [
    Action::Move,
    Action::Press(Button::Left),
    Action::Release(Button::Left),
    Action::Press(Button::Right),
    Action::Release(Button::Right),
    Action::Press(Button::Middle),
    Action::Release(Button::Middle),
];
