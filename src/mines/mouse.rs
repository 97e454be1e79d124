use super::{Game, Move};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Right,
    Middle,
}

/// The classic mouse rules: presses and releases in, moves out. A `card` of `None` is off the board.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mouse {
    left: bool,
    right: bool,
    middle: bool,
    /// The right button was down at some time during this left press.
    left_spent: bool,
}

impl Mouse {
    pub fn press(&mut self, button: Button, card: Option<usize>) -> Option<Move> {
        match button {
            Button::Left => (self.left, self.left_spent) = (true, self.right),
            Button::Right => (self.right, self.left_spent) = (true, true),
            Button::Middle => self.middle = true,
        }
        card.filter(|_| button == Button::Right && !self.left).map(Move::Mark)
    }

    pub fn release(&mut self, button: Button, card: Option<usize>) -> Option<Move> {
        let (held, chords) = match button {
            Button::Left => (&mut self.left, self.right),
            Button::Right => (&mut self.right, self.left),
            Button::Middle => (&mut self.middle, true),
        };
        if !std::mem::take(held) {
            None
        } else if chords {
            card.map(Move::Chord)
        } else {
            card.filter(|_| button == Button::Left && !self.left_spent).map(Move::Turn)
        }
    }

    /// The move that letting go over `card` would try, so that its cards can look pressed.
    pub fn pending(mut self, card: Option<usize>) -> Option<Move> {
        self.release(if self.middle { Button::Middle } else { Button::Left }, card)
    }
}

impl Move {
    /// The rule that a plain click on an open card chords.
    pub fn or_chord(self, game: &Game) -> Self {
        match self {
            Self::Turn(index) if game.cards().get(index).is_some_and(|card| card.value.is_some()) => {
                Self::Chord(index)
            }
            other => other,
        }
    }
}
