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

    pub fn is_down(self, button: Button) -> bool {
        match button {
            Button::Left => self.left,
            Button::Right => self.right,
            Button::Middle => self.middle,
        }
    }

    /// The move that letting go over `card` would try, so that its cards can look pressed.
    pub fn pending(mut self, card: Option<usize>) -> Option<Move> {
        self.release(if self.middle { Button::Middle } else { Button::Left }, card)
    }
}

impl Move {
    /// Makes a `Turn` on a face-up card into a `Chord`, so that a plain click can chord.
    pub fn or_chord(self, game: &Game) -> Self {
        match self {
            Self::Turn(index) if game.cards().get(index).is_some_and(|card| card.value.is_some()) => {
                Self::Chord(index)
            }
            other => other,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Button, Mouse, Move};

    /// Runs steps such as `L1` (press left over card 1) and `l-` (release left off the board).
    fn moves(steps: &str) -> Vec<Move> {
        let mut mouse = Mouse::default();
        let step = |step: &str| {
            let card = step[1..].parse().ok();
            let button = match step[..1].to_lowercase().as_str() {
                "l" => Button::Left,
                "r" => Button::Right,
                _ => Button::Middle,
            };
            if step.starts_with(char::is_uppercase) {
                mouse.press(button, card)
            } else {
                mouse.release(button, card)
            }
        };
        steps.split(' ').filter_map(step).collect()
    }

    #[test]
    fn left_turns_the_card_where_it_is_released() {
        assert_eq!(moves("L1 l2"), [Move::Turn(2)]);
        assert_eq!(moves("L1 l-"), []);
        assert_eq!(moves("l1"), []);
    }

    #[test]
    fn right_marks_as_it_goes_down_and_middle_chords_as_it_comes_up() {
        assert_eq!(moves("R1 r2"), [Move::Mark(1)]);
        assert_eq!(moves("M1 m2"), [Move::Chord(2)]);
    }

    #[test]
    fn both_buttons_chord_once_and_leave_the_next_click_alone() {
        assert_eq!(moves("L1 R1 l1 r2 L3 l3"), [Move::Chord(1), Move::Turn(3)]);
        assert_eq!(moves("L1 R1 r1 l2 L3 l3"), [Move::Chord(1), Move::Turn(3)]);
        // Flagging and chording with one right press is a classic technique.
        assert_eq!(moves("R0 L1 l1 r1"), [Move::Mark(0), Move::Chord(1)]);
        assert_eq!(moves("R0 L1 r1 l2"), [Move::Mark(0), Move::Chord(1)]);
    }
}
