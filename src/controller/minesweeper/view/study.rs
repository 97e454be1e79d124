//! A position to study and to edit. It has no bombs behind it, so it cannot be played.

use formats::VisiblePosition;
use mines::solver::Position;
use mines::{Deal, Move, Setup, SetupError};

use crate::OperateConnector;

pub struct Study {
    original: VisiblePosition,
    edited: VisiblePosition,
    /// The flags that were placed here. They count as bombs, unlike those that came with the position.
    supposed_bombs: Vec<usize>,
    connector: OperateConnector,
}

impl Study {
    pub(super) fn new(seen: VisiblePosition) -> Result<Self, SetupError> {
        let mut connector = OperateConnector::new(0);
        connector.begin(seen.as_game()?);
        Ok(Self { original: seen.clone(), edited: seen, supposed_bombs: Vec::new(), connector })
    }

    pub(super) fn blank(setup: Setup) -> Result<Self, SetupError> {
        let (grid, bombs) = (setup.grid(), setup.bombs());
        let position = Position { grid, bombs, numbers: vec![None; grid.cards()] };
        Self::new(VisiblePosition { position, is_flagged: vec![false; grid.cards()] })
    }

    pub fn connector(&self) -> &OperateConnector {
        &self.connector
    }

    pub fn supposed_bombs(&self) -> &[usize] {
        &self.supposed_bombs
    }

    /// The cards that differ from the position as it was opened. On a blank board that would be all, so it is none.
    pub fn changed_cards(&self) -> impl Iterator<Item = usize> {
        let (before, now) = (&self.original.position.numbers, &self.edited.position.numbers);
        let had_numbers = before.iter().any(Option::is_some);
        let numbers = (0..now.len()).filter(move |&card| before[card] != now[card]);
        numbers.chain(self.supposed_bombs.iter().copied()).filter(move |_| had_numbers)
    }

    /// A click counts a card's number up until it is face down again, and a right click places or removes a flag.
    pub fn click(&mut self, play: Move) {
        let (card, Position { grid, numbers, .. }) = (play.index(), &self.edited.position);
        let Some(&number) = numbers.get(card) else { return };
        let is_flagged = &self.edited.is_flagged;
        let flags = grid.neighbours(card).filter(|&next| is_flagged[next]).count() as u8;
        let face_down = grid.neighbours(card).filter(|&next| numbers[next].is_none()).count() as u8;
        match (play, number) {
            (Move::Turn(_) | Move::Chord(_), Some(number)) => {
                self.set(card, (number < face_down).then_some(number + 1), false)
            }
            (Move::Turn(_), None) if !is_flagged[card] => self.set(card, Some(flags), false),
            (Move::Mark(_) | Move::SetMark(..), _) => {
                self.set(card, None, number.is_none() && !is_flagged[card])
            }
            _ => {}
        }
    }

    /// Anything but 0 to 8 turns the card face down.
    pub fn set_number(&mut self, card: usize, number: i32) {
        if card < self.edited.is_flagged.len() {
            self.set(card, u8::try_from(number).ok().filter(|&number| number <= 8), false);
        }
    }

    pub fn add_bombs(&mut self, more: isize) {
        let position = &mut self.edited.position;
        position.bombs =
            position.bombs.saturating_add_signed(more).min(Deal::Classic.max_bombs(position.grid));
        self.show();
    }

    pub fn undo_changes(&mut self) {
        (self.edited, self.supposed_bombs) = (self.original.clone(), Vec::new());
        self.show();
    }

    fn set(&mut self, card: usize, number: Option<u8>, is_flagged: bool) {
        (self.edited.position.numbers[card], self.edited.is_flagged[card]) = (number, is_flagged);
        self.supposed_bombs.retain(|&other| other != card);
        self.supposed_bombs.extend(is_flagged.then_some(card));
        self.show();
    }

    fn show(&mut self) {
        if let Ok(game) = self.edited.as_game() {
            self.connector = OperateConnector::new(0);
            self.connector.begin(game);
        }
    }
}
